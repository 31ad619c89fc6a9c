//! Expands the book's macros, so that katex-rs sees only what is built in. Start at [`expand`].
//!
//! katex-rs has an expander, but it forgets `\newcommand` after each formula, drops the errors of
//! a definition, and lets a macro that doubles its argument fill the memory. Expanding first also
//! shows the limits, and the brackets round a value, the formula as it will be typeset.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::input::Input;
use super::limits::{MOST_STEPS, check_depth, too_long};
use super::macros::{Macro, Macros, Parameter, parameter_number};
use super::token::{Token, TokenKind, built_in, spelling};
use super::{TexError, arrays, define, engine, options};

/// The tokens with every macro expanded, and in the forms that katex-rs reads. Definitions among
/// them go into `macros`.
pub(super) fn expand(tokens: Vec<Token>, macros: &mut Macros) -> Result<Vec<Token>, TexError> {
    expand_counting(tokens, macros, &mut 0)
}

/// Like [`expand`], and adds the tokens that macros made to `steps`, even if it fails.
pub(super) fn expand_counting(
    tokens: Vec<Token>,
    macros: &mut Macros,
    steps: &mut usize,
) -> Result<Vec<Token>, TexError> {
    let expanded = Expander::new(tokens, macros, steps, 0).run()?;
    arrays::simplified(options::without_options(expanded, macros)?)
}

struct Expander<'a> {
    input: Input,
    output: Vec<Token>,
    macros: &'a mut Macros,
    /// How many tokens macros have made so far.
    steps: &'a mut usize,
    /// How many `\edef`s are being read.
    depth: usize,
    group: OpenGroup,
    outer_groups: Vec<OpenGroup>,
}

/// What is known between a `{` and its `}`.
#[derive(Default)]
struct OpenGroup {
    /// How many arguments the last built-in command still awaits.
    awaited: usize,
    /// Whether that command's `[…]` is being read.
    is_in_option: bool,
    /// The meanings that come back at the `}`.
    shadowed: FxHashMap<String, Option<Arc<Macro>>>,
}

impl<'a> Expander<'a> {
    fn new(tokens: Vec<Token>, macros: &'a mut Macros, steps: &'a mut usize, depth: usize) -> Self {
        Self {
            output: Vec::with_capacity(tokens.len()),
            input: Input::new(tokens),
            macros,
            steps,
            depth,
            group: OpenGroup::default(),
            outer_groups: Vec::new(),
        }
    }

    fn run(mut self) -> Result<Vec<Token>, TexError> {
        while let Some(token) = self.input.next() {
            if !self.call(&token)? && !self.define(&token, false)? {
                self.obey(token)?;
            }
        }
        Ok(self.output)
    }

    /// Puts the expansion of `token` in front of the input, if it is a macro.
    fn call(&mut self, token: &Token) -> Result<bool, TexError> {
        let (TokenKind::Written, Some(definition)) = (&token.kind, self.macros.get(token.text()))
        else {
            return Ok(false);
        };
        self.substitute(&definition.clone(), token)?;
        Ok(true)
    }

    fn substitute(&mut self, definition: &Macro, call: &Token) -> Result<(), TexError> {
        let arguments = self.arguments(definition, call)?;
        let mut expansion = Vec::new();
        let mut body = definition.body.iter().peekable();
        while let Some(token) = body.next() {
            if token.is("#") {
                let number = body.peek().copied().and_then(parameter_number);
                if let Some(argument) = number.and_then(|number| arguments.get(number - 1)) {
                    body.next();
                    self.spend(argument.len(), call)?;
                    expansion.extend_from_slice(argument);
                    continue;
                }
                body.next_if(|second| second.is("#"));
            }
            expansion.push(token.moved_to(&call.place));
        }
        self.spend(1 + definition.body.len(), call)?;
        // The `\half` of `\sqrt\half` is one argument, however many tokens it stands for.
        if self.group.awaited > 0 && !self.group.is_in_option && expansion.len() > 1 {
            expansion = call.grouped(expansion);
        }
        self.input.put_back(expansion);
        Ok(())
    }

    fn arguments(&mut self, definition: &Macro, call: &Token) -> Result<Vec<Vec<Token>>, TexError> {
        for expected in &definition.opening {
            if self.input.next_if(|it| it.is(expected.text())).is_none() {
                let (name, opening) = (call.text(), spelling(&definition.opening));
                return Err(call.error(format!("`{name}` must be followed by `{opening}`")));
            }
        }
        let read = |parameter: &Parameter| match parameter {
            Parameter::Plain => self.input.argument(call),
            Parameter::Optional(default) => {
                let default = || {
                    default
                        .iter()
                        .map(|token| token.moved_to(&call.place))
                        .collect()
                };
                Ok(self.input.option(call)?.unwrap_or_else(default))
            }
            Parameter::Until(delimiter) => {
                let delimiter: Vec<_> = delimiter.iter().map(Token::text).collect();
                self.input.delimited(&delimiter, call)
            }
        };
        definition.parameters.iter().map(read).collect()
    }

