//! The theme's sentences about claims, games, answers and sizes, which every printer shares.
//! Start at [`ClaimSentence::of`].

use crate::budget::limits::grouped;
use crate::exhibit::{Answer, Claim, Domain, Game, Message, Notation, Verdict};

/// The words that follow a claim's statement, on a page and in a terminal.
pub(super) struct ClaimSentence {
    /// "in ℤ/4ℤ", "for a = 0, …, 7 and b ∈ F with a < b" and "where x ≈ 1.4", or those that apply.
    pub scope: Vec<Message>,
    /// The verdict as one character.
    pub sign: char,
    /// The id of "Checked" or "False".
    pub verdict: &'static str,
    /// "in all 64 cases", or the counterexample.
    pub detail: Option<Message>,
}

impl ClaimSentence {
    pub fn of(claim: &Claim) -> Self {
        let (sign, verdict, detail) = match &claim.verdict {
            Verdict::Checked { cases } => {
                let cases = Message::counted("claim.cases", cases);
                (
                    '✓',
                    "claim.checked",
                    (!claim.domain.is_empty()).then_some(cases),
                )
            }
            Verdict::Refuted { witness, evidence } => {
                ('✗', "claim.refuted", counterexample(witness, evidence))
            }
            Verdict::NotEstablished => ('?', "claim.not-established", None),
        };
        let setting = claim.setting.clone();
        let scope = [setting.ring, scope(&claim.domain), setting.values];
        Self {
            scope: scope.into_iter().flatten().collect(),
            sign,
            verdict,
            detail,
        }
    }
}

fn scope(domain: &[Domain]) -> Option<Message> {
    let (mut ranges, mut conditions) = (Vec::new(), Vec::new());
    for clause in domain {
        match clause {
            Domain::Listed(range) | Domain::ForAll(range) => ranges.push(range.clone()),
            Domain::With(condition) => conditions.push(condition.clone()),
        }
    }
    let ranges = listed(&ranges)?;
    let [alone, filtered] = match domain.first() {
        Some(Domain::Listed(_)) => ["claim.for", "claim.for-with"],
        _ => ["claim.for-all", "claim.for-all-with"],
    };
    let message = match listed(&conditions) {
        Some(conditions) => Message::new(filtered).with("conditions", conditions),
        None => Message::new(alone),
    };
    Some(message.with("ranges", ranges))
}

fn counterexample(witness: &[Notation], evidence: &[Notation]) -> Option<Message> {
    Some(match (listed(witness), listed(evidence)) {
        (Some(witness), Some(evidence)) => Message::new("claim.witness-evidence")
            .with("witness", witness)
            .with("evidence", evidence),
        (Some(witness), None) => Message::new("claim.witness").with("witness", witness),
        (None, evidence) => Message::new("claim.evidence").with("evidence", evidence?),
    })
}

/// "a, b and c".
fn listed(items: &[Notation]) -> Option<Notation> {
    let pair = |id: &str, first: Notation, second: Notation| {
        Notation::from(Message::new(id).with("first", first).with("second", second))
    };
    let (last, others) = items.split_last()?;
    let others = (others.iter().cloned()).reduce(|list, next| pair("claim.comma", list, next));
    Some(match others {
        Some(others) => pair("claim.and", others, last.clone()),
        None => last.clone(),
    })
}

/// Whose move it is, or who has won.
pub(super) fn game_status(game: &Game) -> Message {
    let id = match (&game.before_reply, game.moves.is_empty()) {
        _ if game.is_won => "game.won",
        (None, false) => "game.start",
        (None, true) => "game.stuck",
        (Some(_), false) => "game.reply",
        (Some(_), true) => "game.lost",
    };
    let position = game.before_reply.clone().unwrap_or_else(Notation::blank);
    Message::new(id).with("position", position)
}

pub(super) fn expected_answer(answer: &Answer) -> Message {
    Message::new("answer.expected").with("value", answer.expected())
}

/// A message about the size of a table or picture.
pub(super) fn sized(id: &str, rows: usize, columns: usize) -> Message {
    let number = |count| Notation::Number(grouped(count));
    let message = Message::new(id).with("rows", number(rows));
    message.with("columns", number(columns))
}
