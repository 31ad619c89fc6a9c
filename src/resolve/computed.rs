//! Resolves formulas, values and blocks, each in the state of its cell.
//! Start at [`Resolver::formula`].

use std::rc::Rc;

use super::live::{live_formula, wrap};
use super::prose::{Nodes, Resolver, Restriction};
use super::results::inline_value;
use super::text::{UNKNOWN, filled};
use super::titles::value_text;
use super::{
    CellOutput, Container, REFERENCE_SCHEME, ResolvedBlock, ResolvedFormula, ResolvedNode,
    plain_text,
};
use crate::calc;
use crate::document::{self, LabelKind, Slot};
use crate::engine::LivePart;
use crate::exhibit::{AnswerStyle, CellState, Listing, PickerWords};
use crate::render::exhibits::{Block, failure_texts};
use crate::render::notation;
use crate::render::tex::{self, FormulaSource, MathStyle, Piece};

/// What stands in a slot of a formula.
struct Filling {
    text: String,
    /// For a link, or a reference that leads somewhere.
    href: Option<String>,
}

impl<'a> Resolver<'a> {
    pub fn formula(&mut self, formula: &'a document::Formula, out: &mut Nodes<'a>) {
        let is_words_only = self.restriction == Restriction::WordsOnly;
        let is_display = formula.is_display && !is_words_only;
        let slots = formula.slots.iter();
        let fillings: Vec<_> = slots.map(|(_, slot)| self.filling(*slot)).collect();
        let (mut pieces, mut labels) = (Vec::new(), Vec::new());
        for ((range, slot), Filling { text, href }) in formula.slots.iter().zip(&fillings) {
            let piece = match (*slot, href) {
                (Slot::Value(cell), _) => inline_value(self.states, cell)
                    .map_or(Piece::Pending, |(value, _)| Piece::Value(value)),
                (Slot::Label(_), _) if is_words_only => continue,
                (Slot::Label(label), _) => {
                    labels.push(label);
                    Piece::Number(text)
                }
                (Slot::Link(_), Some(href)) => Piece::Address(href),
                (Slot::Reference(_) | Slot::Link(_), None) => Piece::Pending,
                (Slot::Reference(_), Some(href)) => Piece::Reference { text, href },
            };
            pieces.push((range.clone(), piece));
        }
        // With a `\label` inside, a `{#name}` is only another name for that row.
        let numbered = formula.label.filter(|_| is_display && labels.is_empty());
        let number = numbered.and_then(|label| self.number(label));
        labels.extend(formula.label.filter(|_| !is_words_only));
        labels.splice(..0, formula.group_label.filter(|_| !is_words_only));

        let source = formula.tex.text();
        let filled_source = FormulaSource {
            tex: source,
            layout: if is_display {
                MathStyle::Display
            } else {
                MathStyle::Inline
            },
            pieces: &pieces,
            number: number.as_deref(),
        };
        let revision = self.typesetter.macros().revision;
        let expanded = self.typesetter.expand(&filled_source);
        let cell_at = |start| {
            let index = formula
                .slots
                .partition_point(|(range, _)| range.start < start);
            match formula.slots.get(index)? {
                (_, Slot::Value(cell)) => Some(*cell),
                _ => None,
            }
        };
        // The engine needs the formulas that define macros too.
        let has_values = formula
            .slots
            .iter()
            .any(|(_, slot)| matches!(slot, Slot::Value(_)));
        let part = (has_values || self.typesetter.macros().revision != revision)
            .then(|| self.live_part(|_| live_formula(&filled_source, cell_at)))
            .flatten();
        let mut nodes = Vec::new();
        if let Some(expanded) = expanded.transpose() {
            let ranges = formula.slots.iter().map(|(range, _)| range);
            let texts = fillings.into_iter().map(|filling| filling.text);
            let text = tex::plain_text(&filled(source, ranges.zip(texts)));
            let text = if is_display {
                format!("\n{text}\n")
            } else {
                text
            };
            let resolved = Rc::new(ResolvedFormula::new(expanded, text, Some(formula)));
            self.formulas.push(Rc::clone(&resolved));
            nodes.push(ResolvedNode::Formula(resolved));
        }
        let part = part.filter(|_| has_values);
        if part.is_some() {
            self.remarks_on_values(formula, &mut nodes);
        }
        wrap(part, 0, &mut nodes);
        for label in labels.into_iter().rev() {
            let id = self.id(label);
            nodes = vec![ResolvedNode::Container(Container::Equation { id }, nodes)];
        }
        out.extend(nodes);
        if part.is_none() {
            self.remarks_on_values(formula, out);
        }
    }

