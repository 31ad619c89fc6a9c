//! Claims and workings as Markdown. Start at [`MarkdownWriter::claim`].

use super::MarkdownWriter;
use crate::exhibit::{Claim, DerivedLine, Notation, Working};
use crate::render::exhibits::sentences::ClaimSentence;
use crate::render::markdown::{list, quoted, stacked, table};

impl MarkdownWriter<'_> {
    pub(super) fn claim(&self, claim: &Claim) -> String {
        let sentence = ClaimSentence::of(claim);

        let mut verdict = vec![format!(
            "{} **{}**",
            sentence.sign,
            self.word(sentence.verdict)
        )];
        let details = sentence.detail.iter().chain(&claim.qualifiers);
        verdict.extend(details.map(|detail| self.sentence(detail)));

        let mut statement = Vec::new();
        let mut derivation = String::new();
        match &claim.lines[..] {
            [] => statement.push(self.value(&claim.statement)),
            lines => derivation = self.derivation(&claim.statement, lines),
        }
        statement.extend(sentence.scope.iter().map(|clause| self.sentence(clause)));
        quoted(&stacked([
            derivation,
            statement.join(" "),
            verdict.join(" "),
        ]))
    }

    /// The relations, the formulas and the reasons each make a column.
    fn derivation(&self, start: &Notation, lines: &[DerivedLine]) -> String {
        let mut rows = vec![vec![String::new(), self.value(start)]];
        for line in lines {
            let relation = self.value(&Notation::Relation(line.relation));
            let reason = self.value(&Notation::text(&line.reason));
            rows.push(vec![relation, self.value(&line.formula), reason]);
        }
        table(&["--:", ":--", ":--"], &rows)
    }

    pub(super) fn working(&mut self, working: &Working) -> String {
        let title = format!(
            "**{}** {}",
            self.word("working.title"),
            self.value(&working.question)
        );
        let steps = (1..).zip(&working.steps).map(|(number, step)| {
            let says = step.says.as_ref().map(|says| self.sentence(says));
            let shows = step.shows.as_ref().map(|shows| self.exhibit(shows));
            (
                format!("{number}. "),
                stacked(says.into_iter().chain(shows)),
            )
        });
        let steps = list(steps);
        let conclusion = working.conclusion.iter().map(|it| self.formula(it));
        stacked([title, steps].into_iter().chain(conclusion))
    }
}
