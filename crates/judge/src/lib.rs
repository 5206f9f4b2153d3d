//! A local judge: it runs a program on stored or generated cases, gives a verdict, shrinks a
//! failing input and says why it fails.
//!
//! The modules are layers, and each imports only from those after it: `cli`, `search`, `trial`,
//! `catalog`, `problem`, `builtin`, `format`, `check`, `build`, `run`, `base`.

#![deny(unsafe_code)]

pub mod base;
mod build;
pub mod builtin;
pub mod catalog;
mod check;
mod cli;
pub mod format;
pub mod problem;
mod run;
mod search;
mod trial;

pub use cli::main;
pub use run::system::start_patiently;