    fn filling(&self, slot: Slot) -> Filling {
        let (text, href) = match slot {
            Slot::Value(cell) => (
                Some(value_text(cell, self.states, self.context.messages)),
                None,
            ),
            Slot::Label(label) => (self.number(label), None),
            Slot::Link(link) => {
                let index = self.chapter.references.len() + link;
                (
                    Some(String::new()),
                    Some(format!("{REFERENCE_SCHEME}{index}")),
                )
            }
            Slot::Reference(index) => {
                let target = self.page.targets[index].as_ref();
                let text = target.map(|target| plain_text(&self.reference_words(index, target)));
                (text, target.map(|_| format!("{REFERENCE_SCHEME}{index}")))
            }
        };
        let text = text.unwrap_or_else(|| UNKNOWN.to_owned());
        Filling { text, href }
    }

    /// Adds, after a formula, the errors of its values and any reservation about them.
    fn remarks_on_values(&self, formula: &document::Formula, out: &mut Nodes<'a>) {
        let mut reservation = None;
        for (_, slot) in &formula.slots {
            if let Slot::Value(cell) = *slot {
                reservation = reservation.max(inline_value(self.states, cell).and_then(|it| it.1));
                out.extend(self.failure(cell));
            }
        }
        out.extend(reservation.map(ResolvedNode::Reservation));
    }

    pub fn value(&mut self, cell: usize, out: &mut Nodes<'a>) {
        let (part, start) = (self.live_part(|_| LivePart::Value(cell)), out.len());
        self.bare_value(cell, out);
        wrap(part, start, out);
    }

    fn bare_value(&mut self, cell: usize, out: &mut Nodes<'a>) {
        let Some((notation, reservation)) = inline_value(self.states, cell) else {
            return out.push(self.failure(cell).unwrap_or(ResolvedNode::PendingValue));
        };
        out.push(ResolvedNode::Value {
            notation,
            text: notation::text(notation, self.context.messages),
            output: self.output(cell),
        });
        out.extend(reservation.map(ResolvedNode::Reservation));
    }

    /// A value's code with its error, if it failed.
    fn failure(&self, cell: usize) -> Option<ResolvedNode<'a>> {
        let CellState::Failed(error) = self.state(cell) else {
            return None;
        };
        let code = self.chapter.cells[cell].code.text();
        let (source, message) = failure_texts(code, error);
        Some(ResolvedNode::Mistake { source, message })
    }

    pub fn block(&mut self, written: &'a document::Block, out: &mut Nodes<'a>) {
        for mistake in &written.mistakes {
            let (source, message) = (mistake.clone(), String::new());
            let mistake = ResolvedNode::Mistake { source, message };
            out.push(ResolvedNode::Container(Container::Paragraph, vec![mistake]));
        }
        let chapter = self.chapter;
        let cell = &chapter.cells[written.cell];
        let drawing = cell.drawing(self.state(written.cell));
        let targets = self.definitions.targets(written.cell);
        let (definitions, definition_ids) =
            targets.map(|it| (it.range.clone(), it.id.clone())).unzip();
        let mut caption = self.caption(written.label, &written.caption);
        let block = Block {
            tokens: calc::highlight(drawing.code),
            definitions,
            answer_style: chapter.answer_style,
            is_figure: caption.id.is_some() || !caption.is_blank(),
            live_part: self
                .live_part(|it| LivePart::block(written.cell, it.definitions.links(written.cell))),
            ..drawing
        };
        self.move_answers(&block);
        // Where no label says whether it is a table or a figure, what it shows decides.
        if (written.label).is_none_or(|label| chapter.labels[label].kind == LabelKind::Block) {
            caption.is_above = block.starts_with_table();
        }
        out.push(ResolvedNode::Block(Box::new(ResolvedBlock {
            block,
            definition_ids,
            caption,
            output: self.output(written.cell),
        })));
    }

    /// A diagram stands on the page as a block with no code.
    pub fn diagram(&mut self, diagram: &'a document::Diagram) -> ResolvedNode<'a> {
        static NO_WORDS: PickerWords = PickerWords {
            label: None,
            cases: Vec::new(),
        };
        let output = Rc::new(CellOutput::of_diagram(diagram, &self.typesetter));
        self.outputs.push(Rc::clone(&output));
        ResolvedNode::Block(Box::new(ResolvedBlock {
            block: Block {
                state: &diagram.state,
                code: "",
                tokens: Vec::new(),
                definitions: Vec::new(),
                listing: Listing::Hide,
                is_figure: false,
                picker: &NO_WORDS,
                answer_style: AnswerStyle::default(),
                live_part: None,
            },
            definition_ids: Vec::new(),
            caption: self.caption(None, &[]),
            output,
        }))
    }

    fn state(&self, cell: usize) -> &'a CellState {
        self.states.get(cell).unwrap_or(&CellState::Running)
    }

    fn output(&mut self, cell: usize) -> Rc<CellOutput<'a>> {
        let code = &self.chapter.cells[cell].code;
        let output = CellOutput::new(self.state(cell), Some(code), &self.typesetter);
        let output = Rc::new(output.with_links(self.definitions.links(cell)));
        self.outputs.push(Rc::clone(&output));
        output
    }
}
