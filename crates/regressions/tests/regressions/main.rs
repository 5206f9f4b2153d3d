//! Every test, in one binary so that they run side by side and share compiled solutions.

// The solutions.
mod fast_io;
mod input_forms;
mod paste;
mod plain_ways;
mod proofs;
mod samples;
mod template;

// What the judge knows of the problems.
mod generators;
mod mistakes;
mod pictures;
mod shrinking;
mod validators;

// Descriptions of inputs.
mod described;
mod learning;
mod notation;

// The judge and the scripts, as a user runs them.
mod any_format;
mod blame;
mod cases;
mod causes;
mod command_line;
mod daily;
mod descriptions;
mod folders;
mod homes;
mod import;
mod installation;
mod interactive;
mod languages;
mod layers;
mod machine;
mod macos;
mod manual;
mod new_problem;
mod packages;
mod processes;
mod sites;
mod statements;
mod stress;
mod talking;
mod users_crates;
mod verdicts;
mod warm;
mod windows;

mod support;
