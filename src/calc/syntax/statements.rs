//! Parses statements and their indentation. Start at [`Parser::program`].

use std::mem::replace;

use super::derivations::is_derivation;
use super::parser::{Parser, misspelt_keyword};
use super::targets::{heading, target};
use super::token::TokenKind;
use super::tree::{Body, Expr, ExprKind, Function, Name, Statement, StatementKind, Target};
use super::{Bytes, Parsed, habits, refuse};
use crate::calc::Operator;

/// They open a statement, and are ordinary names everywhere else.
pub(super) const STATEMENT_WORDS: [&str; 5] = ["show", "explain", "check", "refute", "use"];

impl Parser<'_> {
    pub fn program(&mut self) -> Parsed<Vec<Statement>> {
        let statements = self.lines(self.next_indent().unwrap_or(0))?;
        match self.next_indent() {
            Some(_) => self.misaligned(),
            None => Ok(statements),
        }
    }

    /// The indentation of the line that starts here, if one does.
    pub(super) fn next_indent(&self) -> Option<usize> {
        match (&self.peek().kind, &self.ahead(1).kind) {
            (_, TokenKind::End) => None,
            (TokenKind::NewLine(indent), _) => Some(*indent),
            _ => None,
        }
    }

    fn misaligned<T>(&self) -> Parsed<T> {
        let hint = "line it up with the statements that it belongs with; only a line ending in `:` starts a deeper block";
        refuse(
            self.ahead(1).span.clone(),
            "this line's indentation matches no block",
            hint,
        )
    }

    fn lines(&mut self, indent: usize) -> Parsed<Vec<Statement>> {
        let mut statements = Vec::new();
        while let Some(found) = self.next_indent().filter(|found| *found >= indent) {
            if found > indent {
                return self.misaligned();
            }
            self.advance();
            let start = self.start();
            match self.compound(indent)? {
                Some(kind) => statements.push(self.statement(kind, start)),
                None => statements.extend(self.simple_line()?),
            }
        }
        Ok(statements)
    }

    fn statement(&self, kind: StatementKind, start: usize) -> Statement {
        let span = self.since(start);
        Statement {
            kind,
            span,
            steps: 0,
            uses: None,
        }
    }

    /// The `:` and the block after it, for a statement at `indent`.
    fn block(&mut self, indent: usize) -> Parsed<Vec<Statement>> {
        let colon = self.peek().span.clone();
        self.expect(":")?;
        self.nested(|parser| match parser.next_indent() {
            Some(inner) if inner > indent => parser.lines(inner),
            _ if parser.peek().ends_statement() => refuse(
                colon,
                "nothing is indented under this `:`",
                "indent the lines that belong to it",
            ),
            _ => parser.simple_line(),
        })
    }

    fn loop_block(&mut self, indent: usize) -> Parsed<Vec<Statement>> {
        let outer = replace(&mut self.is_in_loop, true);
        let block = self.block(indent);
        self.is_in_loop = outer;
        block
    }

    fn compound(&mut self, indent: usize) -> Parsed<Option<StatementKind>> {
        Ok(Some(if self.eat("if") {
            self.branches(indent)?
        } else if self.eat("for") {
            StatementKind::For(
                self.loop_target()?,
                self.expressions()?,
                self.loop_block(indent)?,
            )
        } else if self.eat("while") {
            StatementKind::While(self.expression()?, self.loop_block(indent)?)
        } else if self.eat("def") {
            self.definition(indent)?
        } else if is_derivation((0..).map(|distance| self.ahead(distance))) {
            self.derivation(indent)?
        } else {
            return Ok(None);
        }))
    }

    fn branches(&mut self, indent: usize) -> Parsed<StatementKind> {
        let mut branches = vec![(self.expression()?, self.block(indent)?)];
        while self.eat_on_next_line("elif", indent) {
            branches.push((self.expression()?, self.block(indent)?));
        }
        if !self.eat_on_next_line("else", indent) {
            return Ok(StatementKind::If(branches, Vec::new()));
        }
        if self.peek().is("if") {
            return self.refuse_next("`else` takes no condition", "write `elif`");
        }
        Ok(StatementKind::If(branches, self.block(indent)?))
    }

    fn eat_on_next_line(&mut self, word: &str, indent: usize) -> bool {
        let found = self.next_indent() == Some(indent) && self.ahead(1).is(word);
        if found {
            self.position += 2;
        }
        found
    }

    fn definition(&mut self, indent: usize) -> Parsed<StatementKind> {
        let Some(name) = self.peek().name().cloned() else {
            return self.unexpected("the function's name");
        };
        self.advance();
        self.expect("(")?;
        let parameters = self.parameters(")")?;
        let outer = (
            replace(&mut self.is_in_loop, false),
            replace(&mut self.is_in_function, true),
        );
        let body = Body::Block(self.block(indent)?);
        (self.is_in_loop, self.is_in_function) = outer;
        let function = Function::new(Some(name.clone()), parameters, body);
        Ok(StatementKind::Define(Name::new(name), function))
    }

    /// Statements without blocks, to the end of the line.
    fn simple_line(&mut self) -> Parsed<Vec<Statement>> {
        let mut statements = Vec::new();
        loop {
            let first = self.peek().clone();
            let parsed = self.simple();
            // `whille x < 3:` fails some way after the word that is to blame.
            if let (Err(_), Some(word)) = (&parsed, first.name())
                && self.stopped_after_word(first.span.end)
                && let Some(hint) = hint_for_opening_word(word)
            {
                return refuse(
                    first.span.clone(),
                    format!("no statement starts with `{word}`"),
                    hint,
                );
            }
            statements.push(parsed?);
            while self.eat(";") {}
            if self.peek().ends_statement() {
                return Ok(statements);
            }
        }
    }

    /// Whether parsing stopped right after the first word, or at the `:` of a would-be block.
    fn stopped_after_word(&self, word_end: usize) -> bool {
        self.since(word_end).is_empty() || self.peek().is(":")
    }

    fn simple(&mut self) -> Parsed<Statement> {
        let token = self.peek().clone();
        let kind = match &token.kind {
            TokenKind::Fixed(word @ ("break" | "continue" | "return")) => self.jump(word)?,
            TokenKind::Fixed(word @ ("else" | "elif")) => {
                return self.refuse_next(
                    &format!("this `{word}` follows no `if`"),
                    "line it up with its `if`",
                );
            }
            TokenKind::Name(word) if &**word == "pass" && self.ahead(1).ends_statement() => {
                self.advance();
                StatementKind::Pass
            }
            TokenKind::Name(word) if &**word == "notation" && self.ahead(1).name().is_some() => {
                self.top_level_word(word, self.depth > 0)?;
                StatementKind::Notation(self.notation_rule()?)
            }
            TokenKind::Name(word) if STATEMENT_WORDS.contains(&&**word) => {
                self.word_or_name(word)?
            }
            _ => self.assignment()?,
        };
        self.ended(kind, token.span.start)
    }

    fn ended(&self, kind: StatementKind, start: usize) -> Parsed<Statement> {
        if !self.peek().ends_statement() {
            return self.unexpected("the end of the line");
        }
        if let StatementKind::Expr(expr) = &kind
            && self.is_in_function
            && !matches!(expr.kind, ExprKind::Literal(_))
        {
            let hint = "put `return` before it, or give it a name; a function shows nothing";
            return refuse(expr.span.clone(), "this value is never used", hint);
        }
        Ok(self.statement(kind, start))
    }

    fn jump(&mut self, word: &str) -> Parsed<StatementKind> {
        let span = self.advance().span;
        match word {
            "return" if !self.is_in_function => refuse(
                span,
                "`return` is outside a function",
                "an expression on a line of its own is shown",
            ),
            "return" if self.peek().ends_statement() => refuse(
                span,
                "`return` needs a value",
                "every function gives one, such as `return false`",
            ),
            "return" => Ok(StatementKind::Return(self.expressions()?)),
            _ if !self.is_in_loop => refuse(
                span,
                format!("`{word}` is outside a loop"),
                "indent it under a `for` or a `while`",
            ),
            "break" => Ok(StatementKind::Break),
            _ => Ok(StatementKind::Continue),
        }
    }

    /// Tells `show -x` and `show [1]` from `show - x` and `show[1]` by their spaces.
    fn word_or_name(&mut self, word: &str) -> Parsed<StatementKind> {
        let (this, next) = (self.peek().span.clone(), self.ahead(1));
        let touches = this.end == next.span.start;
        let is_sign = next.is("-") || next.is("+");
        let is_subtraction = is_sign && (touches || next.span.end < self.ahead(2).span.start);
        if !next.starts_expression() || is_subtraction || (touches && next.is("[")) {
            return self.assignment();
        }
        if !(touches && next.is("(")) {
            return self.word_statement(word);
        }
        let position = self.position;
        let as_name = self
            .assignment()
            .and_then(|kind| self.ended(kind, this.start));
        let after_name = replace(&mut self.position, position);
        let as_word = self
            .word_statement(word)
            .and_then(|kind| self.ended(kind, this.start));
        match (as_name, as_word) {
            (Ok(call), Ok(statement)) => Ok(StatementKind::IfBound(
                Name::new(word.into()),
                Box::new([call, statement]),
            )),
            (Ok(call), Err(_)) => {
                self.position = after_name;
                Ok(call.kind)
            }
            (Err(_), statement) => Ok(statement?.kind),
        }
    }

    /// Reads the word that opens a statement which may not stand everywhere.
    pub(super) fn top_level_word(&mut self, word: &str, is_misplaced: bool) -> Parsed<Bytes> {
        let span = self.advance().span;
        if is_misplaced {
            let hint = "move it to the top level of the block";
            return refuse(
                span,
                format!("`{word}` cannot stand inside this block"),
                hint,
            );
        }
        Ok(span)
    }

    fn word_statement(&mut self, word: &str) -> Parsed<StatementKind> {
        let is_misplaced = self.is_in_function || (word == "use" && self.depth > 0);
        let span = self.top_level_word(word, is_misplaced)?;
        match word {
            "show" => self.expressions().map(StatementKind::Show),
            "explain" => self.expression().map(StatementKind::Explain),
            "use" => match self.advance().kind {
                TokenKind::String(path) => Ok(StatementKind::Use(path)),
                _ => refuse(
                    span,
                    "`use` takes a path in quotes",
                    "write `use \"shared.calc\"`",
                ),
            },
            _ => {
                let claim = self.expression()?;
                let claim = self.comprehension(claim)?;
                Ok(if word == "check" {
                    StatementKind::Check(claim)
                } else {
                    StatementKind::Refute(claim)
                })
            }
        }
    }

    fn assignment(&mut self) -> Parsed<StatementKind> {
        let mut expr = self.expressions()?;
        if let TokenKind::Fixed(sign) = self.peek().kind
            && let Some(operator) = sign.strip_suffix('=').and_then(Operator::spelt)
        {
            self.advance();
            return match target(expr)? {
                Target::Unpack(_, span) => refuse(
                    span,
                    format!("`{sign}` changes one thing at a time"),
                    "give each its own line",
                ),
                single => Ok(StatementKind::Update(single, operator, self.expressions()?)),
            };
        }
        if matches!(expr.kind, ExprKind::Call(..)) && self.eat("=") {
            return self.short_definition(expr);
        }
        let mut targets = Vec::new();
        while self.eat("=") {
            targets.push(target(expr)?);
            expr = self.expressions()?;
        }
        if targets.is_empty() {
            return Ok(StatementKind::Expr(expr));
        }
        Ok(StatementKind::Assign(targets, expr))
    }

    fn short_definition(&mut self, call: Expr) -> Parsed<StatementKind> {
        let (name, parameters) = heading(call)?;
        let body = Body::Expr(self.expressions()?);
        let function = Function::new(Some(name.text.clone()), parameters, body);
        Ok(StatementKind::Define(name, function))
    }
}

fn hint_for_opening_word(word: &str) -> Option<String> {
    if STATEMENT_WORDS.contains(&word) {
        return None;
    }
    let suggestion = || misspelt_keyword(word).map(|keyword| format!("did you mean `{keyword}`?"));
    habits::hint_for_statement(word)
        .map(str::to_owned)
        .or_else(suggestion)
}
