//! Exhibits as plain text for a terminal. Start at [`shown_text`].

mod layout;
mod tables;
#[cfg(test)]
mod tests;

use super::chart::{DataTable, heatmap_summary, heatmap_table, summary};
use super::sentences::{ClaimSentence, expected_answer, game_status};
use crate::exhibit::{
    CardRow, Chart, Claim, Control, ControlLabel, DerivedLine, Exhibit, Message, Notation, Panels,
    Shown, Working,
};

use crate::render::messages::Messages;
use crate::render::notation;
use layout::{TextCell, aligned, indented, side_by_side};

/// An exhibit as text, with no line end after it.
pub(crate) fn plain_text(exhibit: &Exhibit, messages: &Messages) -> String {
    TextWriter { messages }.exhibit(exhibit)
}

/// All that a cell shows, as text that ends in a newline.
pub(crate) fn shown_text(shown: &Shown, messages: &Messages) -> String {
    let writer = TextWriter { messages };
    let text = match shown {
        Shown::Block(exhibits) if exhibits.is_empty() => return String::new(),
        Shown::Block(exhibits) => writer.stack(exhibits),
        Shown::Inline { value, .. } => writer.text(value),
        Shown::Cases { name, cases } => {
            let case = |(value, exhibits): &(Notation, Vec<Exhibit>)| {
                let shown = indented("  ", &writer.stack(exhibits));
                format!("{name} = {}\n{shown}", writer.text(value))
            };
            cases.iter().map(case).collect::<Vec<_>>().join("\n\n")
        }
    };
    text + "\n"
}

/// Writes exhibits as text in one language. No method puts a newline after its last line.
struct TextWriter<'a> {
    messages: &'a Messages,
}

impl TextWriter<'_> {
    fn text(&self, notation: &Notation) -> String {
        notation::text(notation, self.messages)
    }

    fn sentence(&self, message: &Message) -> String {
        notation::sentence_text(message, self.messages)
    }

    fn exhibit(&self, exhibit: &Exhibit) -> String {
        match exhibit {
            Exhibit::Text(text) => text.clone(),
            Exhibit::Formula(value) => self.text(value),
            Exhibit::Sentence(message) => self.sentence(message),
            Exhibit::Table(table) => self.table(table),
            Exhibit::Grid(grid) => self.grid(grid),
            Exhibit::Chart(chart) => self.chart(chart),
            Exhibit::Heatmap(heatmap) => {
                let summary = self.sentence(&heatmap_summary(heatmap));
                format!("{summary}\n\n{}", self.table(&heatmap_table(heatmap)))
            }
            Exhibit::Drawing(drawing) => self.sentence(&drawing.description),
            Exhibit::Cards(rows) => self.cards(rows),
            Exhibit::Panels(panels) => self.panels(panels),
            Exhibit::Stack(exhibits) => self.stack(exhibits),
            Exhibit::Working(working) => self.working(working),
            Exhibit::Claim(claim) => self.claim(claim),
            // Only the author sees a terminal, so the answer is no secret.
            Exhibit::Answer(answer) => self.sentence(&expected_answer(answer)),
            Exhibit::Control(control) => self.control(control),
            Exhibit::Game(game) => {
                let moves = game.moves.iter().map(|(position, _)| self.text(position));
                let position = self.exhibit(&game.position);
                let status = self.sentence(&game_status(game));
                format!("{position}\n{status} {}", Vec::from_iter(moves).join("; "))
            }
        }
    }

    /// One under another, with a blank line round any that has several lines.
    fn stack(&self, exhibits: &[Exhibit]) -> String {
        let mut stack = String::new();
        let mut was_tall = None;
        for text in exhibits.iter().map(|exhibit| self.exhibit(exhibit)) {
            let is_tall = text.contains('\n');
            if let Some(was_tall) = was_tall.replace(is_tall) {
                stack += if was_tall || is_tall { "\n\n" } else { "\n" };
            }
            stack += &text;
        }
        stack
    }

    fn chart(&self, chart: &Chart) -> String {
        let mut parts = vec![self.sentence(&summary(chart))];
        let tables = DataTable::all(chart).into_iter();
        parts.extend(tables.map(|data| self.table(&data.table(chart))));
        parts.join("\n\n")
    }

    fn cards(&self, rows: &[CardRow]) -> String {
        let line = |row: &CardRow| {
            let cards = row.cards.iter().map(|place| match place {
                Some(card) if card.marked => format!("[{}]", card.face),
                Some(card) => format!(" {} ", card.face),
                None => "   ".to_owned(),
            });
            let remark = row.remark.as_ref().map(|remark| self.text(remark));
            let verdict = if row.fails { "✗ " } else { "" };
            let remark = verdict.to_owned() + &remark.unwrap_or_default();
            vec![TextCell::left(cards.collect()), TextCell::left(remark)]
        };
        aligned(&rows.iter().map(line).collect::<Vec<_>>(), "  ").join("\n")
    }

    fn panels(&self, panels: &Panels) -> String {
        let mut texts = Vec::new();
        for panel in &panels.panels {
            if let Some(sign) = panels.between.as_ref().filter(|_| !texts.is_empty()) {
                texts.push(self.text(sign));
            }
            let content = self.exhibit(&panel.content);
            texts.push(match &panel.title {
                Some(title) => format!("{}\n{content}", self.text(title)),
                None => content,
            });
        }
        side_by_side(&texts)
    }

    fn working(&self, working: &Working) -> String {
        let title = self.messages.word("working.title");
        let mut lines = vec![format!("{title}: {}", self.text(&working.question))];
        let digits = working.steps.len().to_string().len();
        for (number, step) in (1..).zip(&working.steps) {
            let says = step.says.iter().map(|says| self.sentence(says));
            let shows = step.shows.iter().map(|shows| self.exhibit(shows));
            let text = says.chain(shows).collect::<Vec<_>>().join("\n");
            lines.push(indented(&format!("{number:digits$}. "), &text));
        }
        lines.extend(working.conclusion.iter().map(|it| self.text(it)));
        lines.join("\n")
    }

    fn claim(&self, claim: &Claim) -> String {
        let sentence = ClaimSentence::of(claim);
        let after_space = |clause: &Message| format!(" {}", self.sentence(clause));
        let line = |line: &DerivedLine| {
            let formula = format!("    {} {}", line.relation, self.text(&line.formula));
            vec![TextCell::left(formula), TextCell::left(line.reason.clone())]
        };
        let lines: Vec<_> = claim.lines.iter().map(line).collect();
        let mut statement = vec![self.text(&claim.statement)];
        statement.extend(aligned(&lines, "    "));
        // The scope of a derivation stands on a line of its own.
        if !lines.is_empty() && !sentence.scope.is_empty() {
            statement.push(" ".to_owned());
        }
        let mut text = format!("{} {}", sentence.sign, statement.join("\n"));
        text.extend(sentence.scope.iter().map(after_space));
        text.extend(["\n  ", self.messages.word(sentence.verdict)]);
        let details = sentence.detail.iter().chain(&claim.qualifiers);
        text.extend(details.map(after_space));
        text
    }

    fn control(&self, control: &Control) -> String {
        let value = self.text(&control.kind.value());
        match &control.label {
            Some(ControlLabel::Name(name)) => format!("{} = {value}", self.text(name)),
            Some(ControlLabel::Given(label)) => format!("{}: {value}", self.text(label)),
            None => value,
        }
    }
}
