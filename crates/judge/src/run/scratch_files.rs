//! The files of a meter's scratch folder, through which it and the judge share a run's streams.
//!
//! Unlike a pipe, a file never makes a program wait, nor lets it exit with output still queued, as
//! Node does.

pub const INPUT_FILE: &str = "input";
/// The file that appears when input that is being typed has ended.
pub const INPUT_END_FILE: &str = "input-end";
pub const OUTPUT_FILE: &str = "output";
pub const ERROR_FILE: &str = "errors";
/// While this file exists, the meter stops any run that may be called off.
pub const CALL_OFF_FILE: &str = "call-off";
/// The folder that an interactor runs in, and the file of its stderr.
pub const INTERACTOR_FOLDER: &str = "interactor";
pub const INTERACTOR_ERROR_FILE: &str = "interactor-errors";
