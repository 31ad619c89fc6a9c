//! Reads the running text of TeX, as a `.bib` field or an index entry holds it. Start at [`title`].

use unicode_normalization::UnicodeNormalization;

use super::lines::split_letters;
use super::{Title, TitlePart};

/// A title is cut well before this many bytes, so no more are read.
const LONGEST: usize = 10_000;

const LIGATURES: [(&str, &str); 7] = [
    ("---", "—"),
    ("--", "–"),
    ("``", "“"),
    ("''", "”"),
    ("`", "‘"),
    ("'", "’"),
    ("~", "\u{a0}"),
];

/// The commands for accents, and their combining characters in the same order.
const ACCENT_COMMANDS: &str = "`'^~=u.\"rHvdckb";
const ACCENTS: &str = "\u{300}\u{301}\u{302}\u{303}\u{304}\u{306}\u{307}\u{308}\u{30a}\u{30b}\u{30c}\u{323}\u{327}\u{328}\u{331}";

/// Each command that stands for a character, with that character.
const SYMBOLS: &str = "aa å AA Å ae æ AE Æ oe œ OE Œ o ø O Ø l ł L Ł ss ß i ı j ȷ dh ð DH Ð dj đ \
    DJ Đ th þ TH Þ S § P ¶ dots … ldots … textellipsis … textendash – textemdash — cprime ′ \
    textquoteleft ‘ textquoteright ’ textquotesingle ' textquotedblleft “ textquotedblright ” \
    guillemotleft « guillemotright » textless < textgreater > textbar | textbackslash \\ slash / \
    textunderscore _ textasciitilde ~ copyright © textregistered ® texttrademark ™ pounds £";

/// The commands that show nothing. Most choose a typeface.
const UNSEEN: &str = "em it sl bf sc tt rm sf itshape bfseries scshape upshape normalfont relax \
    protect xspace unskip newblock - / @ !";

/// Text and formulas, with accents in place and without braces or changes of typeface.
pub(super) fn title(tex: &str) -> Title {
    Title::of_parts(parts(tex))
}

/// The same as [`title`], but with any spaces at its ends.
pub(super) fn parts(tex: &str) -> Vec<TitlePart> {
    let mut rest = &tex[..tex.floor_char_boundary(LONGEST)];
    let mut parts = Vec::new();
    let mut text = String::new();
    // An accent is written before its letter in TeX, and after it in Unicode.
    let mut accents = Vec::new();
    while !rest.is_empty() {
        let piece;
        (piece, rest) = next_piece(rest);
        match piece {
            Piece::Accent(accent) => accents.push(accent),
            Piece::Formula(formula) => {
                parts.push(TitlePart::Text(std::mem::take(&mut text).nfc().collect()));
                parts.push(TitlePart::Formula(formula.to_owned(), Vec::new()));
            }
            Piece::Text("") => {}
            Piece::Text(" ") if text.ends_with(' ') || !accents.is_empty() => {}
            Piece::Text(letters) => {
                text.push_str(match letters {
                    "ı" if !accents.is_empty() => "i",
                    "ȷ" if !accents.is_empty() => "j",
                    _ => letters,
                });
                text.extend(accents.drain(..).rev());
            }
        }
    }
    parts.push(TitlePart::Text(text.nfc().collect()));
    parts
}

enum Piece<'a> {
    Text(&'a str),
    Accent(char),
    Formula(&'a str),
}

/// The first piece of some TeX, and what follows it.
fn next_piece(tex: &str) -> (Piece<'_>, &str) {
    for (left, right) in [("$$", "$$"), ("$", "$"), (r"\(", r"\)")] {
        if let Some((formula, rest)) = tex.strip_prefix(left).and_then(|it| it.split_once(right)) {
            return (Piece::Formula(formula), rest);
        }
    }
    for (ligature, letter) in LIGATURES {
        if let Some(rest) = tex.strip_prefix(ligature) {
            return (Piece::Text(letter), rest);
        }
    }
    match tex.split_at(tex.ceil_char_boundary(1)) {
        ("\\", rest) => command(rest),
        ("{" | "}", rest) => (Piece::Text(""), rest),
        ("\n" | "\t", rest) => (Piece::Text(" "), rest),
        (letter, rest) => (Piece::Text(letter), rest),
    }
}

/// A command that is not known shows its argument, or else its name, as `\LaTeX` should.
fn command(tex: &str) -> (Piece<'_>, &str) {
    let (name, after_name, rest) = match split_letters(tex) {
        ("", _) => {
            let (name, rest) = tex.split_at(tex.ceil_char_boundary(1));
            (name, rest, rest)
        }
        (name, after) => (name, after, after.trim_start()),
    };
    let mut accents = ACCENT_COMMANDS.chars().zip(ACCENTS.chars());
    if let Some((_, accent)) = accents.find(|(command, _)| name.chars().eq([*command])) {
        return match rest.strip_prefix("{}") {
            Some(rest) => (Piece::Text(name), rest),
            None => (Piece::Accent(accent), rest),
        };
    }
    let words = || SYMBOLS.split(' ');
    let mut symbols = words().step_by(2).zip(words().skip(1).step_by(2));
    if let Some((_, symbol)) = symbols.find(|(command, _)| *command == name) {
        return (Piece::Text(symbol), rest);
    }
    match (name, group(rest)) {
        ("url" | "path", Some((address, rest))) => (Piece::Text(address), rest),
        ("ensuremath", Some((formula, rest))) => (Piece::Formula(formula), rest),
        ("href" | "noopsort" | "index", Some((_, rest))) => (Piece::Text(""), rest),
        ("," | ";" | "\\" | "\n", _) => (Piece::Text(" "), rest),
        _ if UNSEEN.split(' ').any(|unseen| unseen == name) => (Piece::Text(""), rest),
        (_, Some((argument, _))) if name.len() > 1 && !argument.is_empty() => {
            (Piece::Text(""), rest)
        }
        _ => (Piece::Text(name), after_name),
    }
}

/// The inside of the braces that open some TeX, and what follows them.
pub(super) fn group(tex: &str) -> Option<(&str, &str)> {
    let inside = tex.strip_prefix('{')?;
    let length = group_length(inside, false)?;
    Some((&inside[..length], &inside[length + 1..]))
}

/// How far it is to the brace that closes a group. In code, a brace in a string does not count.
pub(super) fn group_length(inside: &str, is_code: bool) -> Option<usize> {
    let mut depth = 0_usize;
    let mut quote = None;
    let mut bytes = inside.bytes().enumerate();
    while let Some((offset, byte)) = bytes.next() {
        match (byte, quote) {
            (b'\\', _) => drop(bytes.next()),
            (b'"' | b'\'', None) if is_code => quote = Some(byte),
            (_, Some(open)) if byte == open => quote = None,
            (b'{', None) => depth += 1,
            (b'}', None) if depth == 0 => return Some(offset),
            (b'}', None) => depth -= 1,
            _ => {}
        }
    }
    None
}
