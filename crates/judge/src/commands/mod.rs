//! The commands. The short ones are here.

mod stress;
mod test;

use crate::args::Command;
use crate::catalog::Catalog;
use crate::console::{print, say, warn};
use crate::error::{Context, Result};
use crate::limits::Limits;
use crate::problems::{self, Focus};
use crate::random::fresh_seed;
use crate::text;
use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal};
use std::path::Path;

/// The exit status, from best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Passed = 0,
    Failed = 1,
    NotJudged = 2,
}

pub fn run(command: Command) -> Result<Status> {
    let catalog = Catalog::load()?;
    match command {
        Command::Test(arguments) => return test::run(&catalog, &arguments),
        Command::Stress(arguments) => return stress::run(&catalog, &arguments),
        Command::Validate { id, file } => return validate(&catalog, &id, file.as_deref()),
        Command::Print(text) => print(&text)?,
        Command::List => list(&catalog)?,
        Command::Generate { id, seed } => generate(&catalog, &id, seed)?,
        Command::Explain { id, file } => explain(&catalog, &id, file.as_deref())?,
    }
    Ok(Status::Passed)
}

fn list(catalog: &Catalog) -> Result<()> {
    let width = catalog.ids.iter().map(String::len).max().unwrap_or(0);
    let row = |id: &str, limits: &str, rules: &str, title: &str| {
        say(format!("{id:<width$}  {limits:<14}  {rules:<5}  {title}").trim_end())
    };
    row("problem", "limits", "rules", "title")?;
    for id in &catalog.ids {
        let limits = catalog.limits(id)?.unwrap_or(Limits::DEFAULT).to_string();
        match problems::find(id) {
            Some(rules) => row(id, &limits, "yes", rules.title())?,
            None => {
                let title = catalog.workspace.as_ref().and_then(|workspace| workspace.title(id));
                row(id, &limits, "no", &title.unwrap_or_default())?;
            }
        }
    }
    Ok(())
}

fn generate(catalog: &Catalog, name: &str, given_seed: Option<u64>) -> Result<()> {
    let seed = given_seed.unwrap_or_else(fresh_seed);
    let (family, sample) = catalog.rules(name)?.generate(seed);
    if given_seed.is_none() {
        warn(&format!("seed {seed} ({family})"));
    }
    print(&sample.input)
}

fn validate(catalog: &Catalog, name: &str, file: Option<&Path>) -> Result<Status> {
    let rules = catalog.rules(name)?;
    let fault = match read(file) {
        Ok(input) => rules.validate(&input).err().map(|invalid| invalid.to_string()),
        Err(error) if error.kind() == ErrorKind::InvalidData => Some(error.to_string()),
        Err(error) => return Err(error).context(reading(file)),
    };
    match fault {
        None => say(&format!("valid input for {}", rules.id())).map(|()| Status::Passed),
        Some(fault) => {
            say(&format!("invalid input for {}: {fault}", rules.id())).map(|()| Status::Failed)
        }
    }
}

fn explain(catalog: &Catalog, name: &str, file: Option<&Path>) -> Result<()> {
    let rules = catalog.rules(name)?;
    let input = read(file).context(reading(file))?;
    let picture = rules.draw(&input, Focus::Everything);
    print(&picture.context(format!("invalid input for {}", rules.id()))?)
}

fn read(file: Option<&Path>) -> io::Result<String> {
    if let Some(path) = file {
        return text::read(File::open(path)?);
    }
    if io::stdin().is_terminal() {
        warn("Paste the input, then press Ctrl-D.");
    }
    text::read(io::stdin())
}

fn reading(file: Option<&Path>) -> String {
    format!("cannot read {}", file.unwrap_or(Path::new("the input")).display())
}