    /// Makes the definition that `command` opens, if it opens one.
    fn define(&mut self, command: &Token, is_global: bool) -> Result<bool, TexError> {
        let definitions = if command.is(r"\edef") || command.is(r"\xdef") {
            let (name, mut definition) = define::primitive(command, &mut self.input)?;
            check_depth(self.depth + 1, command)?;
            let inner = Expander::new(definition.body, self.macros, self.steps, self.depth + 1);
            definition.body = inner.run()?;
            Some(vec![(name, Arc::new(definition.checked()?))])
        } else {
            define::definitions(command, &mut self.input, self.macros)?
        };
        let Some(definitions) = definitions else {
            return Ok(false);
        };
        for (name, definition) in definitions {
            let earlier = self.macros.set(&name, Some(definition));
            if is_global || command.is(r"\gdef") || command.is(r"\xdef") {
                for group in self.outer_groups.iter_mut().chain([&mut self.group]) {
                    group.shadowed.remove(&name);
                }
            } else {
                self.group.shadowed.entry(name).or_insert(earlier);
            }
        }
        Ok(true)
    }

    /// Carries out a command that steers expansion, and passes any other token on.
    fn obey(&mut self, command: Token) -> Result<(), TexError> {
        match command.text() {
            r"\global" => {
                self.input.take(r"\long");
                let next = self.input.next();
                if !next.map_or(Ok(false), |next| self.define(&next, true))? {
                    return Err(command.error(r"`\global` must be followed by a definition"));
                }
            }
            r"\noexpand" if self.depth > 0 => self.output.extend(self.input.next()),
            r"\noexpand" | r"\long" => {}
            r"\expandafter" => {
                let first = self.input.next();
                if let Some(second) = self.input.next()
                    && !self.call(&second)?
                {
                    self.input.put_back([second]);
                }
                self.input.put_back(first);
            }
            r"\@ifstar" | r"\@ifnextchar" => self.choose(&command)?,
            r"\begin" | r"\end" => self.environment(command)?,
            _ => self.emit(command)?,
        }
        Ok(())
    }

    /// Goes on with one of two arguments, according to the token after them.
    fn choose(&mut self, command: &Token) -> Result<(), TexError> {
        let sought = match command.text() {
            r"\@ifstar" => None,
            _ => Some(spelling(&self.input.argument(command)?)),
        };
        let (found, missing) = (self.input.argument(command)?, self.input.argument(command)?);
        let is_found = match sought {
            Some(sought) => self.input.sees(&sought),
            None => self.input.take("*"),
        };
        let chosen = if is_found { found } else { missing };
        self.spend(chosen.len(), command)?;
        self.input.put_back(chosen);
        Ok(())
    }

    fn environment(&mut self, mut command: Token) -> Result<(), TexError> {
        let name = self.input.argument(&command)?;
        // The place takes in the `{name}`, unless a macro wrote it.
        if let Some(last) = name
            .last()
            .filter(|last| last.place.start > command.place.end)
        {
            command.place.end = last.place.end + "}".len();
        }
        let key = format!("{}{{{}}}", command.text(), spelling(&name));
        if let (TokenKind::Written, Some(definition)) = (&command.kind, self.macros.get(&key)) {
            return self.substitute(&definition.clone(), &command);
        }
        if command.is(r"\begin") {
            self.pass_on_stretch(&command)?;
        }
        self.spend(name.len(), &command)?;
        self.input.put_back(command.grouped(name));
        self.output.push(command);
        Ok(())
    }

    /// Tells katex-rs the value of `\arraystretch`, the one macro that it reads itself.
    fn pass_on_stretch(&mut self, opening: &Token) -> Result<(), TexError> {
        if self.macros.get(r"\arraystretch").is_none() {
            return Ok(());
        }
        check_depth(self.depth + 1, opening)?;
        let call = Token {
            kind: TokenKind::Written,
            ..Token::built_in(r"\arraystretch", &opening.place)
        };
        let value = Expander::new(vec![call], self.macros, self.steps, self.depth + 1).run()?;
        let stretch = spelling(&value);
        let stretch = stretch.trim_matches([' ', '{', '}']).parse::<f32>().ok();
        let stretch = stretch.filter(|stretch| *stretch > 0.0 && stretch.is_finite());
        let stretch =
            stretch.ok_or_else(|| opening.error(r"`\arraystretch` must be a positive number"))?;
        let tokens = built_in(&format!(r"\def\arraystretch{{{stretch}}}"), &opening.place)?;
        self.spend(tokens.len(), opening)?;
        self.output.extend(tokens);
        Ok(())
    }

    /// Passes a token on, and keeps count of groups and of the arguments of built-in commands.
    fn emit(&mut self, token: Token) -> Result<(), TexError> {
        let group = &mut self.group;
        match token.text() {
            " " => {}
            "[" | "]" if group.awaited > 0 => group.is_in_option = token.is("["),
            "}" => {
                if let Some(outer) = self.outer_groups.pop() {
                    let closed = std::mem::replace(group, outer);
                    for (name, earlier) in closed.shadowed {
                        self.macros.set(&name, earlier);
                    }
                }
            }
            _ if group.is_in_option => {}
            "*" if group.awaited > 0 && self.output.last().is_some_and(Token::is_command) => {}
            _ if group.awaited > 0 => group.awaited -= 1,
            _ if token.is_command() => group.awaited = engine::arity(token.text()),
            _ => {}
        }
        if token.is("{") {
            self.outer_groups.push(std::mem::take(group));
            check_depth(self.outer_groups.len(), &token)?;
        }
        self.output.push(token);
        Ok(())
    }

    fn spend(&mut self, tokens: usize, call: &Token) -> Result<(), TexError> {
        *self.steps += tokens;
        if *self.steps > MOST_STEPS {
            return Err(too_long(call));
        }
        Ok(())
    }
}
