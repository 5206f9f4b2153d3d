//! Where problems are kept: the workspace, problem folders, packages, libraries and the
//! built-in four.
//!
//! [`Catalog`] finds a problem by its name, and gathers its parts from those places. The rest of
//! this layer stores things there: cases, new crates and imported problems.

mod built_in;
pub mod case_files;
pub(crate) mod companion;
mod destination;
mod folder;
mod given;
mod last;
mod library;
mod lookup;
mod loose;
mod metadata;
mod nearby;
mod package;
mod pairing;
mod statement;
pub mod workspace;
mod yaml;

pub(crate) use destination::Destination;
pub(crate) use given::Given;
pub(crate) use last::CounterExample;
pub(crate) use lookup::{is_path, Catalog, HERE};
pub(crate) use statement::Statement;
