//! Runs katex-rs, and asks it which commands it knows. Start at [`typeset`].

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, LazyLock};

use katex::dom_tree::DomSpan;
use katex::macros::MacroContextInterface;
use katex::macros::builtins::BUILTIN_MACROS;
use katex::parser::Parser;
use katex::parser::parse_node::{NodeType, ParseNode, ParseNodeTag};
use katex::symbols::{Group, Mode};
use katex::types::{SourceLocation, TokenText};
use katex::{KatexContext, ParseError, Settings, TrustSetting};

use super::limits::{MOST_TOKENS, nesting};
use super::token::{Token, TokenKind};
use super::{Macros, MathStyle, TexError, errors, extensions, repairs};
use crate::diagnostic::Diagnostic;

/// katex-rs gives the offset of an error without saying in which text, and that may be the body
/// of one of its own macros. Those are all shorter than this, so our places are moved past it.
const OWN_PLACES: usize = 1 << 16;

/// The largest rule or space, in ems.
const LARGEST_SIZE: f64 = 500.0;

/// Enough stack for one level of nesting in an unoptimised build.
const STACK_PER_LEVEL: usize = 192 << 10;

/// What to make of a formula that has been laid out.
pub(super) type Finish<T> = fn(DomSpan, MathStyle) -> Result<T, ParseError>;

pub(super) static CONTEXT: LazyLock<KatexContext> = LazyLock::new(|| {
    let mut context = KatexContext::default();
    extensions::define(&mut context);
    repairs::install(&mut context);
    context
});

/// Lays out tokens that hold no macro or value, and hands the result to `finish`. `tex` is how the
/// author wrote them, if one did, and `macros` are those that a misspelt command may have meant.
pub(super) fn typeset<T>(
    tokens: &[Token],
    layout: MathStyle,
    tex: &str,
    macros: &Macros,
    finish: Finish<T>,
) -> Result<T, TexError> {
    let stack = (nesting(tokens)? + 2) * STACK_PER_LEVEL;
    let settings = Settings::builder()
        .display_mode(layout == MathStyle::Display)
        .trust(TrustSetting::Bool(true))
        .max_size(LARGEST_SIZE)
        // A space such as `\,` takes several expansions.
        .max_expand(20 * MOST_TOKENS)
        .build();
    let draw = || finish(build(tokens, tex, &settings)?, layout);
    match stacker::maybe_grow(stack, stack, || catch_unwind(AssertUnwindSafe(draw))) {
        Ok(Ok(finished)) => Ok(finished),
        Ok(Err(error)) => {
            let start = error
                .position()
                .and_then(|start| start.checked_sub(OWN_PLACES));
            let place = start.map(|start| start..start + error.length().unwrap_or(0));
            Err(errors::explained(&error.kind, place, tokens, macros))
        }
        Err(_) => Err(Diagnostic::error("katex-rs failed on this formula")
            .hint("this is a fault in that library; try another spelling")),
    }
}

fn build(tokens: &[Token], tex: &str, settings: &Settings) -> Result<DomSpan, ParseError> {
    let mut parser = Parser::new("", settings, &CONTEXT);
    parser.gullet.push_tokens(for_parser(tokens));
    let mut tree = parser.parse()?;
    // `\tag` leaves its argument in this macro.
    if parser.gullet.macros().has(r"\df@tag") {
        let tag = parser.subparse(vec![katex::types::Token::new(r"\df@tag", None)])?;
        tree = vec![ParseNode::Tag(ParseNodeTag {
            mode: Mode::Text,
            loc: None,
            body: tree,
            tag,
        })];
    }
    katex::build_tree::build_tree(&CONTEXT, &tree, tex, settings)
}

/// The tokens as the parser's stack holds them: the last comes first.
fn for_parser(tokens: &[Token]) -> Vec<katex::types::Token> {
    let input: Arc<str> = Arc::from("");
    let mut stack = Vec::with_capacity(tokens.len());
    for token in tokens {
        let (start, end) = (OWN_PLACES + token.place.start, OWN_PLACES + token.place.end);
        let placed = |text: TokenText| {
            let location = SourceLocation::new(Arc::clone(&input), start, end);
            katex::types::Token::new(text, Some(location))
        };
        match &token.kind {
            TokenKind::Literal(text) => stack.extend(extensions::literal(text).map(placed)),
            _ => stack.push(placed(token.text.clone())),
        }
    }
    stack.reverse();
    stack
}

/// Whether a command is built in.
pub(super) fn knows(name: &str) -> bool {
    BUILTIN_MACROS.contains_key(name)
        || CONTEXT.functions.contains_key(name)
        || CONTEXT.symbols.contains(Mode::Math, name)
        || CONTEXT.symbols.contains(Mode::Text, name)
}

/// The commands that an editor may offer, with their backslashes.
pub(crate) fn command_names(macros: &Macros) -> Vec<&str> {
    // katex-rs does not list its symbols, so these are the ones that are most used.
    const SYMBOLS: &str = r"\alpha \beta \gamma \delta \epsilon \varepsilon \zeta \eta \theta \iota
        \kappa \lambda \mu \nu \xi \pi \rho \sigma \tau \upsilon \phi \varphi \chi \psi \omega \Gamma
        \Delta \Theta \Lambda \Xi \Pi \Sigma \Phi \Psi \Omega \oplus \otimes \times \cdot \circ \pm \cup
        \cap \setminus \subset \subseteq \in \le \ge \equiv \approx \cong \sim \mid \to \mapsto \infty
        \forall \exists \emptyset \partial \ldots \langle \rangle \lfloor \rfloor \lceil \rceil";
    let functions = CONTEXT.functions.keys().map(String::as_str);
    let names = (macros.names().chain(functions))
        .chain(BUILTIN_MACROS.keys().copied())
        .chain(SYMBOLS.split_whitespace())
        .chain([
            r"\calc", r"\label", r"\ref", r"\eqref", r"\cref", r"\cite", r"\index",
        ]);
    let is_word = |name: &str| name.len() > 1 && name.bytes().all(|it| it.is_ascii_alphabetic());
    let mut names = Vec::from_iter(names.filter(|it| it.strip_prefix('\\').is_some_and(is_word)));
    names.sort_unstable();
    names.dedup();
    names
}

/// How many arguments a built-in command takes, each a token or a group.
pub(super) fn arity(name: &str) -> usize {
    if matches!(name, r"\operatorname" | r"\tag" | r"\hspace") {
        return 1;
    }
    if let Some(body) = BUILTIN_MACROS.get(name).and_then(|body| body.as_str()) {
        let is_used = |parameter: &&&str| body.contains(**parameter);
        return ["#1", "#2", "#3"].iter().take_while(is_used).count();
    }
    match CONTEXT.functions.get(name) {
        Some(function) if !function.primitive => function.num_args,
        _ => 0,
    }
}

/// Whether a built-in command makes an accent, an operator and so on.
pub(super) fn function_kind(name: &str) -> Option<NodeType> {
    CONTEXT.functions.get(name)?.node_type
}

/// Whether a symbol is a relation, an opening bracket and so on.
pub(super) fn symbol_group(name: &str) -> Option<Group> {
    CONTEXT.symbols.get_math(name).map(|symbol| symbol.group)
}
