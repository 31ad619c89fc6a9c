//! Words an environment's head, and marks the end of a proof. Start at [`Resolver::environment`].

use super::prose::{Nodes, Resolver};
use super::{Container, ResolvedEnvironment, ResolvedNode};
use crate::document::{Environment, LabelKind, Node, Number};

const NUMBER: &str = "{number}";

impl<'a> Resolver<'a> {
    pub fn environment(
        &mut self,
        environment: &'a Environment,
        text: &'a [Node],
    ) -> ResolvedNode<'a> {
        let kind = &self.chapter.kinds[environment.kind];
        let name = match kind.is_callout && !environment.title.is_empty() {
            true => String::new(),
            false => self.environment_name(environment),
        };
        let head = ResolvedEnvironment {
            kind,
            id: environment.label.map(|label| self.id(label)),
            name,
            title: self.nodes(&environment.title),
            fold: environment.fold,
        };
        let first_part = self.live_parts.len();
        let mut text = self.nodes(text);
        match kind.name.as_str() {
            "proof" => mark_end(&mut text),
            "exercise" | "problem" => text.extend(self.redraw_button(first_part)),
            _ => {}
        }
        ResolvedNode::Container(Container::Environment(Box::new(head)), text)
    }

    pub fn environment_name(&self, environment: &Environment) -> String {
        let number = (environment.count).map(|count| self.page.full_number(&Number::Count(count)));
        self.name(LabelKind::Environment(environment.kind), number.as_deref())
    }

    /// Such as "Theorem 1.2", or "Proof".
    pub fn name(&self, kind: LabelKind, number: Option<&str>) -> String {
        let (kinds, messages) = (&self.chapter.kinds, self.context.messages);
        let name = kind.name(kinds);
        let (translated, built_in) = (format!("environments.{name}"), format!("prose.{name}"));
        let wording = match kind {
            LabelKind::Environment(_) if messages.has(&translated) => messages.word(&translated),
            LabelKind::Environment(id) => {
                (kinds[id].title.as_deref()).unwrap_or(messages.word(&built_in))
            }
            _ => messages.word(&built_in),
        };
        match number {
            Some(number) if wording.contains(NUMBER) => wording.replace(NUMBER, number),
            Some(number) => format!("{wording} {number}"),
            None => wording.replace(NUMBER, "").trim().to_owned(),
        }
    }
}

/// Puts the mark on the last line of some nodes. After a table, a listing or a box it follows them.
fn mark_end(nodes: &mut Nodes) {
    let is_blank =
        |node: &mut _| matches!(node, ResolvedNode::Text(text) if text.trim().is_empty());
    while nodes.pop_if(is_blank).is_some() {}
    if let Some(ResolvedNode::Container(
        Container::Paragraph
        | Container::Quotation
        | Container::List(_)
        | Container::LetteredList(..)
        | Container::Item
        | Container::DefinitionList
        | Container::Definition,
        inner,
    )) = nodes.last_mut()
    {
        return mark_end(inner);
    }
    let display = nodes.pop_if(|node| match node {
        ResolvedNode::Formula(formula) => formula.source.is_some_and(|it| it.is_display),
        node => matches!(node, ResolvedNode::Container(Container::Equation { .. }, _)),
    });
    nodes.push(ResolvedNode::Container(
        Container::EndMark,
        Vec::from_iter(display),
    ));
}
