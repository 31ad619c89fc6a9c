//! The language server. Start at [`serve`].
//!
//! It is a build that reads the editor's text in place of the files. Cells run on their own
//! threads, as ever, so one loop can answer every request at once from the results so far.

mod completion;
mod cursor;
mod diagnostics;
mod lookup;
mod places;
mod transport;
mod workspace;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use serde_json::{Value, json};

#[cfg(any(test, fuzzing))]
pub(crate) use self::{places::uri_of, transport::read as read_message};

use self::cursor::Cursor;
use self::transport::{ErrorCode, refuse, send};
use self::workspace::{Document, Workspace, book_root};

/// How often results are looked for while cells run.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

#[derive(Default)]
pub(crate) struct Server {
    /// By the folder of each book that has an open file.
    workspaces: BTreeMap<PathBuf, Workspace>,
    /// Whether the editor can be told to ask for inlay hints again.
    refreshes_hints: bool,
    is_shut_down: bool,
}

/// Serves until the editor ends it, and says whether that was in good order.
pub(crate) fn serve() -> bool {
    let (mut server, messages) = (Server::default(), transport::listen());
    loop {
        // Keys that came during the last build make only one more.
        let next = messages.try_recv().or_else(|_| {
            let is_running = server.catch_up();
            messages.recv_timeout(if is_running {
                POLL_INTERVAL
            } else {
                Duration::MAX
            })
        });
        match next {
            Ok(Ok(message)) if message["method"] == "exit" => return server.is_shut_down,
            Ok(Ok(message)) => server.receive(&message),
            Ok(Err(reason)) => refuse(&Value::Null, ErrorCode::Parse, &reason),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return server.is_shut_down,
        }
    }
}

impl Server {
    /// Publishes what is new, and says whether any cell is still running.
    pub fn catch_up(&mut self) -> bool {
        let mut is_running = false;
        for workspace in self.workspaces.values_mut() {
            is_running |= workspace.update();
            if workspace.publish() && self.refreshes_hints {
                send(json!({ "id": "hints", "method": "workspace/inlayHint/refresh" }));
            }
        }
        self.workspaces.retain(|_, it| !it.documents.is_empty());
        is_running
    }

    pub fn receive(&mut self, message: &Value) {
        let parameters = &message["params"];
        match (message["method"].as_str(), message.get("id")) {
            (Some(method), Some(id)) => match self.answer(method, parameters) {
                Ok(result) => send(json!({ "id": id, "result": result })),
                Err((code, reason)) => refuse(id, code, reason),
            },
            (Some(method), None) => drop(self.note(method, parameters)),
            // The editor's reply to a request of ours.
            _ if message.get("result").or(message.get("error")).is_some() => {}
            _ => refuse(
                &message["id"],
                ErrorCode::InvalidRequest,
                "a request needs a method",
            ),
        }
    }

    fn answer(
        &mut self,
        method: &str,
        parameters: &Value,
    ) -> Result<Value, (ErrorCode, &'static str)> {
        let respond = match method {
            "initialize" => {
                let hints = &parameters["capabilities"]["workspace"]["inlayHint"];
                self.refreshes_hints = hints["refreshSupport"] == true;
                return Ok(capabilities());
            }
            "shutdown" => {
                self.is_shut_down = true;
                return Ok(Value::Null);
            }
            "textDocument/completion" => completion::complete,
            "textDocument/hover" => lookup::hover,
            "textDocument/definition" => lookup::definition,
            "textDocument/inlayHint" => lookup::inlay_hints,
            _ => return Err((ErrorCode::MethodNotFound, "mexbook has no such method")),
        };
        let invalid = |reason| (ErrorCode::InvalidParams, reason);
        let uri = parameters["textDocument"]["uri"].as_str();
        let uri = uri.ok_or(invalid("this needs `textDocument.uri`"))?;
        let Some(workspace) = self.workspace_of(uri) else {
            return Ok(Value::Null);
        };
        workspace.update();
        let position = parameters
            .get("position")
            .unwrap_or(&parameters["range"]["start"]);
        let cursor = Cursor::new(workspace, uri, position);
        Ok(respond(&cursor.ok_or(invalid("this needs a position"))?))
    }

    /// A notification has no reply, so one that is unknown or malformed is passed over.
    fn note(&mut self, method: &str, parameters: &Value) -> Option<()> {
        let document = &parameters["textDocument"];
        let uri = document["uri"].as_str()?;
        let text = match method {
            "textDocument/didOpen" => Some(document["text"].as_str()?),
            "textDocument/didChange" => {
                Some(parameters["contentChanges"].as_array()?.last()?["text"].as_str()?)
            }
            "textDocument/didSave" | "textDocument/didClose" => None,
            _ => return None,
        };
        if let Some(text) = text {
            let path = places::path_of(uri)?;
            let root = book_root(&path)?;
            if !self.workspaces.contains_key(root) {
                self.workspaces
                    .insert(root.to_owned(), Workspace::open(root).ok()?);
            }
            let document = Document::new(&path, root, text)?;
            self.workspaces
                .get_mut(root)?
                .documents
                .insert(uri.to_owned(), document);
        }
        let workspace = self.workspace_of(uri)?;
        workspace.is_outdated = true;
        if method == "textDocument/didClose" {
            workspace.documents.remove(uri);
        }
        Some(())
    }

    fn workspace_of(&mut self, uri: &str) -> Option<&mut Workspace> {
        let mut workspaces = self.workspaces.values_mut();
        workspaces.find(|it| it.documents.contains_key(uri))
    }
}

fn capabilities() -> Value {
    const WHOLE_TEXT: u8 = 1;
    json!({
        "serverInfo": { "name": "mexbook", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "textDocumentSync": { "openClose": true, "change": WHOLE_TEXT, "save": true },
            "completionProvider": { "triggerCharacters": ["@", "\\", "{", "|"] },
            "hoverProvider": true,
            "definitionProvider": true,
            "inlayHintProvider": true,
        },
    })
}
