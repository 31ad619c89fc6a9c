//! A running `serve` or `watch`. Start at [`Session::serve`].

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use super::run::evaluated_in;
use super::{Book, Html};

/// Only a test that has already failed waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// Dropping it ends the process.
pub struct Session {
    pub child: Child,
    lines: Receiver<String>,
    /// Such as `127.0.0.1:3000`. Empty for `watch`.
    pub address: String,
}

pub struct Response {
    pub status: u16,
    /// The status line and the headers, in lower case.
    pub head: String,
    pub body: Html,
}

impl Session {
    /// Serves a book on any free port of loopback.
    pub fn serve(book: &Book) -> Self {
        Self::start(book.command(&["serve", "-p", "0"]))
    }

    pub fn start(mut command: Command) -> Self {
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        let stderr = BufReader::new(child.stderr.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            stderr
                .lines()
                .map_while(Result::ok)
                .try_for_each(|it| sender.send(it))
        });
        let mut session = Self {
            child,
            lines,
            address: String::new(),
        };
        let greeting = session.says("Ctrl-C");
        session.address = greeting.split('/').nth(2).unwrap_or_default().to_owned();
        session
    }

    /// Waits for a line of the terminal that holds these words, and gives it.
    #[track_caller]
    pub fn says(&self, words: &str) -> String {
        let mut passed = Vec::new();
        while let Ok(line) = self.lines.recv_timeout(PATIENCE) {
            if line.contains(words) {
                return line;
            }
            passed.push(line);
        }
        panic!("no {words:?} in:\n{}", passed.join("\n"));
    }

    /// Waits for the next build to end, and gives the number of blocks that it ran.
    #[track_caller]
    pub fn evaluated(&self) -> usize {
        evaluated_in(&self.says(" evaluated, ")).unwrap()
    }

    pub fn get(&self, path: &str) -> Response {
        self.get_as(&self.address, path)
    }

    /// Asks this server for a path, with a `Host` header of the test's choice.
    pub fn get_as(&self, host: &str, path: &str) -> Response {
        let mut socket = TcpStream::connect(&self.address).unwrap();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        let request = format!("GET {path} HTTP/1.0\r\nHost: {host}\r\n\r\n");
        socket.write_all(request.as_bytes()).unwrap();
        let mut bytes = Vec::new();
        socket.read_to_end(&mut bytes).unwrap();
        let text = String::from_utf8_lossy(&bytes);
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Response {
            status: head.split(' ').nth(1).unwrap().parse().unwrap(),
            head: head.to_lowercase(),
            body: Html(body.to_owned()),
        }
    }

    /// Asks for a path until the answer passes a test, and gives that answer.
    #[track_caller]
    pub fn until(&self, path: &str, is_awaited: impl Fn(&Response) -> bool) -> Response {
        let started = Instant::now();
        loop {
            let response = self.get(path);
            if is_awaited(&response) {
                return response;
            }
            assert!(
                started.elapsed() < PATIENCE,
                "{path} stays:\n{}",
                response.body.text()
            );
            thread::sleep(Duration::from_millis(20));
        }
    }

    /// Waits until the text at a path holds these words.
    #[track_caller]
    pub fn shows(&self, path: &str, words: &str) -> Html {
        self.until(path, |it| it.body.text().contains(words)).body
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
