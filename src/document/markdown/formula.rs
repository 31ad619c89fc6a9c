//! Finds `\calc`, `\label`, `\ref` and `\href` in a formula, which are filled in before it is
//! typeset. Start at [`MarkdownReader::formula`].

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::delimiters::ROW_ENVIRONMENTS;
use super::reader::MarkdownReader;
use super::reference_syntax::meaning;
use crate::diagnostic::Diagnostic;
use crate::document::lines::{first_line, split_letters, trimmed};
use crate::document::link::is_local;
use crate::document::tex_text::group_length;
use crate::document::{
    Cell, CellKind, Form, Formula, LabelKind, Link, Naming, Node, Number, Slot, Title,
};
use crate::source::Excerpt;

const COMMANDS: [&str; 12] = [
    "href", "url", "calc", "label", "eqref", "ref", "cref", "Cref", "autoref", "tag", "begin",
    "end",
];

/// The name of the command `\\`, where it ends a numbered row.
pub(super) const ROW_END: &str = "\\";

/// A command with its one argument, which is empty if it takes none.
pub(super) struct TexCommand<'a> {
    pub name: &'a str,
    pub range: Range<usize>,
    pub argument: Range<usize>,
    /// Its row, in an environment such as `align` that numbers each row.
    row: usize,
}

impl MarkdownReader<'_, '_> {
    /// `label` is the range of a following `{#name}`'s name in the reader's text.
    pub fn formula(
        &mut self,
        tex: Excerpt,
        is_display: bool,
        label: Option<Range<usize>>,
        as_text: Option<String>,
    ) -> Node {
        self.within_subequations(tex, |reader, tex| {
            reader.formula_with_slots(tex, is_display, label, as_text)
        })
    }

    fn formula_with_slots(
        &mut self,
        tex: Excerpt,
        is_display: bool,
        label: Option<Range<usize>>,
        as_text: Option<String>,
    ) -> Node {
        let commands = commands(tex.text());
        let argument = |command: &TexCommand| &tex.text()[command.argument.clone()];
        let tags = commands.iter().filter(|command| command.name == "tag");
        let mut numbers: FxHashMap<_, _> = tags
            .map(|tag| (tag.row, Number::Tag(argument(tag).to_owned())))
            .collect();
        let has_definition = [r"\def", r"\gdef", "newcommand", "providecommand"]
            .iter()
            .any(|word| tex.text().contains(word));
        let mut slots = Vec::new();
        for command in &commands {
            let place = tex.span(command.range.clone());
            let slot = match (command.name, meaning(command.name)) {
                (_, Some((spelling, form, _))) => {
                    Slot::Reference(self.reference(argument(command), form, spelling, place))
                }
                ("calc", _) => {
                    let code = tex.slice(command.argument.clone());
                    Slot::Value(self.cell(Cell::new(CellKind::Formula, code)))
                }
                ("href", _) => {
                    if let Some(address) = local_address(argument(command), has_definition) {
                        let links = &mut self.builder.chapter.links;
                        slots.push((command.argument.clone(), Slot::Link(links.len())));
                        let place = tex.span(command.argument.clone());
                        links.push(Link::new(&address, false, self.builder.folder, place));
                    }
                    continue;
                }
                ("label", _) if is_display => {
                    let number = numbers
                        .entry(command.row)
                        .or_insert_with(|| self.next_equation());
                    let number = Some(number.clone());
                    let (name, kind) = (argument(command), LabelKind::Equation);
                    let label = self.label(name, place, kind, number, Title::default());
                    if name.is_empty() {
                        let nameless = &mut self.builder.chapter.labels[label];
                        (nameless.id, nameless.naming) = ("equation".into(), Naming::Derived);
                    }
                    Slot::Label(label)
                }
                ("label", _) => {
                    let error = Diagnostic::error("only a display formula can have a label")
                        .hint("write it between `$$` and `$$`");
                    self.builder.diagnostics.push(error.at(place));
                    return Node::Code(tex.text().to_owned());
                }
                _ => continue,
            };
            slots.push((command.range.clone(), slot));
        }
        let label = label.map(|name| {
            let first = numbers.into_iter().min_by_key(|(row, _)| *row);
            let number = first.map_or_else(|| self.next_equation(), |(_, number)| number);
            self.label_at(name, LabelKind::Equation, Some(number), Title::default())
        });
        Node::Formula(Box::new(Formula {
            tex,
            is_display,
            slots,
            label,
            group_label: None,
            as_text,
        }))
    }
}

/// The address in an `\href`, if it is written out in full and leads into the book.
fn local_address(written: &str, is_in_definition: bool) -> Option<String> {
    let mut address = written.to_owned();
    for sign in ["#", "%", "&", "_", "~"] {
        address = address.replace(&format!("\\{sign}"), sign);
    }
    let is_parameter = |pair: &[u8]| pair[0] == b'#' && matches!(pair[1], b'#' | b'1'..=b'9');
    let has_parameter = is_in_definition && written.as_bytes().windows(2).any(is_parameter);
    (is_local(&address) && !address.contains('\\') && !has_parameter).then_some(address)
}

pub(super) fn commands(tex: &str) -> Vec<TexCommand<'_>> {
    let mut commands = Vec::new();
    // For each open environment, whether it numbers its rows.
    let mut environments = Vec::new();
    let mut row = 0;
    let (mut offset, mut tag_end) = (0, 0);
    while let Some(found) = tex[offset..].find(['\\', '%']) {
        let start = offset + found;
        let Some(rest) = tex[start..].strip_prefix('\\') else {
            offset = start + first_line(&tex[start..]).len();
            continue;
        };
        let (name, after) = split_letters(rest);
        offset = tex.ceil_char_boundary(start + 1 + name.len().max(1));
        let ends_row = (rest.starts_with(ROW_END) || name.ends_with("intertext"))
            && environments.last() == Some(&true);
        if ends_row || matches!(name, "nonumber" | "notag") {
            commands.push(TexCommand {
                name: if ends_row { ROW_END } else { name },
                range: start..offset,
                argument: offset..offset,
                row,
            });
            row += usize::from(ends_row);
        }
        let Some(inside) = after
            .strip_prefix('*')
            .unwrap_or(after)
            .trim_start()
            .strip_prefix('{')
        else {
            continue;
        };
        if !COMMANDS.contains(&name) || start < tag_end && Form::of_command(name).is_none() {
            continue;
        }
        // The typesetter reports a brace that is never closed.
        let Some(length) = group_length(inside, name == "calc") else {
            break;
        };
        let from = tex.len() - inside.len();
        let argument = trimmed(tex, from..from + length);
        match name {
            "begin" => {
                let stem = tex[argument.clone()].trim_end_matches('*');
                environments.push(ROW_ENVIRONMENTS.contains(&stem));
            }
            "end" => drop(environments.pop()),
            _ => {}
        }
        let end = from + length + 1;
        // A tag may hold references.
        (offset, tag_end) = if name == "tag" {
            (from, end)
        } else {
            (end, tag_end)
        };
        commands.push(TexCommand {
            name,
            range: start..end,
            argument,
            row,
        });
    }
    commands
}
