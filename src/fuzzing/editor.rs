//! Targets for the language server. Start at [`document`].

use std::cell::Cell;
use std::path::Path;
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use super::text_of;
use crate::lsp::{Server, read_message, uri_of};

const REQUESTS: [&str; 4] = ["completion", "hover", "definition", "inlayHint"];

/// How many places of a text are asked about. They move as its length changes.
const PLACES: usize = 3;

thread_local! {
    /// Kept from one input to the next, since opening a book takes longer than an edit.
    static SERVER: Cell<Option<Server>> = const { Cell::new(None) };
}

/// The text of an open chapter, with every request at a few places in it.
pub(super) fn document(bytes: &[u8]) {
    let text = text_of(bytes);
    let lines = text.split('\n').enumerate();
    let places = lines.flat_map(|(line, text)| {
        let columns = 0..=text.encode_utf16().count();
        columns.map(move |character| json!({ "line": line, "character": character }))
    });
    let mut messages = Vec::new();
    let stride = text.len() / PLACES + 1;
    for position in places.skip(stride - 1).step_by(stride) {
        let range = json!({ "start": position, "end": { "line": 999, "character": 0 } });
        messages.extend(REQUESTS.map(|name| {
            let parameters = json!({ "textDocument": {}, "position": position, "range": range });
            json!({ "id": 1, "method": format!("textDocument/{name}"), "params": parameters })
        }));
    }
    converse(&text, messages);
}

/// All that an editor sends.
pub(super) fn framing(mut bytes: &[u8]) {
    let mut messages = Vec::new();
    while let Ok(Some(message)) = read_message(&mut bytes) {
        messages.extend(message);
    }
    converse("# One\n\n```calc\nn = 1\n```\n\nSee $é$.\n", messages);
}

/// Opens a chapter and sends the messages. All are made to name it, so that no other folder is read.
fn converse(text: &str, messages: Vec<Value>) {
    let chapter = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fuzz/book/content/one.md");
    let uri = uri_of(&chapter);
    let mut server = SERVER.take().unwrap_or_default();
    let parameters = json!({ "textDocument": { "uri": uri, "text": text } });
    server.receive(&json!({ "method": "textDocument/didOpen", "params": parameters }));
    while server.catch_up() {
        thread::sleep(Duration::from_millis(1));
    }
    for mut message in messages {
        if let Some(Value::Object(document)) = message.pointer_mut("/params/textDocument") {
            document.insert("uri".to_owned(), uri.as_str().into());
        }
        server.receive(&message);
    }
    SERVER.set(Some(server));
}
