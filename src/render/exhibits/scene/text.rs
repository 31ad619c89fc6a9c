//! Notation as one line of Unicode for an SVG file, and the room that it takes. Start at [`label_text`].

use unicode_width::UnicodeWidthChar;

use crate::exhibit::{Message, Notation, NotationWriter, ScriptPosition};
use crate::maths::plane::Point;
use crate::render::messages::Messages;
use crate::render::tex::plain_text;

const DIGITS: &str = "0123456789-";
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻";
const SUBSCRIPTS: &str = "₀₁₂₃₄₅₆₇₈₉₋";

/// A label as it is read, such as `−2 × 10⁻⁶`. TeX stays as its author wrote it.
pub(super) fn label_text(notation: &Notation, messages: &Messages) -> String {
    let text = String::new();
    let mut line = UnicodeLine { text, messages };
    notation.print_on(&mut line);
    line.text
}

/// A label that is TeX as rough text, such as `α²`. Any other is left as it is.
pub(super) fn readable(label: &Notation) -> Notation {
    match label {
        Notation::Tex(tex) => Notation::Text(plain_text(tex)),
        other => other.clone(),
    }
}

/// A generous estimate of a label's width and height on a page, in ems.
pub(crate) fn label_extent(label: &Notation) -> Point {
    let text = label_text(&readable(label), Messages::english());
    let width: f64 = text.chars().map(character_width).sum();
    let Notation::Tex(tex) = label else {
        return Point::new(width, 1.0);
    };
    // TeX is set larger, with space round its operators, and some of it stands taller than a line.
    let operators = text.matches(|it| "+-−=<>≤≥×→".contains(it)).count();
    let is_tall = ["frac", "binom", "\\sum", "\\prod", "\\int"]
        .iter()
        .any(|it| tex.contains(it));
    let height = if is_tall {
        1.6
    } else if tex.contains(['^', '_']) {
        1.25
    } else {
        1.1
    } + 1.3 * tex.matches(r"\\").count() as f64;
    Point::new(1.14 * width + 0.4 * operators as f64, height)
}

fn character_width(character: char) -> f64 {
    match character {
        _ if " .,:;'!|ijlftr()[]{}/".contains(character) => 0.33,
        _ if SUPERSCRIPTS.contains(character) || SUBSCRIPTS.contains(character) => 0.4,
        'm' | 'w' => 0.79,
        'M' | 'W' | '@' | '→' | '…' => 0.96,
        '0'..='9' | 'a'..='z' | 'α'..='ω' => 0.52,
        _ => [0.0, 0.72, 1.0][character.width().unwrap_or(0).min(2)],
    }
}

struct UnicodeLine<'a> {
    text: String,
    messages: &'a Messages,
}

impl NotationWriter for UnicodeLine<'_> {
    /// Characters that XML forbids, or that would break the line, become spaces.
    fn write(&mut self, text: &str) {
        self.text.extend(text.chars().map(|character| {
            let is_unfit = character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}');
            if is_unfit { ' ' } else { character }
        }));
    }

    fn words(&mut self, message: &Message) {
        self.messages.print(message, self);
    }

    fn script(&mut self, position: ScriptPosition, script: &Notation) {
        let (small_digits, mark) = match position {
            ScriptPosition::Above => (SUPERSCRIPTS, "^"),
            ScriptPosition::Below => (SUBSCRIPTS, "_"),
        };
        let small = |digit| small_digits.chars().nth(DIGITS.find(digit)?);
        if let Notation::Number(digits) = script
            && let Some(text) = digits.chars().map(small).collect::<Option<String>>()
        {
            self.write(&text);
        } else {
            script.print_attached(mark, self);
        }
    }
}
