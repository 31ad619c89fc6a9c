//! Runs a chapter again with a reader's changes. Start at [`Engine::answer`].
//!
//! This module and those above it are what `browser/` compiles to WebAssembly. It uses the build's
//! own keys, evaluator and renderer, so it draws what the build would.

mod chapter;
mod drawing;
mod session;

use serde::Deserialize;
use serde_json::json;

pub(crate) use chapter::{LiveCell, LiveChapter, LiveFormula, LivePart, LivePiece};

use self::session::{Changes, Session};
use crate::budget::ON_CHECK;
use crate::builtins::library;
use crate::calc;
use crate::render::code::highlighted_calc;

/// What the page's scripts talk to.
#[derive(Default)]
pub struct Engine {
    session: Option<Session>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Request {
    Open(Box<LiveChapter>),
    /// Replaces all earlier changes. Nothing runs yet.
    Change(Changes),
    /// Runs the one cell that the last reply named as next.
    Step,
    Highlight(String),
    Builtins,
}

impl Engine {
    /// An engine that calls `pulse` many times a second while a cell runs.
    pub fn with_pulse(pulse: fn()) -> Self {
        ON_CHECK.get_or_init(|| pulse);
        Self::default()
    }

    /// Both the request and the reply are JSON.
    pub fn answer(&mut self, request: &str) -> String {
        let reply = match (serde_json::from_str(request), &mut self.session) {
            (Ok(Request::Open(chapter)), _) if !chapter.is_sound() => {
                json!({ "fault": "the chapter's script is damaged" })
            }
            (Ok(Request::Open(chapter)), session) => {
                *session = Some(Session::new(*chapter));
                json!({})
            }
            (Ok(Request::Change(changes)), Some(session)) => json!(session.change(changes)),
            (Ok(Request::Step), Some(session)) => json!(session.step()),
            (Ok(Request::Highlight(code)), _) => {
                json!(highlighted_calc(&code, &calc::highlight(&code)))
            }
            (Ok(Request::Builtins), _) => {
                let builtins = library().topics.iter().flat_map(|topic| &topic.builtins);
                json!(Vec::from_iter(builtins.map(|it| it.signature)))
            }
            (Ok(_), None) => json!({ "fault": "no chapter is open" }),
            (Err(error), _) => json!({ "fault": error.to_string() }),
        };
        reply.to_string()
    }
}
