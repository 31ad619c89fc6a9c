//! Warns of the syntax of other tools that stays on the page, once for each kind in a chapter.
//! Start at [`MarkdownReader::warn_of_foreign_prose`].

use std::ops::Range;

use super::attributes::Attributes;
use super::cjk::is_cjk;
use super::reader::MarkdownReader;
use super::shadow::MASK;
use crate::diagnostic::Diagnostic;
use crate::document::lines::{first_line, split_letters};

/// A warning quotes at most so many bytes.
const LONGEST_QUOTE: usize = 60;

/// A search for the other end of something gives up after so many bytes, which keeps reading linear.
const LONGEST_SEARCH: usize = 500;

const USE_KIND: &str = "write an environment as `::: kind Title`, its text, and `:::`";
const ESCAPE: &str = "if it is meant as it stands, make it code or put `\\` before it";
const USE_CALC: &str = "mexbook runs only `calc`; to show other code, leave out the braces";

/// LaTeX's commands and environments, with what Markdown has for them.
const FOR_LATEX: [(&str, &str); 16] = [
    ("emph textit", "write `*words*`"),
    (
        "newtheorem",
        "add the kind as `[environments.NAME]` in `book.toml`",
    ),
    (
        "documentclass usepackage document maketitle tableofcontents newpage clearpage pagebreak noindent",
        "remove it, as the theme lays out the pages",
    ),
    ("textbf", "write `**words**`"),
    (
        "texttt verb verbatim lstlisting",
        "put code between backticks",
    ),
    (
        "chapter section subsection subsubsection paragraph",
        "write a heading as `## Title`",
    ),
    (
        "bibliography bibliographystyle addbibresource printbibliography thebibliography bibitem",
        "set `bibliography` and `citation-style` under `[book]`; the references get their own page",
    ),
    (
        "makeindex printindex",
        "remove it; a book with an `\\index{term}` gets its index",
    ),
    ("footnote", "write `^[the note]`"),
    ("href url", "write `[words](address)`"),
    (
        "includegraphics figure caption",
        "write `![Caption](file){#fig-name}`",
    ),
    (
        "tikzcd",
        r"write `\begin{CD}` in a formula, or draw it elsewhere and show it as an image",
    ),
    (
        "tikzpicture",
        "draw it elsewhere, and show it as `![Caption](file.svg)`",
    ),
    (
        "item itemize enumerate description",
        "start each item with `-`, `1.` or `(a)`",
    ),
    (
        "tabular table",
        r"write a Markdown table, or `\begin{array}` in a formula",
    ),
    (
        "label",
        "a label ends the opening line of a heading or an environment, or follows a display",
    ),
];

/// Some foreign syntax at the start of a text.
struct Foreign {
    length: usize,
    /// What the warning says that it is. Two finds with the same words are of one kind.
    what: String,
    advice: &'static str,
}

fn found(length: usize, what: &str, advice: &'static str) -> Option<Foreign> {
    let what = passed_over(what);
    Some(Foreign {
        length,
        what,
        advice,
    })
}

fn passed_over(what: &str) -> String {
    format!("{what}, which mexbook does not act on")
}

/// For each byte, whether another tool's syntax may start with it. All prose is looked up here.
const OPENS_SYNTAX: [bool; 256] = {
    let (mut table, mut signs) = ([false; 256], br"\{!?:@(%=[^".as_slice());
    while let [sign, rest @ ..] = signs {
        (table[*sign as usize], signs) = (true, rest);
    }
    table
};

