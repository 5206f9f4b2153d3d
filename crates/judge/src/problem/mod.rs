//! A problem is a value made at run time: a site, limits, and parts that are each optional.
//!
//! [`Problem`] is the whole, and [`Parts`] is what one place, such as a folder, has for it. This
//! layer finds no files and judges no program: `catalog` does the first, and `trial` the second.

mod cases;
mod constants;
mod helper;
mod interactor;
mod package;
mod part;
mod parts;
mod refusal;
mod site;
mod stated;
mod validators;
mod whole;
mod written;

pub use cases::{Stored, StoredCase};
pub(crate) use constants::Constants;
pub(crate) use helper::{Helper, HelperSource, Helpers, Packaging};
pub(crate) use interactor::{Convention, Interactor, Opinion, Secret, Talk};
pub(crate) use package::{Package, Scoring, Timing};
pub(crate) use part::{Answer, Attempt, Flaw, Generated, Owner, Producer, Reply, Role, Terms};
pub(crate) use part::{Checker, Generator, Maker, Part, Reference, Structure, Validator};
pub(crate) use part::{Checking, JuryNotes, BRIEF_PATIENCE, FULL_PATIENCE};
pub(crate) use parts::{in_another_language, Judging, NearMiss, Parts};
pub(crate) use refusal::{Reason, Refusal};
pub(crate) use site::Site;
pub(crate) use stated::{parse_tolerance, Stated};
pub(crate) use validators::{InputValidators, OutputValidators};
pub(crate) use whole::Problem;
pub(crate) use written::{Written, FILE_NAME as DESCRIPTION_FILE};
