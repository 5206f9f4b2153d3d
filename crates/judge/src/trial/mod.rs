//! One input to one outcome. `test`, `stress`, shrinking and diagnosis all go this way.
//!
//! An [`Entry`] is the user's program as the command line names it, and a [`Submission`] is that
//! program once it is built. An [`Examiner`] holds a submission and a problem. Given a [`Case`], which
//! is an input that knows its [`Origin`], [`Examiner::examine`] takes four steps:
//!
//! 1. `vet` has the validator look at the input, and the references at any stored answer.
//! 2. The program runs, alone or in a `talk` with the interactor. A time-out is confirmed with nothing
//!    else running.
//! 3. `answers` asks the reference, and the checker judges the output.
//! 4. If the program failed, `blame` decides whether that is its own fault.
//!
//! The result is an [`Outcome`]. A [`Manner`] leaves steps out where the caller needs less, and
//! [`Examiner::causes`] tries variants of the program to say why it failed.

mod answers;
mod blame;
mod case;
mod diagnosis;
mod entry;
mod examine;
mod manner;
mod outcome;
mod submission;
mod talk;
mod timing;
mod vet;

pub use case::{Case, Origin};
pub use entry::{Beside, Choice, Entry};
pub use examine::Examiner;
pub use manner::Manner;
pub use outcome::{CleanRun, Doubt, Doubtful, Failure, Gap, Outcome};
pub use submission::Submission;
pub use timing::Stopwatch;
pub use vet::{completed, vetted};