impl MarkdownReader<'_, '_> {
    /// Looks at a piece of prose. The parser cuts prose at many signs, so a find may run past it.
    pub fn warn_of_foreign_prose(&mut self, range: Range<usize>) {
        let bytes = self.original().as_bytes()[range.clone()].iter().copied();
        for (offset, byte) in range
            .zip(bytes)
            .filter(|(_, byte)| OPENS_SYNTAX[usize::from(*byte)])
        {
            if offset < self.judged_until {
                continue;
            }
            let (before, rest) = self.original().split_at(offset);
            // An escape, which is how an author settles the matter, is looked for in the file,
            // since that of `\{{#…}}` is gone by now.
            let place = self.text.span(offset..offset);
            let is_escaped = place.source.text[..place.range.start].ends_with('\\');
            let foreign = match byte {
                _ if self.shadow[offset..].starts_with(MASK) => None,
                // The mask of a command may open with punctuation.
                b'\\' if !self.shadow[offset..].starts_with('\\') => None,
                b'@' if is_escaped => bookdown_reference(rest),
                _ if is_escaped => None,
                b'\\' => latex(before, rest),
                b'{' => in_braces(before, rest),
                _ => opening_a_line(before, rest).or_else(|| within_a_line(before, rest)),
            };
            if let Some(foreign) = foreign {
                let (start, end) = (offset - usize::from(is_escaped), offset + foreign.length);
                self.judged_until = end;
                self.warn_once(&foreign.what, &[foreign.advice, ESCAPE], start..end);
            }
        }
    }

    /// `info` follows the backticks of a fence that is shown as a listing.
    pub fn warn_of_foreign_fence(&mut self, info: &str, opening: Range<usize>) {
        let name = word(info.strip_prefix('{').unwrap_or_default());
        let is_engine = [
            "r", "python", "julia", "bash", "sql", "ojs", "stan", "dot", "mermaid",
        ]
        .contains(&name.to_lowercase().as_str());
        let (what, advice) = match name {
            _ if info.starts_with("{=") => ("Pandoc's raw output", "write HTML with no fence"),
            _ if is_engine => ("a chunk of Quarto or R Markdown", USE_CALC),
            "" => return,
            "code-cell" => ("a cell of MyST", USE_CALC),
            _ => ("a directive of MyST", USE_KIND),
        };
        let line = &self.original()[opening.clone()];
        let start = opening.end - line.trim_start_matches(['`', '~', ' ']).len();
        self.warn_of_foreign(what, advice, start..opening.end);
    }

    /// `range` is a span of code with its backticks.
    pub fn warn_of_foreign_code(&mut self, range: Range<usize>) {
        let code = &self.original()[range.clone()];
        if ["`{r} ", "`{python} ", "`{julia} "]
            .iter()
            .any(|it| code.starts_with(it))
        {
            let advice = "mexbook computes only `{calc}`; to show code, use double backticks";
            let inside = range.start + 1..range.end - 1;
            self.warn_of_foreign("a value of Quarto", advice, inside);
        }
    }

    pub fn warn_of_bookdown_label(&mut self, tex: Range<usize>) {
        if let Some(offset) = self.original()[tex.clone()].find(r"(\#eq:") {
            let start = tex.start + offset;
            let end = start + through(&self.original()[start..tex.end], ")");
            self.warn_of_foreign("a label of bookdown", r"write `\label{name}`", start..end);
        }
    }

    pub fn warn_of_foreign(&mut self, what: &str, advice: &str, range: Range<usize>) {
        self.warn_once(&passed_over(what), &[advice], range);
    }

    fn warn_once(&mut self, what: &str, hints: &[&str], range: Range<usize>) {
        let written = nearby(&self.original()[range.clone()]).trim_end();
        let warning = || {
            let message = format!("`{written}` is {what}");
            let add = |warning: Diagnostic, hint: &&str| warning.hint(*hint);
            hints.iter().fold(Diagnostic::warning(message), add)
        };
        self.report_once(what, warning, range.start..range.start + written.len());
    }
}

/// As much of a text's first line as a warning quotes.
fn nearby(text: &str) -> &str {
    first_line(&text[..text.floor_char_boundary(LONGEST_QUOTE)])
}

/// The length up to the end of a closing sign, or else of all that is [`nearby`].
fn through(text: &str, closing: &str) -> usize {
    let text = nearby(text);
    text.find(closing)
        .map_or(text.len(), |it| it + closing.len())
}

/// The name that starts a text, such as `prf:theorem`.
fn word(text: &str) -> &str {
    let text = nearby(text);
    let is_in_name = |letter: char| letter.is_ascii_alphanumeric() || "-_:".contains(letter);
    match text.starts_with(|first: char| first.is_ascii_alphabetic()) {
        true => &text[..text.len() - text.trim_start_matches(is_in_name).len()],
        false => "",
    }
}

