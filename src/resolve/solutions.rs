//! Leaves solutions where they are, hides them, or moves them to the end of the chapter.
//! Start at [`Resolver::place_environment`].
//!
//! Each is resolved where it is written, so that its macros hold and its faults are found.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::phrases::{inside, joined, role, text};
use super::prose::{Nodes, Resolver};
use super::{Address, Container, ResolvedFormula, ResolvedNode, Role};
use crate::document::{Environment, Item, Naming, Node, Solutions};
use crate::exhibit::{AnswerStyle, Notation};
use crate::render::exhibits::Block;
use crate::render::notation;
use crate::render::tex::{FormulaSource, MathStyle, Piece};

#[derive(Default)]
pub(super) struct SolutionState<'a> {
    /// The last numbered environment of this section, which a solution would belong to.
    pub question: Option<Question<'a>>,
    /// Whether the text at hand is in a solution that is being hidden or moved.
    is_inside: bool,
    moved: Nodes<'a>,
    /// How often the text that is not hidden has mentioned each footnote.
    mentions: FxHashMap<usize, usize>,
}

#[derive(Clone)]
pub(super) struct Question<'a> {
    /// Such as "Exercise 1.2".
    name: String,
    id: Option<&'a str>,
}

impl<'a> Resolver<'a> {
    pub fn place_environment(
        &mut self,
        environment: &'a Environment,
        body: &'a [Node],
        out: &mut Nodes<'a>,
    ) {
        let chapter = self.chapter;
        if chapter.solutions == Solutions::Show || self.solutions.is_inside {
            return out.push(self.environment(environment, body));
        }
        if !chapter.kinds[environment.kind].is_solution() {
            let question = environment.count.map(|_| Question {
                name: self.environment_name(environment),
                id: environment.label.map(|label| self.id(label)),
            });
            self.solutions.question = question.clone().or(self.solutions.question.take());
            out.push(self.environment(environment, body));
            // It outlasts any example or lemma that stood inside it.
            self.solutions.question = question.or(self.solutions.question.take());
            return;
        }
        let question = self.question();
        self.solutions.is_inside = true;
        let mut solution = self.environment(environment, body);
        self.solutions.is_inside = false;
        if chapter.solutions == Solutions::Hide {
            return out.extend(self.anchors(environment));
        }
        if let ResolvedNode::Container(Container::Environment(head), _) = &mut solution {
            head.title = joined([question, std::mem::take(&mut head.title)], ", ");
        }
        self.solutions.moved.push(solution);
    }

    /// A reference to a hidden solution leads to where it would stand.
    fn anchors(&self, solution: &Environment) -> Nodes<'a> {
        let label = solution.label.map(|label| &self.chapter.labels[label]);
        let written = label.filter(|label| label.naming == Naming::Written);
        written.map_or_else(Vec::new, |it| {
            role(Role::Anchor, Some(it.id.clone()), Vec::new())
        })
    }

    fn question(&self) -> Nodes<'a> {
        let Some(Question { name, id }) = self.solutions.question.clone() else {
            return Vec::new();
        };
        let Some(id) = id else { return text(name) };
        let link = Container::Reference {
            address: Address::of_id(&self.page.path, id.to_owned()),
            is_numbered: true,
        };
        inside(link, text(name))
    }

    /// Where answer boxes are left blank, lists their answers among the solutions at the end.
    pub fn move_answers(&mut self, block: &Block) {
        if self.chapter.solutions != Solutions::End || block.answer_style != AnswerStyle::Blank {
            return;
        }
        let answers = block.expected_answers();
        let answers = Vec::from_iter(answers.iter().map(|answer| self.typeset_answer(answer)));
        let answers = self.worded("answer.expected", joined(answers, "; "));
        if !answers.is_empty() {
            let line = joined([inside(Container::Strong, self.question()), answers], " ");
            (self.solutions.moved).extend(inside(Container::Paragraph, line));
        }
    }

    fn typeset_answer(&mut self, answer: &Notation) -> Nodes<'a> {
        let words = notation::text(answer, self.context.messages);
        let formula = self.typesetter.expand(&FormulaSource {
            pieces: &[(0..1, Piece::Value(answer))],
            ..FormulaSource::new("?", MathStyle::Inline)
        });
        match formula.transpose() {
            Some(formula) if !matches!(answer, Notation::Number(_) | Notation::Text(_)) => {
                let formula = ResolvedFormula::new(formula, words, None);
                vec![ResolvedNode::Formula(Rc::new(formula))]
            }
            _ => text(words),
        }
    }

    /// The section of the solutions that were moved, if any were.
    pub fn moved_solutions(&mut self) -> Nodes<'a> {
        let moved = std::mem::take(&mut self.solutions.moved);
        self.closing_section("solutions:", "prose.solutions", moved)
    }

    /// The mark of a footnote, numbered as if those of hidden solutions had never been written.
    pub fn footnote_mark(&mut self, footnote: usize, mut earlier: usize) -> ResolvedNode<'a> {
        let chapter = self.chapter;
        if chapter.solutions == Solutions::Hide && !self.solutions.is_inside {
            let mentions = self.solutions.mentions.entry(footnote).or_default();
            earlier = std::mem::replace(mentions, *mentions + 1);
        }
        let hidden = chapter
            .hidden
            .range(Item::Footnote(0)..Item::Footnote(footnote));
        ResolvedNode::FootnoteMark(footnote - hidden.count(), earlier)
    }

    /// How many marks lead to a footnote, once all the text has been resolved.
    pub fn mentions(&self, footnote: usize) -> usize {
        match self.chapter.solutions {
            Solutions::Hide => self.solutions.mentions.get(&footnote).map_or(0, |it| *it),
            _ => self.chapter.footnotes[footnote].mentions,
        }
    }
}
