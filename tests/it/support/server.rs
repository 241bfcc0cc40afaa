//! A running preview, and requests to it over plain HTTP.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use super::WorkFolder;

pub struct Server {
    process: Child,
    pub host: String,
}

pub struct Answer {
    pub status: u16,
    pub head: String,
    pub body: Vec<u8>,
}

impl Answer {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into()
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.text());
        serde_json::from_slice(&self.body).unwrap()
    }
}

impl Server {
    /// Returns once the game is checked.
    pub fn start(work: &WorkFolder) -> Self {
        Self::start_command(work, "preview")
    }

    pub fn start_command(work: &WorkFolder, name: &str) -> Self {
        let mut command = work.command();
        command
            .args([name, "--port", "0", "--no-open"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut server = Self {
            process: command.spawn().unwrap(),
            host: String::new(),
        };
        BufReader::new(server.process.stdout.take().unwrap())
            .read_line(&mut server.host)
            .unwrap();
        server.host = server
            .host
            .trim()
            .trim_start_matches("http://")
            .trim_end_matches('/')
            .into();
        assert!(server.host.starts_with("127.0.0.1:"), "{}", server.host);
        server.until(|_| true);
        server
    }

    pub fn send(&self, start: &str, headers: &str, body: &str) -> Answer {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let length = body.len();
        let request = format!(
            "{start} HTTP/1.1\r\n{headers}\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n{body}"
        );
        stream.write_all(request.as_bytes()).unwrap();
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).unwrap();
        let end = bytes
            .windows(4)
            .position(|four| four == b"\r\n\r\n")
            .unwrap();
        let head = String::from_utf8_lossy(&bytes[..end]).into_owned();
        Answer {
            status: head[9..12].parse().unwrap(),
            head,
            body: bytes.split_off(end + 4),
        }
    }

    pub fn get(&self, path: &str) -> Answer {
        self.send(&format!("GET {path}"), &format!("Host: {}", self.host), "")
    }

    pub fn post(&self, name: &str, body: Value) -> Answer {
        let headers = format!("Host: {}\r\nContent-Type: application/json", self.host);
        self.send(&format!("POST /api/{name}"), &headers, &body.to_string())
    }

    /// The first status that is fully checked and as wanted.
    #[track_caller]
    pub fn until(&self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let (mut status, mut silences) = (self.get("/api/status").json(), 0);
        while !(status["checked"] == true && is_wanted(&status)) {
            let next = self
                .get(&format!(
                    "/api/status?after={}",
                    status["stamp"].as_str().unwrap()
                ))
                .json();
            silences += usize::from(next == status);
            assert!(silences < 3, "nothing more happens after {status:#}");
            status = next;
        }
        status
    }

    pub fn until_marked(&self, changed: Value) -> Value {
        self.until(|status| status["marks"]["changed"] == changed)
    }

    pub fn choose(&self, choices: Value) {
        assert_eq!(self.post("choices", choices.clone()).status, 204);
        self.until(|status| {
            choices
                .as_object()
                .unwrap()
                .iter()
                .all(|(key, to)| status["choices"][key] == *to)
        });
    }

    pub fn look(&self, subject: Value) -> Value {
        self.post("look", json!([subject])).json()[0].clone()
    }

    pub fn front(&self, name: &str) -> Value {
        self.look(
            json!({ "kind": "face", "name": name, "side": "front", "copy": 1, "bleed": false }),
        )
    }

    pub fn picture(&self, look: &Value) -> String {
        self.get(look["url"].as_str().unwrap()).text()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
