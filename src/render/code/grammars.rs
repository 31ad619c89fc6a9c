//! Marks the code of other languages with syntect's grammars. Start at [`marks`].
//!
//! A grammar reads only some 250 KB a second, so each line is parsed once for each state that it
//! is met in, and lines that differ only in their numbers count as one.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, LazyLock, PoisonError, RwLock};

use rustc_hash::FxHashMap;
use syntect::parsing::{ParseState, Scope, ScopeStack, SyntaxReference, SyntaxSet};

use super::Marks;

/// The rest of a fence past this many bytes stays plain.
const LONGEST_FENCE: usize = 100_000;

/// A longer line stays plain: the time of some grammars grows with the square of its length.
const LONGEST_LINE: usize = 1000;

/// The memo starts afresh at this many lines, so that a long-running server does not grow.
const MOST_REMEMBERED: usize = 50_000;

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

static MEMO: LazyLock<RwLock<Memo>> = LazyLock::new(RwLock::default);

type Memo = FxHashMap<(Arc<State>, String), Arc<Line>>;

/// All that a grammar knows at the start of a line.
#[derive(Clone, PartialEq, Eq)]
struct State {
    parser: ParseState,
    scopes: ScopeStack,
}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.scopes.as_slice().hash(hasher);
    }
}

/// A parsed line.
struct Line {
    marks: Marks,
    next: Arc<State>,
}

/// The marks of code in a language, which is named in lower case. An unknown one has none.
pub(super) fn marks(language: &str, code: &str) -> Marks {
    let mut marks = Marks::new();
    let Some(grammar) = grammar(language) else {
        return marks;
    };
    let mut state = Arc::new(State {
        parser: ParseState::new(grammar),
        scopes: ScopeStack::new(),
    });
    let mut start = 0;
    for text in code.split_inclusive('\n') {
        if start > LONGEST_FENCE {
            break;
        }
        if text.len() <= LONGEST_LINE {
            let line = remembered(state, text);
            let in_fence = line.marks.iter().cloned();
            marks.extend(
                in_fence.map(|(range, class)| (start + range.start..start + range.end, class)),
            );
            state = Arc::clone(&line.next);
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

fn remembered(state: Arc<State>, text: &str) -> Arc<Line> {
    let key = (state, with_plain_numbers(text));
    if let Some(line) = MEMO
        .read()
        .unwrap_or_else(PoisonError::into_inner)
        .get(&key)
    {
        return Arc::clone(line);
    }
    // It is the key that is parsed, so the result is the same whichever line came first.
    let line = Arc::new(parse(&key.0, &key.1));
    let mut memo = MEMO.write().unwrap_or_else(PoisonError::into_inner);
    if memo.len() >= MOST_REMEMBERED {
        memo.clear();
    }
    memo.insert(key, Arc::clone(&line));
    line
}

/// The line with each decimal number spelt in ones, and ending in the newline that grammars expect.
/// Digits in a word (`u64`), or after a leading zero (`0755`), may matter, so they stay.
fn with_plain_numbers(text: &str) -> String {
    let is_in_word = |character: char| character.is_alphanumeric() || character == '_';
    let mut plain = String::with_capacity(text.len() + 1);
    for piece in text
        .trim_end_matches('\n')
        .split_inclusive(|character| !is_in_word(character))
    {
        let word = piece.trim_end_matches(|character| !is_in_word(character));
        if word.bytes().all(|byte| byte.is_ascii_digit()) && !word.starts_with('0') {
            plain.extend(std::iter::repeat_n('1', word.len()));
            plain.push_str(&piece[word.len()..]);
        } else {
            plain.push_str(piece);
        }
    }
    plain + "\n"
}

fn parse(state: &State, text: &str) -> Line {
    let mut next = state.clone();
    let mut marks = Marks::new();
    // A line on which the grammar fails keeps the colour that it starts in.
    let changes = next.parser.parse_line(text, &GRAMMARS).unwrap_or_default();
    let length = text.len() - "\n".len();
    let mut start = 0;
    let mut mark_up_to = |end: usize, scopes: &ScopeStack| {
        let range = start..end.clamp(start, length);
        start = range.end;
        match (
            marks.last_mut(),
            class(scopes).filter(|_| !range.is_empty()),
        ) {
            (Some((last, same)), Some(class)) if last.end == range.start && *same == class => {
                last.end = range.end;
            }
            (_, class) => marks.extend(class.map(|class| (range, class))),
        }
    };
    for (offset, change) in &changes {
        mark_up_to(*offset, &next.scopes);
        _ = next.scopes.apply(change);
    }
    mark_up_to(length, &next.scopes);
    let next = Arc::new(next);
    Line { marks, next }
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
