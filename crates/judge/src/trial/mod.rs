//! One input to one outcome: it runs the program, compares, and says who is to blame, and why.

mod blame;
mod diagnosis;
mod entry;
mod examine;
mod outcome;
mod stored;
mod submission;
mod vet;

pub use entry::{Beside, Choice, Entry};
pub use examine::Examiner;
pub use outcome::{Case, CleanRun, Excuse, Gap, Outcome, Suspect, Trust};
pub use stored::Examined;
pub use submission::{Failure, Submission};
pub use vet::Confirmation;