fn bookdown_reference(rest: &str) -> Option<Foreign> {
    rest.strip_prefix("@ref(")?;
    found(
        through(rest, ")"),
        "a reference of bookdown",
        "write `[@name]`",
    )
}

/// A command with an argument, or one that stands as a word. `C:\temp` and `\n` are neither.
fn latex(before: &str, rest: &str) -> Option<Foreign> {
    let (command, after) = split_letters(&rest[1..]);
    let advice_for = |name: &str| {
        let mut rows = FOR_LATEX.iter();
        let row = rows.find(|(names, _)| names.split(' ').any(|it| it == name));
        row.map(|(_, advice)| *advice)
    };
    if let ("begin" | "end", Some(inside)) = (command, after.strip_prefix('{')) {
        let name = word(inside);
        let advice = advice_for(name).unwrap_or(
            "put mathematics between `$$` and `$$`; the `\\begin` of a kind such as `theorem` \
             opens a line and its `\\end` ends one; `[environments.NAME]` adds a kind",
        );
        // The commands inside it, up to the next environment, need no warnings of their own.
        let mut commands = rest.match_indices('\\').skip(1).map(|(offset, _)| offset);
        let is_edge = |text: &str| text.starts_with(r"\end{") || text.starts_with(r"\begin{");
        let edge = commands.find(|offset| command == "end" || is_edge(&rest[*offset..]));
        let length = edge.filter(|it| command == "begin" && rest[*it..].starts_with(r"\end{"));
        let what = format!("LaTeX's environment {name}");
        return found(length.unwrap_or(through(rest, "}")), &what, advice);
    }
    let is_in_path = before
        .ends_with(|last: char| last.is_ascii_alphanumeric() || ":.%~".contains(last))
        || after.starts_with('\\') && !word(&after[1..]).is_empty();
    let is_word = command.len() > 2 && command.starts_with(|it: char| it.is_ascii_lowercase());
    let length = match after.trim_start_matches('*').starts_with('{') {
        true if command.len() > 1 => through(rest, "}"),
        false if is_word && !is_in_path => 1 + command.len(),
        _ => return None,
    };
    match advice_for(command) {
        Some(advice) => found(length, &format!("LaTeX's command {command}"), advice),
        None => found(
            length,
            "LaTeX outside a formula",
            "put mathematics between `$` and `$`",
        ),
    }
}

fn in_braces(before: &str, rest: &str) -> Option<Foreign> {
    let name = word(&rest[1..]);
    if !name.is_empty() && rest[1 + name.len()..].starts_with("}`") {
        let advice = "write a reference as `[@name]`, a citation as `[@key]`, a formula as `$x$`";
        let code = name.len() + "{}`".len();
        return found(code + through(&rest[code..], "`"), "a role of MyST", advice);
    }
    if let Some(inside) = nearby(rest).strip_prefix("{{") {
        let inside = inside.trim_start();
        let name = word(inside.strip_prefix('#').unwrap_or_default());
        // An include that is still here has failed, and said why.
        if !["", "include", "rustdoc_include", "playground"].contains(&name) {
            let advice = "no preprocessor is started; `{{#include file}}` and `{{#title}}` work";
            return found(
                through(rest, "}}"),
                "a directive of an mdBook preprocessor",
                advice,
            );
        }
        inside.strip_prefix(['<', '%'])?;
        let advice = "write `{{#include file}}` for an include, and HTML for anything else";
        return found(through(rest, "}}"), "a shortcode of Quarto or Hugo", advice);
    }
    if rest.starts_with("{% ") && !word(&rest[3..]).is_empty() {
        return found(through(rest, "%}"), "a tag of Jekyll or GitBook", USE_KIND);
    }
    before.strip_suffix([']', ')'])?;
    let attributes = Attributes::starting(rest, 0)?;
    let advice = "write a `<span>` for words, and give a labelled image a paragraph of its own";
    found(
        attributes.range.end,
        "a list of Pandoc's attributes",
        advice,
    )
}

