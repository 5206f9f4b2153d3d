//! `judge import`

use super::flags::{flag, Flag};
use super::{report, Args, Command, Console, Status};
use crate::base::error::{bail, Error, Result};
use crate::base::text::{counted, quoted, short_path};
use crate::catalog::companion::{Listener, Parcel, Receipt, Shelf};
use crate::catalog::workspace::Workspace;
use crate::catalog::{Statement, HERE};
use std::path::PathBuf;
use std::sync::Mutex;

const PORT: Flag = flag("--port", "N", "the port (default: a free one of the extension's own)");

pub const COMMAND: Command = Command {
    name: "import",
    operands: "[DIR]",
    summary: "Take problems from your browser, through Competitive Companion",
    details: "It listens until Ctrl-C. One click on the browser extension stores a problem or a whole \
        contest, with titles, links, limits and samples. In a workspace with no DIR, each becomes a \
        crate. Otherwise each becomes the folder DIR/SITE/NUMBER, where DIR left out is the current \
        folder. Nothing is ever overwritten.",
    flags: &[&[PORT]],
    examples: &["judge import", "judge import contests"],
    run,
};

/// An answer with this many decimal places is seldom meant to be matched exactly.
const PLACES_OF_AN_ESTIMATE: usize = 4;

fn run(mut args: Args, console: &mut Console) -> Result<Status> {
    let port = args.value(&PORT, "a number from 0 to 65535", |text| text.parse().ok())?;
    let shelf = shelf(args.plain.pop_front().map(PathBuf::from))?;
    args.finish()?;
    let listener = Listener::open(port)?;
    let place = match &shelf {
        Shelf::Crates(_) => "a crate of this workspace".to_string(),
        Shelf::Folders(root) => {
            format!("a folder {}", short_path(&root.join("SITE").join("NUMBER")))
        }
    };
    console.say(&format!(
        "Listening on port {}, until Ctrl-C.\nOpen a problem or a contest in your browser, and click \
         Competitive Companion. Each problem becomes {place}.",
        listener.port
    ))?;

    // The lock also keeps two requests from storing at once.
    let console = Mutex::new(console);
    listener.serve(
        |body| import(&body, &shelf, &console),
        |why: &Error| _ = Console::Stderr.say(&format!("\nA request was refused: {why}")),
    );
    Ok(Status::Passed)
}

fn shelf(folder: Option<PathBuf>) -> Result<Shelf> {
    match (folder, Workspace::find()) {
        (Some(folder), _) if folder.is_file() => bail!("{} is not a folder", folder.display()),
        (Some(folder), _) => Ok(Shelf::Folders(folder)),
        (None, Some(workspace)) if workspace.holds_current_folder() => Ok(Shelf::Crates(workspace)),
        (None, _) => Ok(Shelf::Folders(HERE.into())),
    }
}

fn import(body: &str, shelf: &Shelf, console: &Mutex<&mut Console>) -> Result<()> {
    let parcel = Parcel::parse(body)?;
    let mut console = console.lock().expect("storing does not panic");
    let receipt = parcel.store(shelf)?;
    let mut lines = vec![format!("\n{}", headline(&parcel.statement, &receipt))];
    lines.extend(kept(&parcel, &receipt));
    lines.extend(caveats(&parcel, &receipt));
    lines.push(next_step(&parcel.statement, &receipt));
    console.say(&lines.join("\n"))
}

fn headline(statement: &Statement, receipt: &Receipt) -> String {
    let mut facts = Vec::from_iter(receipt.limits.map(|limits| limits.to_string()));
    facts.push(counted(statement.samples.len(), "sample"));
    let known = receipt.samples.known;
    if known > 0 {
        facts.push(format!("{known} stored already"));
    }
    format!("{}: {} ({})", receipt.id, statement.title.as_deref().unwrap_or(""), facts.join(", "))
}

/// Says where the page now differs from what an earlier import, or the user, has stored.
fn kept(parcel: &Parcel, receipt: &Receipt) -> Vec<String> {
    let mut lines = Vec::new();
    match parcel.statement.limits {
        Some(limits) if receipt.limits != Some(limits) && !parcel.has_guessed_limits => {
            lines.push(format!(
                "The page's limits are {limits}, but those in {} were kept. Correct them there.",
                short_path(&receipt.limits_file)
            ))
        }
        _ => {}
    }
    for (path, answer) in &receipt.samples.other_answers {
        lines.push(format!(
            "The page has another answer, {}, but {} was kept. To take the page's, delete that \
             case's files and click again.",
            quoted(answer.trim_end()),
            short_path(path)
        ));
    }
    lines
}

/// Says what could make a right program fail here.
fn caveats(parcel: &Parcel, receipt: &Receipt) -> Vec<String> {
    let mut caveats = Vec::new();
    if parcel.statement.is_interactive {
        let folder = if receipt.is_crate { "its crate's folder judge" } else { "its folder" };
        caveats.push(format!(
            "It is interactive. To have it judged, put an interactor.EXT in {folder}: the manual, \
             crates/judge/README.md, has one of ten lines under \"The problem is interactive\". \
             Until then, `run` lets you play the judge's side."
        ));
    }
    let file = receipt.limits_file.file_name().unwrap_or_default().display();
    if parcel.has_guessed_limits && receipt.limits == parcel.statement.limits {
        caveats.push(format!(
            "A limit could not be read from its page. Correct the guess in its {file}."
        ));
    }
    if parcel.uses_files {
        caveats.push(
            "Its site has programs use files. Here they use standard input and output, so open the \
             files only in the copy that you submit."
                .into(),
        );
    }
    if parcel.statement.samples.iter().any(|(_, sample)| has_an_estimate(&sample.answer)) {
        let line = if receipt.is_crate { "//! Tolerance: 1e-6" } else { "tolerance: 1e-6" };
        caveats.push(format!(
            "Its answers have decimals. If it allows an error, add a line like this to its {file}:\n  {line}"
        ));
    }
    caveats
}

fn has_an_estimate(answer: &str) -> bool {
    let mut after_points = answer.split('.').skip(1);
    after_points
        .any(|rest| rest.bytes().take_while(u8::is_ascii_digit).count() >= PLACES_OF_AN_ESTIMATE)
}

fn next_step(statement: &Statement, receipt: &Receipt) -> String {
    let verb = if statement.is_interactive { "run" } else { "test" };
    if receipt.is_crate {
        let command = report::command(&[verb, &receipt.id]);
        return format!("Write {}, then:\n  {command}", short_path(&receipt.limits_file));
    }
    format!(
        "Next, with your own file for a.cpp:\n  {}",
        report::command(&[verb, &receipt.id, "a.cpp"])
    )
}
