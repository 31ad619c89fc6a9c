//! The target for what a page sends to the reader's engine. Start at [`engine`].

use std::sync::LazyLock;

use serde_json::{Value, json};

use super::books::build;
use super::{assert_no_breakdown, text_of};
use crate::engine::Engine;
use crate::site::OutputContent;

/// Its blocks are cells 0 to 6.
const CHAPTER: &str = r#"# One

```calc
n = slider(1, 9) + choice([2, 3]) + entry(4)
[entry("QK"), entry([1, 2]), slider(0, 1, step=0.1)]
```

```calc
answer(n / 7)
```

```calc
answer(polygen(QQ)^2 - 1)
```

```calc
answer({1, 2})
answer(gen(GF(4)))
answer(nim(3))
answer("word")
```

```calc
answer(pi, tolerance=0.01)
answer(matrix([[1, 2]]))
answer(Permutation([2, 1]))
answer(2, choices=[1, 2])
```

```calc
game(10, lambda n: [n - k for k in 1..3 if k <= n])
```

```calc
#| vary: q in [2, 3]
q + n
```

So `{calc} n`, and $x^{\calc{n}}$.
"#;

static OPEN: LazyLock<String> = LazyLock::new(|| {
    let site = build(&[
        ("book.toml", b"[output.html]\nlive = true\n"),
        ("content/one.md", CHAPTER.as_bytes()),
    ]);
    let Ok(OutputContent::Bytes(script)) = site.render("_mexbook/live/one.html.js").unwrap() else {
        panic!("a live chapter has a script");
    };
    let script = text_of(&script);
    let (_, literal) = script.split_once(" = ").unwrap();
    let chapter: String = serde_json::from_str(literal.trim_end_matches([';', '\n'])).unwrap();
    format!(r#"{{"open":{chapter}}}"#)
});

/// Each line is a request. One that opens with a digit is typed into every control of that cell.
pub(super) fn engine(bytes: &[u8]) {
    let mut engine = Engine::default();
    assert_eq!(engine.answer(&OPEN), "{}");
    for line in text_of(bytes).lines() {
        let mut request = match line.split_at_checked(1) {
            Some((cell, text)) if cell.parse::<u8>().is_ok() => {
                let texts = Value::from_iter((0..6).map(|control| (control.to_string(), text)));
                json!({ "change": { "inputs": { cell: texts } } }).to_string()
            }
            _ => line.to_owned(),
        };
        loop {
            let reply = engine.answer(&request);
            assert_no_breakdown(&reply);
            let reply: Value = serde_json::from_str(&reply).expect("a reply is JSON");
            if reply["next"].is_null() {
                break;
            }
            request = json!("step").to_string();
        }
    }
}
