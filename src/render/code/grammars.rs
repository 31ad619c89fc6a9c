//! Marks the code of other languages with syntect's grammars. Start at [`marks`].

use std::sync::LazyLock;

use syntect::parsing::{ParseState, Scope, ScopeStack, SyntaxReference, SyntaxSet};

use super::Marks;

/// The rest of a fence past this many bytes stays plain.
const LONGEST_FENCE: usize = 100_000;

/// A longer line stays plain: the time of some grammars grows with the square of its length.
const LONGEST_LINE: usize = 1000;

/// The class for each kind of scope. The first that fits wins.
const CLASSES: [(&str, &str); 19] = [
    ("comment", "comment"),
    ("string", "string"),
    ("constant", "constant"),
    ("keyword.operator", "operator"),
    ("keyword", "keyword"),
    ("storage", "keyword"),
    ("variable.language", "keyword"),
    ("variable.function", "function"),
    ("entity.name.tag", "keyword"),
    ("entity.name.function", "function"),
    ("entity.name", "type"),
    ("entity.other", "type"),
    ("support.function", "function"),
    ("support.macro", "function"),
    ("support", "type"),
    ("markup.heading", "keyword"),
    ("markup.raw", "string"),
    ("markup.inserted", "inserted"),
    ("markup.deleted", "deleted"),
];

static GRAMMARS: LazyLock<SyntaxSet> = LazyLock::new(two_face::syntax::extra_newlines);

/// What a grammar carries from one line to the next.
struct GrammarState {
    parser: ParseState,
    scopes: ScopeStack,
}

/// The marks of code in a language, which is named in lower case. An unknown one has none.
pub(super) fn marks(language: &str, code: &str) -> Marks {
    let mut marks = Marks::new();
    let Some(grammar) = grammar(language) else {
        return marks;
    };
    let mut state = GrammarState {
        parser: ParseState::new(grammar),
        scopes: ScopeStack::new(),
    };
    let mut start = 0;
    for text in code.split_inclusive('\n') {
        if start > LONGEST_FENCE {
            break;
        }
        if text.len() <= LONGEST_LINE {
            let in_line = line_marks(&mut state, text).into_iter();
            marks.extend(
                in_line.map(|(range, class)| (start + range.start..start + range.end, class)),
            );
        }
        start += text.len();
    }
    marks
}

fn grammar(language: &str) -> Option<&'static SyntaxReference> {
    let name = match language {
        "" | "text" | "txt" | "plain" | "plaintext" | "console" => return None,
        "sage" | "python3" => "python",
        "shell" => "bash",
        "golang" => "go",
        "csharp" => "cs",
        "jsonc" => "json",
        other => other,
    };
    GRAMMARS.find_syntax_by_token(name)
}

/// The marks of one line, with ranges that count from its start.
fn line_marks(state: &mut GrammarState, line: &str) -> Marks {
    // Grammars expect every line to end in a newline, even the last.
    let text = format!("{}\n", line.trim_end_matches('\n'));
    let mut marks = Marks::new();
    // A line on which the grammar fails keeps the colour that it starts in.
    let changes = state
        .parser
        .parse_line(&text, &GRAMMARS)
        .unwrap_or_default();
    let length = text.len() - "\n".len();
    let mut start = 0;
    let mut mark_up_to = |end: usize, scopes: &ScopeStack| {
        let range = start..end.clamp(start, length);
        start = range.end;
        if range.is_empty() {
            return;
        }
        match (marks.last_mut(), class(scopes)) {
            (Some((last, same)), Some(class)) if last.end == range.start && *same == class => {
                last.end = range.end;
            }
            (_, class) => marks.extend(class.map(|class| (range, class))),
        }
    };
    for (offset, change) in &changes {
        mark_up_to(*offset, &state.scopes);
        _ = state.scopes.apply(change);
    }
    mark_up_to(length, &state.scopes);
    marks
}

/// The class of the innermost scope that has one.
fn class(scopes: &ScopeStack) -> Option<&'static str> {
    static KINDS: LazyLock<Vec<(Scope, &str)>> = LazyLock::new(|| {
        let parse = |(name, class): (&str, _)| Some((Scope::new(name).ok()?, class));
        CLASSES.into_iter().filter_map(parse).collect()
    });
    scopes.as_slice().iter().rev().find_map(|scope| {
        let mut kinds = KINDS.iter();
        kinds.find_map(|(kind, class)| kind.is_prefix_of(*scope).then_some(*class))
    })
}
