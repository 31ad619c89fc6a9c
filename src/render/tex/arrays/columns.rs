//! Reads an array's list of columns, such as `@{}r*{3}{c}|l`. Start at [`Columns::read`].

use crate::render::tex::TexError;
use crate::render::tex::input::Input;
use crate::render::tex::limits::{MOST_TOKENS, too_long};
use crate::render::tex::token::{Token, spelling};

/// The columns as they are drawn. What an `@{…}` puts between two is drawn as one more.
#[derive(Default)]
pub(super) struct Columns {
    /// What katex-rs reads: `l`, `c`, `r`, `|` and `:`.
    pub letters: String,
    /// How many are drawn.
    pub count: usize,
    /// The edges that have no space on either side, counted from 0 at the left.
    pub tight_edges: Vec<usize>,
    /// One for each column that the author fills.
    pub templates: Vec<ColumnTemplate>,
}

/// What goes round the cells of one column.
#[derive(Clone, Default)]
pub(super) struct ColumnTemplate {
    pub before: Vec<Token>,
    pub after: Vec<Token>,
    /// The first drawn column that is part of this one.
    pub start: usize,
}

impl Columns {
    pub fn read(list: Vec<Token>, command: &Token) -> Result<Self, TexError> {
        let fixed = |text| Token::built_in(text, &command.place);
        let mut columns = Self::default();
        let mut next = ColumnTemplate::default();
        let mut input = Input::new(list);
        let mut steps = 0;
        while let Some(token) = input.next() {
            match token.text() {
                " " | "{" | "}" => {}
                rule @ ("|" | ":") => columns.letters += rule,
                letter @ ("l" | "c" | "r") => columns.add(letter, &mut next),
                // A paragraph is set on one line, whatever width it is given.
                "p" | "m" | "b" => {
                    input.argument(&token)?;
                    next.before.splice(0..0, [r"\text", "{"].map(fixed));
                    next.after.push(fixed("}"));
                    columns.add("l", &mut next);
                }
                "*" => {
                    let times = whole_number(&token, &mut input)?;
                    let repeated = input.argument(&token)?;
                    steps += times * repeated.len().max(1);
                    if steps > MOST_TOKENS {
                        return Err(too_long(&token));
                    }
                    (0..times).for_each(|_| input.put_back(repeated.iter().cloned()));
                }
                ">" => next.before.extend(input.argument(&token)?),
                "<" => {
                    let ending = input.argument(&token)?;
                    let last = columns.templates.last_mut();
                    let last = last.ok_or_else(|| token.error("this `<` follows no column"))?;
                    last.after.extend(ending);
                }
                "@" | "!" => columns.insert(&token, input.argument(&token)?, &mut next),
                other => {
                    let error = token.error(format!("`{other}` is not a kind of column"));
                    return Err(error.hint("write `l`, `c` or `r` for each, and `|` for a rule"));
                }
            }
        }
        Ok(columns)
    }

    fn add(&mut self, letter: &str, next: &mut ColumnTemplate) {
        self.letters += letter;
        self.count += 1;
        if !self.templates.is_empty() {
            next.start = self.count - 1;
        }
        self.templates.push(std::mem::take(next));
    }

    /// Puts `text` between two columns: in place of their space after `@`, and within it after `!`.
    fn insert(&mut self, command: &Token, text: Vec<Token>, next: &mut ColumnTemplate) {
        let start = self.count;
        if !text.is_empty() {
            self.letters.push('c');
            self.count += 1;
            let tab = [Token::built_in("&", &command.place)];
            match self.templates.last_mut() {
                Some(last) => last.after.extend(tab.into_iter().chain(text)),
                None => next.before.extend(text.into_iter().chain(tab)),
            }
        }
        if command.is("@") {
            self.tight_edges.extend(start..=self.count);
        }
    }

    /// The first drawn column of the author's `column`, which may lie past the list.
    pub fn start_of(&self, column: usize) -> usize {
        let past = || self.count + column - self.templates.len();
        self.templates.get(column).map_or_else(past, |it| it.start)
    }
}

/// Reads an argument that counts columns.
pub(super) fn whole_number(command: &Token, input: &mut Input) -> Result<usize, TexError> {
    let text = spelling(&input.argument(command)?);
    let number = text.trim().parse().ok();
    (number.filter(|number| *number <= MOST_TOKENS))
        .ok_or_else(|| command.error(format!("`{text}` is not a number of columns")))
}
