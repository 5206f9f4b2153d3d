//! Records a dialogue, by passing on what each side prints.
//!
//! In the transcript, `> ` starts a line of the program and `< ` one of the interactor, as in an ICPC
//! package's `.interaction` files.

use super::Side;
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

const CHUNK_BYTES: usize = 1 << 13;

impl Side {
    /// The mark that starts this side's lines in a transcript.
    pub fn mark(self) -> &'static str {
        match self {
            Side::Program => "> ",
            Side::Interactor => "< ",
        }
    }
}

/// The lines of both sides, in the order in which they were printed.
pub struct Transcript<W = File> {
    file: W,
    /// The side whose last line has not ended yet.
    speaker: Option<Side>,
    /// The side whose line was ended for it, because the other began to speak.
    interrupted: Option<Side>,
}

impl<W: Write> Transcript<W> {
    pub fn new(file: W) -> Transcript<W> {
        Transcript { file, speaker: None, interrupted: None }
    }

    fn record(&mut self, side: Side, bytes: &[u8]) -> io::Result<()> {
        let mut text = Vec::new();
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            // A reply to `? 5 ` may come before the line break that follows it.
            let was_interrupted = self.interrupted.take_if(|own| *own == side).is_some();
            if was_interrupted && piece.trim_ascii().is_empty() {
                continue;
            }
            if self.speaker != Some(side) {
                if self.speaker.is_some() {
                    self.interrupted = self.speaker;
                    text.push(b'\n');
                }
                text.extend(side.mark().bytes());
            }
            text.extend(piece);
            self.speaker = (!piece.ends_with(b"\n")).then_some(side);
        }
        self.file.write_all(&text)
    }
}

/// Starts a thread that copies what one side prints, until either pipe closes. Each piece is recorded
/// before it is passed on, so that no reply comes before its question.
pub fn pass_on(
    side: Side,
    mut from: PipeReader,
    mut to: PipeWriter,
    transcript: Arc<Mutex<Transcript>>,
) -> JoinHandle<io::Result<()>> {
    thread::spawn(move || {
        let mut chunk = [0; CHUNK_BYTES];
        loop {
            let bytes = match from.read(&mut chunk) {
                Ok(0) => return Ok(()),
                Ok(count) => &chunk[..count],
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(error),
            };
            transcript.lock().expect("recording does not panic").record(side, bytes)?;
            if to.write_all(bytes).is_err() {
                return Ok(());
            }
        }
    })
}

#[cfg(test)]
mod tests {
    use super::{Side::*, Transcript};

    #[test]
    fn lines_are_marked_however_they_arrive() {
        let mut transcript = Transcript::new(Vec::new());
        for (side, text) in [
            (Interactor, "3\n1 2"),
            (Interactor, " 3\n"),
            (Program, "? 1 "),
            (Interactor, "yes\n"),
            (Program, "\n\n? 2 "),
            (Interactor, "no\n"),
            (Program, "! 1\n"),
        ] {
            transcript.record(side, text.as_bytes()).unwrap();
        }
        let expected = "< 3\n< 1 2 3\n> ? 1 \n< yes\n> \n> ? 2 \n< no\n> ! 1\n";
        assert_eq!(String::from_utf8(transcript.file).unwrap(), expected);
    }
}
