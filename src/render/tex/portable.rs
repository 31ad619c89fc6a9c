//! Writes an expanded formula as TeX for the dollars of another tool's Markdown. Start at [`source`].
//!
//! Some tools read the Markdown first and the TeX second. So where TeX has two spellings, this takes
//! the one that Markdown leaves alone: `\lbrace` for `\{`, and `\ast` for `*`.

use super::MathStyle;
use super::input::Input;
use super::token::{Token, TokenKind, spelling};
use crate::render::notation::ascii_spelling;

/// Their first argument is for our own pages. The second is what they show.
const MARKUP: [&str; 5] = [
    r"\href",
    r"\htmlClass",
    r"\htmlData",
    r"\htmlId",
    r"\htmlStyle",
];

/// Their argument is text, as is that of any command that starts with `\text`, but for `\textcolor`.
const BOXES: [&str; 4] = [r"\tag", r"\hbox", r"\fbox", r"\emph"];

struct SourceWriter {
    input: Input,
    layout: MathStyle,
    source: String,
    is_text: bool,
    /// Whether the next group is text.
    opens_text: bool,
    /// `is_text` outside each open group.
    outer: Vec<bool>,
    /// Whether a letter would run into the name of the last command.
    ends_in_name: bool,
}

/// The TeX, on one line.
pub(super) fn source(tokens: &[Token], layout: MathStyle) -> String {
    let mut writer = SourceWriter {
        input: Input::new(tokens.to_vec()),
        layout,
        source: String::new(),
        is_text: false,
        opens_text: false,
        outer: Vec::new(),
        ends_in_name: false,
    };
    while let Some(token) = writer.input.next() {
        match &token.kind {
            TokenKind::Literal(text) => writer.literal(text),
            _ => writer.token(&token),
        }
    }
    let source = writer.source.trim();
    // A last `\ ` must not lose its space and escape the closing dollar.
    match source.ends_with('\\') {
        true => format!("{source} {{}}"),
        false => source.to_owned(),
    }
}

impl SourceWriter {
    fn push(&mut self, tex: &str) {
        if tex.is_empty() {
            return;
        }
        if self.ends_in_name && tex.starts_with(char::is_alphabetic) {
            self.source.push(' ');
        }
        self.source.push_str(tex);
        self.ends_in_name = tex.starts_with('\\') && tex.ends_with(char::is_alphabetic);
    }

    fn token(&mut self, token: &Token) {
        let is_inline = self.layout == MathStyle::Inline;
        match token.text() {
            name if MARKUP.contains(&name) => drop(self.input.argument(token)),
            name @ (r"\begin" | r"\end") => {
                let environment = spelling(&self.input.argument(token).unwrap_or_default());
                self.push(&format!("{name}{{{environment}}}"));
            }
            r"\tag" if is_inline => {
                self.input.take("*");
                self.push(r"\qquad\text");
                self.opens_text = true;
            }
            name @ (r"\tag" | r"\operatorname" | r"\hspace") if self.input.take("*") => {
                self.push(&format!("{name}*"));
                self.opens_text = name == r"\tag";
            }
            r"\TextOrMath" => {
                let [text, maths] =
                    [(); 2].map(|()| self.input.argument(token).unwrap_or_default());
                self.input.put_back(if self.is_text { text } else { maths });
            }
            r"\allowbreak" => {}
            r"\\" if is_inline && self.source.contains(r"\begin") && !self.input.sees("[") => {
                self.push(r"\cr");
            }
            "{" => {
                self.outer.push(self.is_text);
                self.is_text |= std::mem::take(&mut self.opens_text);
                self.push("{");
            }
            "}" => {
                self.is_text = self.outer.pop().unwrap_or_default();
                self.push("}");
            }
            "$" | r"\(" | r"\)" => self.switch_mode(),
            // After a sign at the start of a line, a space would open a list.
            " " if self.source.len() <= 1 && self.source.ends_with(['-', '+']) => {}
            "<" if self.is_text => self.symbol(r"\lt"),
            tex => {
                let is_font =
                    tex.starts_with(r"\text") && !matches!(tex, r"\textcolor" | r"\textstyle");
                self.opens_text = is_font || BOXES.contains(&tex);
                let tex = if self.is_text {
                    tex
                } else {
                    self.respelled(tex)
                };
                self.push(tex);
            }
        }
    }

    fn respelled<'a>(&self, tex: &'a str) -> &'a str {
        match tex {
            r"\{" => r"\lbrace",
            r"\}" => r"\rbrace",
            r"\|" => r"\Vert",
            r"\," => r"\thinspace",
            r"\!" => r"\negthinspace",
            r"\:" | r"\>" => r"\mkern4mu ",
            r"\;" => r"\mkern5mu ",
            "*" => r"\ast",
            // With these spaces, Markdown sees no tag, no link and no start of an emphasis.
            "<" => "< ",
            "(" if self.source.ends_with(']') => " (",
            "_" if !self.source.ends_with(char::is_alphanumeric) => "_ ",
            _ => tex.parse().ok().and_then(ascii_spelling).unwrap_or(tex),
        }
    }

    /// Opens or closes mathematics inside text.
    fn switch_mode(&mut self) {
        self.push(match (self.layout, self.is_text) {
            (MathStyle::Display, _) => "$",
            (MathStyle::Inline, true) => r"\(",
            (MathStyle::Inline, false) => r"\)",
        });
        self.is_text = !self.is_text;
    }

    fn symbol(&mut self, tex: &str) {
        if !self.is_text {
            return self.push(tex);
        }
        self.switch_mode();
        self.push(tex);
        self.switch_mode();
    }

    /// KaTeX and MathJax escape text differently, so its special characters are set as symbols.
    fn literal(&mut self, text: &str) {
        let text = text.replace(char::is_control, " ");
        let (open, close) = if self.is_text {
            ("", "")
        } else {
            (r"\text{", "}")
        };
        let needs_group = !self.is_text && text.contains(|it| special(it).is_some());
        self.push(if needs_group { "{" } else { "" });
        for run in text.split_inclusive(|it| special(it).is_some()) {
            let symbol = run.chars().next_back().and_then(special);
            let words = &run[..run.len() - usize::from(symbol.is_some())];
            if !words.is_empty() {
                self.push(&[open, words, close].concat());
            }
            if let Some(symbol) = symbol {
                self.symbol(symbol);
            }
        }
        if needs_group {
            self.push("}");
        } else if text.is_empty() {
            self.push("{}");
        }
    }
}

/// The symbol for an ASCII character that TeX or Markdown would act on.
fn special(character: char) -> Option<&'static str> {
    Some(match character {
        '\\' => r"\backslash",
        '{' => r"\lbrace",
        '}' => r"\rbrace",
        '[' => r"\lbrack",
        ']' => r"\rbrack",
        '<' => r"{\lt}",
        '>' => r"{\gt}",
        '*' => r"{\ast}",
        '~' => r"{\sim}",
        '^' => r"\hat{}",
        '`' => r"\grave{}",
        '$' => r"\$",
        '%' => r"\%",
        '&' => r"\&",
        '#' => r"\#",
        '_' => r"\_",
        _ => return None,
    })
}
