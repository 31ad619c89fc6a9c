//! Gives arrays and alignments what LaTeX has and katex-rs lacks: `@{}`, `\multicolumn`, `\cline`,
//! `\intertext`, `[t]` and the like. Start at [`simplified`].
//!
//! What plain cells cannot say is left as a mark at the start of a cell. katex-rs parses the
//! marks as `\htmlData`, and an array that has any is drawn by [`grid`].

mod columns;
pub(super) mod grid;

use super::TexError;
use super::input::Input;
use super::limits::check_count;
use super::options::is_length;
use super::token::{Token, spelling};
use columns::{ColumnTemplate, Columns, whole_number};

/// The environments that take `[t]`, `[c]` or `[b]`.
const POSITIONED: [&str; 6] = [
    "array",
    "darray",
    "subarray",
    "aligned",
    "alignedat",
    "gathered",
];

/// The environments whose second column is text.
const TEXT_CASES: [&str; 4] = ["cases*", "dcases*", "rcases*", "drcases*"];

/// An environment that is being read.
#[derive(Default)]
struct OpenArray {
    columns: Columns,
    /// The author's column that is being read, from 0.
    column: usize,
    /// How many groups are open in this cell.
    depth: usize,
    /// What the cell's end adds to it.
    closing: Vec<Token>,
    /// The marks for the start of the next row.
    marks: Vec<Token>,
}

struct ArrayReader {
    input: Input,
    output: Vec<Token>,
}

/// The tokens with each environment in a form that katex-rs parses.
pub(super) fn simplified(tokens: Vec<Token>) -> Result<Vec<Token>, TexError> {
    if !tokens.iter().any(|token| token.is(r"\begin")) {
        return Ok(tokens);
    }
    let mut reader = ArrayReader {
        output: Vec::with_capacity(tokens.len()),
        input: Input::new(tokens),
    };
    let mut open = Vec::new();
    while let Some(token) = reader.input.next() {
        match (token.text(), open.last_mut()) {
            (r"\begin", _) => open.push(reader.begin(token)?),
            (r"\end", Some(array)) => {
                reader.output.append(&mut array.closing);
                reader.name(token)?;
                open.pop();
            }
            (_, Some(array)) => reader.within(array, token)?,
            (_, None) => reader.output.push(token),
        }
        check_count(&reader.output)?;
    }
    Ok(reader.output)
}

impl ArrayReader {
    /// Passes on a `\begin{name}` or `\end{name}`, without a star that katex-rs would refuse.
    fn name(&mut self, command: Token) -> Result<String, TexError> {
        let mut letters = self.input.argument(&command)?;
        let name = spelling(&letters);
        if TEXT_CASES.contains(&name.as_str()) || name == "smallmatrix*" {
            letters.pop();
        }
        let group = command.grouped(letters);
        self.output.push(command);
        self.output.extend(group);
        Ok(name)
    }

    fn begin(&mut self, command: Token) -> Result<OpenArray, TexError> {
        let name = self.name(command.clone())?;
        let fixed = |text| Token::built_in(text, &command.place);
        let mut array = OpenArray {
            marks: self.option(&name, &command).unwrap_or_default(),
            ..OpenArray::default()
        };
        match name.as_str() {
            "array" | "darray" => {
                array.columns = Columns::read(self.input.argument(&command)?, &command)?;
                let letters = array.columns.letters.chars();
                let letters = letters.map(|it| Token::made(it.to_string(), &command.place));
                self.output.extend(command.grouped(letters));
                for edge in &array.columns.tight_edges {
                    let tight = mark(grid::TIGHT_EDGE, &edge.to_string(), &command);
                    array.marks.extend(tight);
                }
            }
            "subarray" | "alignat" | "alignat*" | "alignedat" => {
                let argument = self.input.argument(&command)?;
                self.output.extend(command.grouped(argument));
            }
            name if TEXT_CASES.contains(&name) => {
                let text = ColumnTemplate {
                    before: [r"\text", "{"].map(fixed).into(),
                    after: vec![fixed("}")],
                    start: 1,
                };
                array.columns.templates = vec![ColumnTemplate::default(), text];
                array.columns.count = 2;
            }
            name if name.ends_with("matrix*") => self.pass_option(&command)?,
            _ => {}
        }
        self.start_row(&mut array)?;
        Ok(array)
    }

    /// The mark for an environment's option. Any other brackets are mathematics, as in
    /// `\begin{aligned} [a, b] &= …`.
    fn option(&mut self, name: &str, command: &Token) -> Option<Vec<Token>> {
        if POSITIONED.contains(&name) {
            let position = (self.input).option_if(|it, _| matches!(it, "t" | "c" | "b" | ""))?;
            // `multlined` may be given a width too.
            self.input.option_if(|inside, _| is_length(inside));
            return Some(mark(grid::POSITION, &position, command));
        }
        let letters = self.input.option_if(|inside, next| match name {
            "smallmatrix*" => matches!(inside, "l" | "c" | "r"),
            // A common preamble lets an augmented matrix be `\begin{bmatrix}[cc|c]`.
            _ if name.ends_with("matrix") => {
                let is_entry = matches!(next, "&" | r"\\" | r"\end" | "_" | "^");
                !is_entry && inside.len() > 1 && inside.chars().all(|it| "lcr|".contains(it))
            }
            _ => false,
        })?;
        Some(mark(grid::COLUMNS, &letters, command))
    }

