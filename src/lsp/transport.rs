//! JSON-RPC messages on standard input and output. Start at [`listen`] and [`send`].

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use serde_json::{Value, json};

/// The codes of JSON-RPC's errors.
#[derive(Clone, Copy)]
pub(super) enum ErrorCode {
    Parse = -32700,
    InvalidRequest = -32600,
    MethodNotFound = -32601,
    InvalidParams = -32602,
}

/// Each message, or why it could not be read, until the input ends.
pub(super) fn listen() -> Receiver<Result<Value, String>> {
    let (sender, messages) = mpsc::channel();
    thread::spawn(move || {
        let mut input = io::stdin().lock();
        while let Ok(Some(message)) = read(&mut input)
            && sender.send(message).is_ok()
        {}
    });
    messages
}

pub(crate) fn read(input: &mut impl BufRead) -> io::Result<Option<Result<Value, String>>> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        if input.read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let line = String::from_utf8_lossy(&line).to_lowercase();
        if line.trim().is_empty() {
            break;
        }
        // What is left of a message with a wrong length may stand before the next header.
        if let Some((_, number)) = line.rsplit_once("content-length:") {
            length = number.trim().parse().ok();
        }
    }
    let Some(length) = length else {
        return Ok(Some(Err("a message needs a Content-Length".to_owned())));
    };
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body)?;
    let message = serde_json::from_slice(&body);
    Ok(Some(message.map_err(|error| error.to_string())))
}

/// If the editor has gone, the input ends too, so a failure needs no report.
pub(super) fn send(mut message: Value) {
    message["jsonrpc"] = "2.0".into();
    let body = message.to_string();
    // A fuzz target has no editor to read this.
    if cfg!(any(test, fuzzing)) {
        return;
    }
    let mut output = io::stdout().lock();
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len()).ok();
    output.flush().ok();
}

pub(super) fn refuse(id: &Value, code: ErrorCode, message: &str) {
    send(json!({ "id": id, "error": { "code": code as i32, "message": message } }));
}