fn opening_a_line(before: &str, rest: &str) -> Option<Foreign> {
    let margin = before.trim_end_matches([' ', '\t', '>']);
    if !margin.is_empty() && !margin.ends_with('\n') {
        return None;
    }
    let line = nearby(rest).trim_end();
    let mut marks = ["!!! ", "??? ", "???+ "].into_iter();
    if let Some(after) = marks.find_map(|mark| line.strip_prefix(mark)) {
        word(after).strip_prefix(|first: char| first.is_ascii_lowercase())?;
        found(line.len(), "an admonition of MkDocs", USE_KIND)
    } else if line.starts_with(":::") {
        match line.trim_start_matches([':', ' ']) {
            "" => found(line.len(), "a closing line with no opening", USE_KIND),
            after if after.starts_with('{') && !word(&after[1..]).is_empty() => {
                found(line.len(), "a directive of MyST", USE_KIND)
            }
            _ => found(
                line.len(),
                "an opening line with no kind that can be read",
                USE_KIND,
            ),
        }
    } else if line.starts_with("@[") && line.contains("](") {
        found(
            line.len(),
            "an embed of Zenn",
            "write a link, or the HTML that embeds it",
        )
    } else if line.starts_with('(') && line.ends_with(")=") && !line.contains(' ') {
        word(&line[1..]).get(2..)?;
        found(
            line.len(),
            "a target of MyST",
            "end the heading with `{#name}`",
        )
    } else {
        None
    }
}

fn within_a_line(before: &str, rest: &str) -> Option<Foreign> {
    let line = nearby(rest);
    if line.starts_with("![[") {
        let advice = "write `{{#include file.md}}`; only an image can be embedded by its name";
        return found(through(rest, "]]"), "an embed of Obsidian", advice);
    }
    let starts_word = before.chars().next_back().is_none_or(char::is_whitespace);
    if let Some(after) = line.strip_prefix("[^") {
        // Standing alone, or with a hyphen, it is more likely a regular expression.
        let (name, _) = after.split_once(']')?;
        let is_name = !name.is_empty() && name.chars().all(char::is_alphanumeric);
        return (is_name && !starts_word).then(|| Foreign {
            length: name.len() + "[^]".len(),
            what: "the mark of a footnote that is never written".to_owned(),
            advice: "write the note as `[^name]: words`, in this file",
        });
    }
    if !starts_word && !before.ends_with(is_cjk) {
        return None;
    }
    let inside = |sign: &str| {
        let after = rest[..rest.floor_char_boundary(LONGEST_SEARCH)].strip_prefix(sign)?;
        let (words, _) = after.split_once(sign)?;
        Some(words).filter(|words| !words.contains('\n'))
    };
    if let Some(after) = line.strip_prefix("%%") {
        let is_comment = after.trim().is_empty() || inside("%%").is_some() || word(after).len() > 1;
        let length = 2 + inside("%%").map_or(after.len(), |words| words.len() + 2);
        found(length, "a comment of Obsidian", "write `<!-- words -->`").filter(|_| is_comment)
    } else if let Some(words) = inside("==") {
        let is_marked = !words.is_empty() && words.trim_matches([' ', '=']) == words;
        let advice = "write `<mark>words</mark>`";
        found(words.len() + 4, "a highlight of Obsidian", advice).filter(|_| is_marked)
    } else if let Some(name) = line.trim_end().strip_prefix('^') {
        let is_name = name.len() >= 6
            && name
                .chars()
                .all(|it| it.is_ascii_alphanumeric() || it == '-');
        let advice = "link to a heading, or to an environment's `{#name}`";
        found(name.len() + 1, "a block's name in Obsidian", advice).filter(|_| is_name)
    } else {
        let (size, _) = line.strip_prefix('=')?.split_once(')')?;
        let (width, height) = size.split_once('x')?;
        let is_size = width.parse::<u32>().is_ok() && height.bytes().all(|it| it.is_ascii_digit());
        let start = before.floor_char_boundary(before.len().saturating_sub(LONGEST_SEARCH));
        let (_, address) = before[start..].trim_end().rsplit_once("](")?;
        let advice = "write `![words](file){width=250}`";
        found(size.len() + 1, "an image's size as Zenn writes it", advice)
            .filter(|_| is_size && !address.contains([' ', ')']))
    }
}
