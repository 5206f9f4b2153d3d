//! A stand-in for the Competitive Companion browser extension, which sends what that one does.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStdout, Command, Stdio};

pub const EXTENSION: &str = "chrome-extension://abcdefghijklmnopabcdefghijklmnop";

/// One problem, with every field that the extension sends. `name` and `url` are JSON already.
pub fn problem(name: &str, url: &str, tests: &[(&str, &str)]) -> String {
    let tests =
        tests.iter().map(|(input, output)| format!(r#"{{"input":{input:?},"output":{output:?}}}"#));
    format!(
        r#"{{"name":"{name}","group":"Round 1","url":"{url}","interactive":false,"memoryLimit":128,
        "timeLimit":1500,"tests":[{}],"testType":"single","input":{{"type":"stdin"}},
        "output":{{"type":"stdout"}},"languages":{{"java":{{"mainClass":"Main","taskClass":"Task"}}}},
        "batch":{{"id":"5e1c0b1a-0000-4000-8000-000000000000","size":1}}}}"#,
        tests.collect::<Vec<_>>().join(",")
    )
}

pub fn request(origin: &str, body: &str) -> String {
    format!(
        "POST / HTTP/1.1\r\nHost: localhost\r\nConnection: keep-alive\r\nContent-Length: {}\r\n\
         Content-Type: application/json\r\nAccept: */*\r\nOrigin: {origin}\r\n\r\n{body}",
        body.len()
    )
}

/// A `judge import` on a free port, which is ended when this is dropped.
pub struct Importer {
    judge: Child,
    stdout: BufReader<ChildStdout>,
    greeting: String,
    pub port: u16,
}

impl Importer {
    pub fn start(import: &mut Command) -> Importer {
        let command = import.args(["--port", "0"]).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut judge = crate::process::spawn(command);
        let mut stdout = BufReader::new(judge.stdout.take().unwrap());
        let mut greeting = String::new();
        stdout.read_line(&mut greeting).unwrap();
        let port = greeting.split([' ', ',']).find_map(|word| word.parse().ok());
        Importer { judge, stdout, greeting, port: port.expect("it names its port") }
    }

    pub fn connect(&self) -> TcpStream {
        TcpStream::connect(("127.0.0.1", self.port)).unwrap()
    }

    /// Gives the status of the reply.
    pub fn send(&self, request: impl AsRef<[u8]>) -> u16 {
        let mut stream = self.connect();
        stream.write_all(request.as_ref()).unwrap();
        let reply = std::io::read_to_string(stream).unwrap();
        reply.split(' ').nth(1).and_then(|status| status.parse().ok()).expect("it replies")
    }

    #[track_caller]
    pub fn click(&self, problem: &str) {
        assert_eq!(self.send(request(EXTENSION, problem)), 200);
    }

    /// Ends it, and gives all that it has printed.
    pub fn stop(mut self) -> String {
        self.judge.kill().unwrap();
        let mut printed = self.greeting.clone();
        self.stdout.read_to_string(&mut printed).unwrap();
        self.judge.stderr.take().unwrap().read_to_string(&mut printed).unwrap();
        printed
    }
}

impl Drop for Importer {
    fn drop(&mut self) {
        let _ = self.judge.kill();
        let _ = self.judge.wait();
    }
}
