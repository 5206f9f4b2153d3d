//! Problems from the Competitive Companion browser extension, which sends each as one JSON object.

mod address;
mod listener;

pub use listener::Listener;

use super::folder;
use super::metadata::{self, Metadata};
use super::statement::{SampleReceipt, Statement};
use super::workspace::Workspace;
use crate::base::error::{bail, Error, Result};
use crate::base::json::Json;
use crate::base::limits::{megabytes_from, time_from, Limits};
use crate::base::link::Link;
use crate::base::text::{clean, one_line};
use crate::base::Sample;
use crate::problem::Stated;
use address::Address;
use std::path::PathBuf;
use std::time::Duration;

const LONGEST_TITLE: usize = 200;
const LONGEST_LINK: usize = 2000;
const MOST_SAMPLES: usize = 1000;

/// One problem, as the extension has read it from its page.
pub struct Parcel {
    pub statement: Statement,
    /// Whether the site has a program read or write a file, in place of a stream.
    pub uses_files: bool,
    /// Whether the usual value stands in for a limit that could not be read.
    pub has_guessed_limits: bool,
    address: Address,
}

/// Where imported problems go.
pub enum Shelf {
    Crates(Workspace),
    /// Problems become folders `<site>/<number>` below this one.
    Folders(PathBuf),
}

/// Where a problem has been stored, and what was there already.
pub struct Receipt {
    /// The id by which the other commands name the problem.
    pub id: String,
    /// Whether it is a crate, and not a folder.
    pub is_crate: bool,
    /// The file that states its limits: a crate's source, or a folder's `metadata.yaml`.
    pub limits_file: PathBuf,
    /// The limits that hold now, which an earlier import or the user may have written.
    pub limits: Option<Limits>,
    pub samples: SampleReceipt,
}

impl Parcel {
    pub fn parse(text: &str) -> Result<Parcel> {
        let mut object = Json::parse(text)?;
        let (Some(name), Json::List(tests)) =
            (object.take("name").into_text(), object.take("tests"))
        else {
            bail!(
                "it is no problem from Competitive Companion: it lacks a name or a list of tests"
            );
        };
        let title = format!("{:.LONGEST_TITLE$}", one_line(&name));
        let url = one_line(&object.take("url").into_text().unwrap_or_default());
        let link = if url.len() <= LONGEST_LINK { Link::parse(&url) } else { None };
        let is_interactive = object.take("interactive") == Json::Flag(true);
        // The extension sends null for a limit that it could not read.
        let time = time_limit(object.take("timeLimit"));
        let megabytes = memory_limit(object.take("memoryLimit"));
        let usual = Stated::DEFAULT.limits;
        let limits = Limits {
            time: time.unwrap_or(usual.time),
            megabytes: megabytes.unwrap_or(usual.megabytes),
        };
        Ok(Parcel {
            has_guessed_limits: time.is_none() || megabytes.is_none(),
            address: Address::of(link.as_ref(), &title),
            uses_files: is_a_file(object.take("input")) || is_a_file(object.take("output")),
            statement: Statement {
                link: link.is_some().then(|| url.clone()),
                title: (!title.is_empty()).then_some(title),
                limits: Some(limits),
                is_interactive,
                // An interactive problem's are a conversation, which no program can be held to.
                samples: if is_interactive { Vec::new() } else { samples(tests)? },
            },
        })
    }

    /// Stores the problem. A second click on it adds only the samples that are new.
    pub fn store(&self, shelf: &Shelf) -> Result<Receipt> {
        let number = self.free_number(shelf);
        match shelf {
            Shelf::Crates(workspace) => {
                let id = format!("{}-{number}", self.address.site);
                if !workspace.crate_folder(&id).is_dir() {
                    self.statement.write_crate(workspace, &id)?;
                }
                Ok(Receipt {
                    is_crate: true,
                    limits_file: workspace.solution(&id),
                    limits: in_force(workspace.header(&id).limits()),
                    samples: self.statement.write_samples(&workspace.samples(&id))?,
                    id,
                })
            }
            Shelf::Folders(root) => {
                let folder = root.join(&self.address.site).join(number);
                self.statement.write_metadata(&folder)?;
                Ok(Receipt {
                    id: folder.strip_prefix(".").unwrap_or(&folder).display().to_string(),
                    is_crate: false,
                    limits_file: folder.join(metadata::FILE_NAME),
                    limits: Metadata::read(&folder)
                        .ok()
                        .and_then(|stored| in_force(stored.limits())),
                    samples: self.statement.write_samples(&folder)?,
                })
            }
        }
    }

    /// A number for the problem that no other has. Two problems may give one made-up number, and
    /// their samples must not mix.
    fn free_number(&self, shelf: &Shelf) -> String {
        let Address { site, number, is_official } = &self.address;
        let mut free = number.clone();
        for suffix in 2.. {
            let holder = shelf.title_at(site, &free);
            if *is_official || holder.is_none() || holder == self.statement.title {
                break;
            }
            free = format!("{number}-{suffix}");
        }
        free
    }
}

impl Shelf {
    fn title_at(&self, site: &str, number: &str) -> Option<String> {
        match self {
            Shelf::Crates(workspace) => {
                workspace.header(&format!("{site}-{number}")).title().map(String::from)
            }
            Shelf::Folders(root) => folder::title(&root.join(site).join(number)),
        }
    }
}

/// The limits that hold, given those that a file states. Returns `None` if those cannot be read.
fn in_force(stated: Option<Result<Stated>>) -> Option<Limits> {
    Some(stated.unwrap_or(Ok(Stated::DEFAULT)).ok()?.limits)
}

fn is_a_file(mut stream: Json) -> bool {
    stream.take("type").into_text().is_some_and(|kind| kind == "file")
}

fn time_limit(milliseconds: Json) -> Option<Duration> {
    time_from(milliseconds.into_number()? / 1000.0)
}

/// A memory limit in whole MB. A page may state it in kilobytes, which leaves a fraction.
fn memory_limit(megabytes: Json) -> Option<u64> {
    megabytes_from(megabytes.into_number()?.ceil())
}

fn samples(tests: Vec<Json>) -> Result<Vec<(String, Sample)>> {
    if tests.len() > MOST_SAMPLES {
        bail!("it has more than {MOST_SAMPLES} tests");
    }
    let mut samples = Vec::new();
    for (mut test, number) in tests.into_iter().zip(1..) {
        let texts = test.take("input").into_text().zip(test.take("output").into_text());
        let (input, answer) =
            texts.ok_or(Error(format!("its test {number} lacks an input or an output")))?;
        samples.push((
            format!("sample-{number}"),
            Sample { input: clean(input), answer: clean(answer) },
        ));
    }
    Ok(samples)
}
