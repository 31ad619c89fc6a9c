//! Turns bytes into calc that always parses, so that every input reaches the machine. Start at [`program`].

use super::blocks::run;
use crate::api::Format;
use crate::builtins::library;

const OPENING: &str = "a, b, xs, d, x = 3, 2^62, [1, 2, 3], {1: 2}, polygen(QQ)\n";

/// In these, `§` stands for an expression, `¶` for an indented body and `°` for an operator.
#[rustfmt::skip]
const STATEMENTS: &[&str] = &[
    "§", "a = §", "b = §", "xs = §", "a, b = §, §", "a, b = §", "a += §", "b *= §", "a -= §", "b //= §",
    "a %= §", "b <<= §", "xs += [§]", "xs[§] = §", "xs[§] += §", "d[§] = §", "d[§] += §", "xs[§][§] = §",
    "if §:¶", "if § < §:¶\nelse:¶", "while § < §:¶", "for a in §:¶", "for b in §..§:¶", "for a, b in §:¶",
    "for a in xs:¶\n    if § == §:\n        break¶", "for a in 0..9:¶\n    if § > §:\n        continue¶",
    "def f(a, b=§):¶\n    return §\nf(§)", "g(a) = § if a < § else g(§)\ng(§)",
    "show §", "explain §", "check § == §", "refute § < § for a in §", "derive §:\n    == §",
];

#[rustfmt::skip]
const EXPRESSIONS: &[&str] = &[
    "(§ ° §)", "(§ ° §)", "(§ ° § ° §)", "(-§)", "(not §)", "(§ if § else §)", "[§]", "[§, §]", "(§, §)",
    "{§, §}", "{§: §}", "[[§, §], [§, §]]", "(§)[§]", "(§)[§:§]", "(§)[::§]", "(§)(§)", "(§..§)",
    "[§ for a in §]", "(§ for b in § if §)", "{§ for a in §}", "{a: § for a in §}", "(lambda a: §)",
    "(lambda a, b: §)", "f\"{§:>5}\"", "f\"{§:,.2f}\"", "(§ ≡ § (mod §))", "max(*§)",
];

#[rustfmt::skip]
const OPERATORS: &[&str] = &[
    "+", "-", "*", "/", "//", "%", "^", "<<", ">>", "&", "|", "⊕", "⊗", "==", "!=", "<", ">=", "in", "and", "or",
];

/// Values at the edges of each kind.
#[rustfmt::skip]
const ATOMS: &[&str] = &[
    "a", "b", "xs", "d", "x", "0", "1", "2", "3", "4", "7", "(-1)", "63", "64", "1000", "4294967296",
    "9223372036854775807", "(-9223372036854775808)", "18446744073709551615", "18446744073709551616",
    "1e30", "1e400", "1e-400", "0.5", "(-2/3)", "pi", "sqrt(2)", "I", "sin(pi)", "exp(-1000)", "true",
    "\"\"", "\"é\"", "\"8T4A\"", "\"?X\"", "\"quadruplet\"", "[]", "[[]]", "{}", "set()", "(0, 0)", "(0..3)",
    "[[0, 1], [1, 0]]", "QQ", "RR", "GF(2)", "GF(9)", "Zmod(6)", "gen(GF(4))", "Zmod(6)(2)", "nim(5)", "omega",
    "nim(omega)", "(x - x)", "(x^2 - 2)", "(1 / x)", "polygen(GF(2))", "polygen(Zmod(4))",
    "polygens(QQ, \"u v\")[1]", "matrix([[1, 2], [2, 4]])", "vector([1, 0, 2])", "Permutation([2, 3, 1])",
    "SymmetricGroup(3)", "table([[1, 2]])", "tex(\"a\")", "point((0, 1))", "abs",
];

const DEEPEST: usize = 5;

/// Each byte chooses a rule of the grammar.
pub(super) fn program(bytes: &[u8]) {
    let mut choices = Choices(bytes.iter());
    let mut code = OPENING.to_owned();
    while choices.0.len() > 0 {
        code += &(choices.statement(0) + "\n");
    }
    // A test that fails shows this.
    #[cfg(test)]
    println!("{code}");
    run(&code, Format::Text);
}

struct Choices<'a>(std::slice::Iter<'a, u8>);

impl Choices<'_> {
    fn byte(&mut self) -> usize {
        self.0.next().map_or(0, |byte| usize::from(*byte))
    }

    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.byte() % options.len()]
    }

    fn statement(&mut self, depth: usize) -> String {
        if depth > DEEPEST {
            return "pass".to_owned();
        }
        let rule = self.pick(STATEMENTS);
        self.fill(rule, depth)
    }

    fn expression(&mut self, depth: usize) -> String {
        match self.byte() % 4 {
            2 if depth < DEEPEST => {
                let rule = self.pick(EXPRESSIONS);
                self.fill(rule, depth + 1)
            }
            3 if depth < DEEPEST => self.call(depth + 1),
            _ => self.pick(ATOMS).to_owned(),
        }
    }

    fn call(&mut self, depth: usize) -> String {
        let topic = &library().topics[self.byte() % library().topics.len()];
        let builtin = &topic.builtins[self.byte() % topic.builtins.len()];
        let mut arguments = Vec::new();
        for parameter in &builtin.parameters {
            if !parameter.is_optional {
                arguments.push(self.expression(depth));
            } else if self.byte() % 4 == 1 {
                arguments.push(format!("{}={}", parameter.name, self.expression(depth)));
            }
        }
        format!("{}({})", builtin.name(), arguments.join(", "))
    }

    fn fill(&mut self, rule: &str, depth: usize) -> String {
        let part = |symbol| match symbol {
            '§' => self.expression(depth),
            '°' => self.pick(OPERATORS).to_owned(),
            '¶' => format!("\n{}", self.statement(depth + 1)).replace('\n', "\n    "),
            other => other.to_string(),
        };
        rule.chars().map(part).collect()
    }
}
