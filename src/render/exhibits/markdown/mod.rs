//! What a block shows, as Markdown with formulas and SVG files. Start at [`Block::markdown`].

mod grid_drawing;
mod reasoning;
mod tables;

use super::Block;
use super::chart::{chart_scene, heatmap_scene};
use super::drawing::drawing_scene;
use super::scene::Scene;
use super::sentences::{expected_answer, game_status};
use crate::diagnostic::Diagnostic;
use crate::exhibit::{
    Answer, AnswerStyle, CellState, Control, ControlLabel, Exhibit, Game, Listing, Message,
    Notation, Panels, PickerWords, Shown,
};
use crate::render::markdown::{MarkdownLine, display, fence, list, quoted, stacked};
use crate::render::notation::sentence_text;
use crate::render::tex::{MathStyle, Typesetter};

/// Takes the text of an SVG file, and gives the address that the file will have.
pub(crate) type AttachPicture<'a> = &'a mut dyn FnMut(String) -> String;

struct MarkdownWriter<'a> {
    typesetter: &'a Typesetter<'a>,
    answer_style: AnswerStyle,
    attach: AttachPicture<'a>,
}

impl Block<'_> {
    /// Its code, if the page shows that unfolded, and its outputs. Either may be empty.
    pub fn markdown<'a>(
        &self,
        typesetter: &'a Typesetter<'a>,
        attach: AttachPicture<'a>,
    ) -> [String; 2] {
        let mut writer = MarkdownWriter {
            typesetter,
            answer_style: self.answer_style,
            attach,
        };
        let code = (self.fitting_listing() == Listing::Show).then(|| fence("text", self.code));
        let outputs = match self.state {
            CellState::Shown(shown) => match &**shown {
                Shown::Block(exhibits) => writer.stack(exhibits),
                Shown::Cases { name, cases } => writer.cases(name, cases, self.picker),
                Shown::Inline { value, .. } => writer.value(value),
            },
            CellState::ExpectedFailure(error) => writer.failure("block.refused", error),
            CellState::Failed(error) => writer.failure("block.failed", error),
            CellState::Running | CellState::Skipped | CellState::NotEvaluated => String::new(),
        };
        [code.unwrap_or_default(), outputs]
    }
}

impl MarkdownWriter<'_> {
    fn value(&self, value: &Notation) -> String {
        MarkdownLine::of(|line| line.value(value, self.typesetter))
    }

    fn sentence(&self, message: &Message) -> String {
        MarkdownLine::of(|line| line.sentence(message, self.typesetter))
    }

    fn word(&self, id: &str) -> String {
        self.sentence(&Message::new(id))
    }

    fn formula(&self, value: &Notation) -> String {
        match self.typesetter.portable_source(value, MathStyle::Display) {
            Some(tex) => display(&tex),
            None => self.value(value),
        }
    }

    fn stack(&mut self, exhibits: &[Exhibit]) -> String {
        stacked(exhibits.iter().map(|exhibit| self.exhibit(exhibit)))
    }

    fn exhibit(&mut self, exhibit: &Exhibit) -> String {
        match exhibit {
            Exhibit::Text(text) if text.contains(['\n', '\r']) || text.contains("  ") => {
                fence("text", text)
            }
            Exhibit::Text(text) => MarkdownLine::of(|line| line.text(text)),
            Exhibit::Formula(value) => self.formula(value),
            Exhibit::Sentence(message) => self.sentence(message),
            Exhibit::Table(table) => self.table(table),
            Exhibit::Grid(grid) => self.grid(grid),
            Exhibit::Chart(chart) => self.picture(&chart_scene(chart, self.typesetter.messages())),
            Exhibit::Heatmap(heatmap) => self.picture(&heatmap_scene(heatmap)),
            Exhibit::Drawing(drawing) => self.picture(&drawing_scene(drawing)),
            Exhibit::Cards(rows) => self.cards(rows),
            Exhibit::Panels(panels) => self.panels(panels),
            Exhibit::Stack(exhibits) => self.stack(exhibits),
            Exhibit::Working(working) => self.working(working),
            Exhibit::Claim(claim) => self.claim(claim),
            Exhibit::Answer(answer) => self.answer(answer),
            Exhibit::Control(control) => self.control(control),
            Exhibit::Game(game) => self.game(game),
        }
    }

    fn picture(&mut self, scene: &Scene) -> String {
        let messages = self.typesetter.messages();
        let description = sentence_text(&scene.description, messages).replace('\n', " ");
        let description = MarkdownLine::of(|line| line.text(&description));
        let address = (self.attach)(scene.svg_file(messages));
        format!("![{description}]({address})")
    }

    fn panels(&mut self, panels: &Panels) -> String {
        let mut blocks = Vec::new();
        for (index, panel) in panels.panels.iter().enumerate() {
            let between = panels.between.as_ref().filter(|_| index > 0);
            blocks.extend(between.map(|sign| self.value(sign)));
            blocks.extend(panel.title.iter().map(|title| self.value(title)));
            blocks.push(self.exhibit(&panel.content));
        }
        stacked(blocks)
    }

    /// Every case of a `vary`, each under its name.
    fn cases(
        &mut self,
        name: &str,
        cases: &[(Notation, Vec<Exhibit>)],
        words: &PickerWords,
    ) -> String {
        let mut blocks = Vec::new();
        for (index, (value, exhibits)) in cases.iter().enumerate() {
            let own = words.case(index, cases.len());
            let case = own.map_or(value.clone(), Notation::text);
            blocks.push(match &words.label {
                Some(label) => format!(
                    "{} {}",
                    self.value(&Notation::text(label)),
                    self.value(&case)
                ),
                None => self.value(&Notation::name(name).relation('=', case)),
            });
            blocks.push(self.stack(exhibits));
        }
        stacked(blocks)
    }

    fn failure(&self, heading: &str, error: &Diagnostic) -> String {
        let messages = self.typesetter.messages();
        let lines = [&error.message]
            .into_iter()
            .chain(&error.hints)
            .map(|sentence| {
                let message = messages.refusal(sentence);
                message.map_or_else(|| sentence.clone(), |it| sentence_text(&it, messages))
            });
        let report = fence("text", &Vec::from_iter(lines).join("\n"));
        quoted(&stacked([format!("**{}**", self.word(heading)), report]))
    }

    fn answer(&self, answer: &Answer) -> String {
        let last_line = match (self.answer_style, answer) {
            (AnswerStyle::Given, _) => self.sentence(&expected_answer(answer)),
            (_, Answer::Choice(_)) => String::new(),
            _ => format!("{} {}", self.word("answer.label"), r"\_".repeat(12)),
        };
        let Answer::Choice(options) = answer else {
            return last_line;
        };
        let options = options
            .iter()
            .map(|(it, _)| ("- ".to_owned(), self.value(it)));
        stacked([list(options), last_line])
    }

    /// Only its starting value.
    fn control(&self, control: &Control) -> String {
        let value = control.kind.value();
        match &control.label {
            Some(ControlLabel::Name(name)) => self.value(&name.clone().relation('=', value)),
            Some(ControlLabel::Given(label)) => {
                format!("{}: {}", self.value(label), self.value(&value))
            }
            None => self.value(&value),
        }
    }

    fn game(&mut self, game: &Game) -> String {
        let moves = game.moves.iter().map(|(position, _)| self.value(position));
        let moves = Vec::from_iter(moves).join("; ");
        let status = format!("{} {moves}", self.sentence(&game_status(game)));
        stacked([self.exhibit(&game.position), status])
    }
}
