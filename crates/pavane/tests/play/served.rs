//! A running `pavane play`, and a client that sends exactly what it is given.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command};
use std::time::Duration;

use serde_json::{Value, json};

use crate::run;

pub struct Served {
    pub child: Child,
    /// `127.0.0.1:port`
    pub host: String,
    pub token: String,
    /// `name=value`
    pub cookie: String,
}

pub struct Response {
    pub status: u16,
    pub head: String,
    pub body: String,
}

/// The command, for a user whose key is kept under `home`.
pub fn play(folder: &Path, home: &Path, arguments: &str) -> Command {
    let mut command = run::command(folder, &format!("play {arguments}"));
    command.env("XDG_DATA_HOME", home).env("APPDATA", home);
    command
}

impl Served {
    pub fn new(arguments: &str) -> Self {
        Self::in_folder(&run::repository(), arguments)
    }

    pub fn in_folder(folder: &Path, arguments: &str) -> Self {
        let home = Path::new(env!("CARGO_TARGET_TMPDIR"));
        Self::start(play(folder, home, &format!("{arguments} --no-open")))
    }

    /// Starts it, and opens the printed address as a browser would.
    pub fn start(mut command: Command) -> Self {
        let child = command.spawn().unwrap();
        let mut served = Self { child, host: String::new(), token: String::new(), cookie: String::new() };
        let mut line = String::new();
        BufReader::new(served.child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let (host, token) = line.trim_end().strip_prefix("http://").unwrap().split_once("/?token=").unwrap();
        served.host = host.to_owned();
        served.token = token.to_owned();
        let welcome = served.get_with_cookie(&format!("/?token={token}"), "");
        served.cookie = welcome.header("set-cookie").unwrap().split(';').next().unwrap().to_owned();
        served
    }

    /// All that comes back before the server closes the connection.
    pub fn exchange(&self, request: &str) -> String {
        let (mut stream, mut bytes) = (TcpStream::connect(&self.host).unwrap(), Vec::new());
        stream.set_read_timeout(Some(Duration::from_secs(25))).unwrap();
        // The server may refuse a request, and close, before it has read it all.
        let _ = stream.write_all(request.as_bytes());
        if let Err(error) = stream.read_to_end(&mut bytes) {
            assert_eq!(error.kind(), std::io::ErrorKind::ConnectionReset);
        }
        String::from_utf8_lossy(&bytes).into_owned()
    }

    pub fn send(&self, request: &str) -> Response {
        let text = self.exchange(request);
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Response { status: head[9..12].parse().unwrap(), head: head.to_owned(), body: body.to_owned() }
    }

    pub fn get(&self, path: &str) -> Response {
        self.get_with_cookie(path, &self.cookie)
    }

    pub fn get_with_cookie(&self, path: &str, cookie: &str) -> Response {
        self.send(&format!("GET {path} HTTP/1.1\r\nHost: {}\r\nCookie: {cookie}\r\n\r\n", self.host))
    }

    /// A POST of JSON, with these further header lines.
    pub fn post_with(&self, path: &str, headers: &str, body: &str) -> Response {
        let start = format!("POST {path} HTTP/1.1\r\nHost: {}\r\nContent-Type: application/json", self.host);
        self.send(&format!("{start}\r\nCookie: {}\r\n{headers}\r\n\r\n{body}", self.cookie))
    }

    pub fn post(&self, path: &str, body: &str) -> Response {
        self.post_with(path, &format!("Content-Length: {}", body.len()), body)
    }

    pub fn ask(&self, question: &str, placed: &[Value]) -> Value {
        self.post(&format!("/api/{question}"), &json!({ "placed": placed }).to_string()).ok()
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Response {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    #[track_caller]
    pub fn ok(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.body);
        serde_json::from_str(&self.body).unwrap()
    }

    #[track_caller]
    pub fn failed(&self, status: u16, words: &str) {
        let body: Value = serde_json::from_str(&self.body).unwrap_or_else(|_| panic!("{}", self.body));
        assert!(
            self.status == status && body["error"].as_str().unwrap().contains(words),
            "{} {body}",
            self.status
        );
    }
}
