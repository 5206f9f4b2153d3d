//! The inputs of a search after the stored ones: the generators' and the description's, in turns.

use super::knowledge::Knowledge;
use super::pending::{MadeUp, Pending, Report};
use super::shares::{Kind, Shares};
use crate::base::deadline::Deadline;
use crate::base::error::Error;
use crate::format::{MadeInput, Recipe, Size, Slot, Stream};
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::{Duration, Instant};

/// The stream hears what became of a small input exactly this many inputs later. So what it makes
/// depends neither on the number of workers nor on which of them is quicker.
const LAG: usize = 16;

/// What a feed is made from.
pub(super) struct Sources<'a> {
    pub knowledge: &'a Knowledge<'a>,
    /// Valid inputs to learn a description from, where none is written.
    pub examples: Vec<String>,
    /// Whether someone wrote the description. Otherwise its rules are guesses, and it is nobody's
    /// mistake if they cannot be kept.
    pub is_written: bool,
    pub seed: u64,
    /// The time limit of the program under test.
    pub time_limit: Duration,
    /// The indices of the generators' cases that are still to come.
    pub generated: Range<usize>,
    pub most_made_up: usize,
    pub deadline: Deadline,
    /// The time that each kind of input has taken. It is `None` where there is no limit on the
    /// time, so that no input need be left out.
    pub shares: Option<&'a Shares>,
}

/// An iterator of the inputs. It learns a description only when one is first needed.
pub(super) struct Feed<'a> {
    sources: Sources<'a>,
    stream: Supply,
    is_generators_turn: bool,
    small: VecDeque<Awaited<MadeInput>>,
    large: Vec<Awaited<(Recipe, usize)>>,
    /// The program's least time on any input, which is that of its start.
    least_time: Duration,
}

enum Supply {
    NotStarted,
    Flowing(Box<Stream>),
    Ended,
}

/// An input that is being examined, with what the stream needs to know of it afterwards.
struct Awaited<T> {
    index: usize,
    slot: Slot,
    kept: T,
    report: Receiver<Report>,
}

impl<'a> Feed<'a> {
    pub fn new(sources: Sources<'a>) -> Feed<'a> {
        Feed {
            sources,
            stream: Supply::NotStarted,
            is_generators_turn: false,
            small: VecDeque::new(),
            large: Vec::new(),
            least_time: Duration::MAX,
        }
    }

    fn allows(&self, kind: Kind) -> bool {
        self.sources.shares.is_none_or(|shares| shares.allow(kind))
    }

    fn start(&mut self) -> Option<Box<Stream>> {
        let Sources { knowledge, examples, seed, deadline, .. } = &self.sources;
        let format = knowledge.format(examples, *deadline).ok()??;
        Some(Stream::new(format, *seed, self.sources.time_limit).into())
    }

    fn next_made_up(&mut self) -> Option<Pending<'a>> {
        let mut stream = match std::mem::replace(&mut self.stream, Supply::Ended) {
            Supply::NotStarted if self.sources.most_made_up > 0 => self.start()?,
            Supply::Flowing(stream) => stream,
            Supply::NotStarted | Supply::Ended => return None,
        };
        while !self.allows(Kind::of(stream.next_slot())) {
            stream.skip();
        }
        let index = stream.index();
        let slot = stream.next_slot();
        if index >= self.sources.most_made_up {
            return None;
        } else if slot == Slot::New(Size::Largest) {
            stream.set_format(self.sources.knowledge.stretched(self.sources.deadline)?);
        }
        self.pass_on_reports(&mut stream);
        let started = Instant::now();
        let made = match stream.next_input() {
            Ok(Some(made)) => made,
            Ok(None) => return Some(Pending::Exhausted),
            Err(why) => return self.sources.is_written.then_some(Pending::Stuck(Error(why))),
        };
        self.sources.shares.inspect(|shares| shares.charge(Kind::of(slot), started.elapsed()));
        self.stream = Supply::Flowing(stream);

        let (sender, report) = mpsc::channel();
        if slot.is_small() {
            self.small.push_back(Awaited { index, slot, kept: made.clone(), report });
        } else if let Some(recipe) = made.profile.recipe.clone() {
            self.large.push(Awaited { index, slot, kept: (recipe, made.input.len()), report });
        }
        Some(Pending::MadeUp(MadeUp { index, slot, made: made.into(), report: Some(sender) }))
    }

    fn pass_on_reports(&mut self, stream: &mut Stream) {
        while let Some(awaited) =
            self.small.pop_front_if(|awaited| awaited.index + LAG <= stream.index())
        {
            let Awaited { slot, kept: made, report, .. } = awaited;
            // A worker that fails sends nothing, and that ends the wait too.
            match report.recv() {
                Ok(Report::Passed { output, time }) => {
                    self.least_time = time.min(self.least_time);
                    if let Some(recipe) = &made.profile.recipe {
                        stream.note_time(slot, recipe, made.input.len(), time - self.least_time);
                    }
                    stream.note_valid(slot, made, output);
                }
                Ok(Report::Refused) => stream.note_refused(slot, &made.profile),
                Err(_) => {}
            }
        }
        self.large.retain(|Awaited { slot, kept: (recipe, bytes), report, .. }| {
            match report.try_recv() {
                Ok(Report::Passed { time, .. }) => {
                    stream.note_time(*slot, recipe, *bytes, time.saturating_sub(self.least_time));
                    false
                }
                Ok(Report::Refused) | Err(TryRecvError::Disconnected) => false,
                Err(TryRecvError::Empty) => true,
            }
        });
    }
}

impl<'a> Iterator for Feed<'a> {
    type Item = Pending<'a>;

    fn next(&mut self) -> Option<Pending<'a>> {
        let is_generators_turn = self.is_generators_turn && !self.sources.generated.is_empty();
        self.is_generators_turn = !self.is_generators_turn;
        if !is_generators_turn || !self.allows(Kind::Generated) {
            if let Some(pending) = self.next_made_up() {
                return Some(pending);
            }
        }
        self.sources.generated.next().map(Pending::Generated)
    }
}
