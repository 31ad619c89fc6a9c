//! Reads a value that a reader typed. Start at [`Machine::read_typed`].

use std::sync::Arc;

use super::{TopLevel, Unit, UsedFiles};
use crate::budget::Budget;
use crate::calc::{Attachments, Bindings, Machine, Program, TextId, Value, highlight};
use crate::exhibit::Highlight;

/// The builtins that only spell a value. Any other might do the exercise.
const SPELLINGS: [&str; 9] = [
    "I",
    "Permutation",
    "matrix",
    "nim",
    "omega",
    "pi",
    "set",
    "sqrt",
    "vector",
];

const LONGEST_TEXT: usize = 2000;
const STEPS: u64 = 20_000_000;

impl Machine {
    /// The value of literals, operators and these names, written as on paper or as in calc.
    pub fn read_typed(&self, text: &str, names: &Bindings) -> Option<Value> {
        let code = as_calc(Some(text).filter(|it| it.len() <= LONGEST_TEXT)?, names);
        let is_allowed = |name: &Arc<str>| names.contains_key(name) || SPELLINGS.contains(&&**name);
        let is_computing = |(range, kind): &(std::ops::Range<usize>, Highlight)| {
            *kind == Highlight::Keyword && !["true", "false"].contains(&&code[range.clone()])
        };
        let expression = Program::parse_expression(&code, self.library).ok()?;
        if !expression.reads().iter().all(is_allowed) || highlight(&code).iter().any(is_computing) {
            return None;
        }
        let unit = Unit {
            id: TextId([0; 32]),
            program: &Program::parse(&format!("({code}\n)"), self.library).ok()?,
            attachments: &Attachments::new(),
        };
        let mut machine = Self::new(self.library, Budget::new(STEPS, Arc::default()));
        let mut used = UsedFiles::new();
        let mut top_level = TopLevel::new(unit, &mut machine, &mut used);
        top_level.is_unseen = true;
        top_level.run(names).ok()?;
        top_level.last.filter(|it| !matches!(it, Value::Builtin(_)))
    }
}

/// Spells out what paper leaves out, so that `2xy + 3√5` becomes `2*x*y + 3*sqrt(5)`.
fn as_calc(text: &str, names: &Bindings) -> String {
    if text.contains(['"', '\'']) {
        return text.to_owned();
    }
    let text: String = text.chars().map(narrow).collect();
    let signs = [
        ("i", "I"),
        ("π", "pi"),
        ("ω", "omega"),
        ("√", "sqrt"),
        ("∅", "set()"),
    ];
    let words = SPELLINGS.into_iter().chain(["true", "false"]);
    let words = signs.into_iter().chain(
        words
            .chain(names.keys().map(|name| &**name))
            .map(|it| (it, it)),
    );
    let words: Vec<_> = words.collect();

    let (mut code, mut rest) = (String::new(), text.as_str());
    // Whether the last piece ends a factor, and whether it is a `√` whose operand has no brackets.
    let (mut ends_factor, mut is_under_root) = (false, false);
    while let Some(first) = rest.chars().next() {
        let number = rest
            .find(|it: char| !it.is_ascii_digit() && it != '.')
            .unwrap_or(rest.len());
        let word = words
            .iter()
            .filter(|(word, _)| rest.starts_with(word))
            .max_by_key(|(word, _)| word.len());
        let (length, piece) = match word {
            Some((word, meaning)) => (word.len(), *meaning),
            None if number > 0 => (number, &rest[..number]),
            None => (first.len_utf8(), &rest[..first.len_utf8()]),
        };
        rest = &rest[length..];
        let is_call =
            word.is_some() && SPELLINGS.contains(&piece) && !["I", "omega", "pi"].contains(&piece);
        let is_operand = word.is_some() || number > 0;
        // `2 3` and `x2` are more likely slips than products.
        let follows_bracket = number > 0 && code.trim_end().ends_with(')');
        if ends_factor && (word.is_some() || first == '(' || follows_bracket) {
            code.push('*');
        }
        code += &if is_under_root && is_operand {
            format!("({piece})")
        } else {
            piece.to_owned()
        };
        if !first.is_whitespace() {
            ends_factor = is_operand && !is_call || ")⁰¹²³⁴⁵⁶⁷⁸⁹".contains(first);
            is_under_root = first == '√';
        }
    }
    code
}

/// A full-width character as the plain one.
fn narrow(character: char) -> char {
    match character {
        '！'..='～' => char::from_u32(u32::from(character) - 0xfee0).unwrap_or(character),
        '、' => ',',
        'ー' => '-',
        other => other,
    }
}
