//! The command line: one file for each command, with its flags and its help, and the reports.

mod add;
mod args;
mod causes;
mod console;
mod excerpt;
mod explain;
mod findings;
mod flags;
mod format;
mod generate;
mod import;
mod input;
mod list;
mod new;
mod packages;
mod passes;
mod report;
mod run;
mod setup;
mod stress;
mod table;
mod test;
mod validate;

use crate::base::error::{bail, Error, Result};
use args::{Args, Signature};
use console::{wrapped, Console};
use flags::Flag;
use std::ffi::OsString;
use std::process::ExitCode;

/// The exit status, from best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Passed = 0,
    Failed = 1,
    NotJudged = 2,
}

/// A command, with its page of help.
struct Command {
    name: &'static str,
    operands: &'static str,
    summary: &'static str,
    details: &'static str,
    /// The groups of flags that the command takes, and that its help lists.
    flags: &'static [&'static [Flag]],
    examples: &'static [&'static str],
    run: fn(Args, &mut Console) -> Result<Status>,
}

const COMMANDS: [&Command; 11] = [
    &list::COMMAND,
    &test::COMMAND,
    &run::COMMAND,
    &add::COMMAND,
    &import::COMMAND,
    &new::COMMAND,
    &stress::COMMAND,
    &format::COMMAND,
    &generate::COMMAND,
    &validate::COMMAND,
    &explain::COMMAND,
];

/// Runs the command line, given without the program's name.
pub fn main(arguments: Vec<OsString>) -> ExitCode {
    let outcome = if arguments == [crate::run::METER_ARGUMENT] {
        crate::run::serve().map(|()| Status::Passed)
    } else if arguments.first().is_some_and(|first| first == crate::build::PRECOMPILE_ARGUMENT) {
        crate::build::precompile(&arguments[1..]).map(|()| Status::Passed)
    } else {
        // Rust has shown the message by now. Its own status would be no status of the judge's.
        std::panic::catch_unwind(|| dispatch(arguments, &mut Console::Stdout))
            .unwrap_or_else(|_| Err(Error("that is a bug in the judge, and no verdict".into())))
    };
    let status = outcome.unwrap_or_else(|error| {
        let _ = Console::Stderr.say(&format!("judge: {error}"));
        Status::NotJudged
    });
    ExitCode::from(status as u8)
}

fn dispatch(mut arguments: Vec<OsString>, console: &mut Console) -> Result<Status> {
    if arguments.is_empty() {
        bail!("name a command\n\n{}", overview().trim_end());
    }
    let name = arguments.remove(0).to_string_lossy().into_owned();
    let page = match (&*name, arguments.first()) {
        ("--version" | "-V", _) => format!("judge {}\n", env!("CARGO_PKG_VERSION")),
        ("help" | "--help" | "-h", None) => overview(),
        ("help" | "--help" | "-h", Some(name)) => find(&name.to_string_lossy())?.page(),
        (name, _) if asks_for_help(&arguments) => find(name)?.page(),
        (name, _) => {
            let command = find(name)?;
            return (command.run)(Args::parse(command.signature(), arguments)?, console);
        }
    };
    console.print(&page).map(|()| Status::Passed)
}

/// Whether the arguments ask for help. What follows `--` is another program's, and does not count.
fn asks_for_help(arguments: &[OsString]) -> bool {
    arguments.iter().take_while(|word| *word != "--").any(|word| word == "--help" || word == "-h")
}

fn find(name: &str) -> Result<&'static Command> {
    COMMANDS.into_iter().find(|command| command.name == name).ok_or_else(|| {
        let names = COMMANDS.map(|command| command.name).join(", ");
        Error(format!("unknown command {name:?}; the commands are: {names}"))
    })
}

fn overview() -> String {
    let commands = COMMANDS.map(|command| format!("  {:<10}{}\n", command.name, command.summary));
    format!(
        "A local judge for coding-test practice.

Commands:
{}
Examples:
  judge test boj-1525 main.py
  judge stress boj-16954 Main.java
  judge import
  judge stress --help

Exit status: 0 all passed, 1 the program or input failed, 2 the judge could not
do its job. The judge is no sandbox: run only code that you trust.
",
        commands.concat()
    )
}

impl Command {
    fn signature(&self) -> Signature {
        Signature { name: self.name, operands: self.operands, flags: self.flags }
    }

    fn page(&self) -> String {
        let flags = self.signature().all_flags().map(|flag| {
            format!("  {:<22}{}\n", format!("{} {}", flag.name, flag.value), flag.meaning)
        });
        format!(
            "{}.\n\nUsage: {}\n\n{}\nFlags:\n{}\nExamples:\n  {}\n",
            self.summary,
            self.signature().usage(),
            wrapped(self.details),
            flags.collect::<String>(),
            self.examples.join("\n  ")
        )
    }
}