    /// Passes on the square brackets that come next with no space before them, if any do.
    fn pass_option(&mut self, command: &Token) -> Result<(), TexError> {
        if let Some(opening) = self.input.next_if(|token| token.is("[")) {
            self.output.push(opening);
            self.output.extend(self.input.delimited(&["]"], command)?);
            self.output.push(Token::built_in("]", &command.place));
        }
        Ok(())
    }

    fn within(&mut self, array: &mut OpenArray, token: Token) -> Result<(), TexError> {
        match token.text() {
            "{" | r"\left" => array.depth += 1,
            "}" | r"\right" => array.depth = array.depth.saturating_sub(1),
            _ if array.depth > 0 => {}
            "&" => {
                self.output.append(&mut array.closing);
                self.output.push(token);
                array.column += 1;
                return self.start_cell(array);
            }
            r"\\" | r"\cr" => {
                self.output.append(&mut array.closing);
                self.output.push(token.clone());
                if token.is(r"\\") {
                    self.pass_option(&token)?;
                }
                return self.start_row(array);
            }
            // It ends a row that has no `\\` of its own.
            r"\intertext" => {
                let row_end = Token::built_in(r"\\", &token.place);
                self.input.put_back([row_end, token]);
                return Ok(());
            }
            _ => {}
        }
        self.output.push(token);
        Ok(())
    }

    fn start_row(&mut self, array: &mut OpenArray) -> Result<(), TexError> {
        array.column = 0;
        let openings = [r"\hline", r"\hdashline", r"\cline", r"\intertext", " "];
        while let Some(command) = self.input.next_if(|it| openings.contains(&it.text())) {
            let fixed = |text| Token::built_in(text, &command.place);
            match command.text() {
                r"\cline" => array.marks.extend(self.rule(&array.columns, &command)?),
                r"\intertext" => {
                    let text = command.grouped(self.input.argument(&command)?);
                    self.output.append(&mut array.marks);
                    let every_column = format!("{} l", usize::MAX);
                    self.output
                        .extend(mark(grid::SPAN, &every_column, &command));
                    self.output.push(fixed(r"\text"));
                    self.output.extend(text);
                    self.output.extend([r"\\", " "].map(fixed));
                }
                _ => self.output.push(command),
            }
        }
        self.output.append(&mut array.marks);
        self.start_cell(array)
    }

    /// The mark for a `\cline{2-3}`.
    fn rule(&mut self, columns: &Columns, command: &Token) -> Result<Vec<Token>, TexError> {
        let text = spelling(&self.input.argument(command)?);
        let (first, last) = text.split_once('-').unwrap_or((&text, &text));
        let number = |digits: &str| digits.trim().parse::<u16>().ok().map(usize::from);
        let range = number(first).zip(number(last));
        let Some((first, last)) = range.filter(|(first, last)| (1..=*last).contains(first)) else {
            let error = command.error(format!("`{text}` is not a range of columns"));
            return Err(error.hint(r"write `\cline{2-3}` for the second and third"));
        };
        check_width(columns, last, command)?;
        let edges = format!("{} {}", columns.start_of(first - 1), columns.start_of(last));
        Ok(mark(grid::RULE, &edges, command))
    }

    fn start_cell(&mut self, array: &mut OpenArray) -> Result<(), TexError> {
        while let Some(space) = self.input.next_if(|token| token.is(" ")) {
            self.output.push(space);
        }
        if let Some(command) = self.input.next_if(|token| token.is(r"\multicolumn")) {
            return self.span(array, &command);
        }
        // A last `\\` starts no row.
        let is_row = array.column > 0 || !self.input.sees(r"\end");
        if is_row && let Some(template) = array.columns.templates.get(array.column) {
            self.output.extend_from_slice(&template.before);
            array.closing = template.after.clone();
        }
        Ok(())
    }

    /// Reads `\multicolumn{2}{c|}`. Its content is the rest of the cell, and empty cells follow.
    fn span(&mut self, array: &mut OpenArray, command: &Token) -> Result<(), TexError> {
        let count = whole_number(command, &mut self.input)?;
        let own = Columns::read(self.input.argument(command)?, command)?;
        let ([template], 1, 1..) = (&own.templates[..], own.count, count) else {
            let error = command.error(r"`\multicolumn` needs a count and one kind of column");
            return Err(error.hint(r"write `\multicolumn{2}{c}{…}`"));
        };
        let end = array.column + count;
        check_width(&array.columns, end, command)?;
        let width = array.columns.start_of(end) - array.columns.start_of(array.column);
        let span = format!("{width} {}", own.letters);
        self.output.extend(mark(grid::SPAN, &span, command));
        self.output.extend_from_slice(&template.before);
        let tabs = std::iter::repeat_n(Token::built_in("&", &command.place), width - 1);
        array.closing = template.after.iter().cloned().chain(tabs).collect();
        array.column = end - 1;
        Ok(())
    }
}

/// Refuses to reach past the columns of an array that lists them.
fn check_width(columns: &Columns, needed: usize, command: &Token) -> Result<(), TexError> {
    let listed = columns.templates.len();
    if (1..needed).contains(&listed) {
        let message = format!("this reaches column {needed}, but the array has {listed}");
        return Err(command.error(message));
    }
    Ok(())
}

/// `\htmlData{name=value}{}`.
fn mark(name: &str, value: &str, command: &Token) -> Vec<Token> {
    let data = Token::made(format!("{name}={value}"), &command.place);
    let opening = vec![Token::built_in(r"\htmlData", &command.place)];
    [opening, command.grouped([data]), command.grouped([])].concat()
}
