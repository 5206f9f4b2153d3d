//! Stored cases: `NAME.in` files, with their answers in `NAME.out` or `NAME.ans`.

use crate::error::{bail, Context, Error, Result};
use crate::problems::{Rules, Sample};
use crate::text;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

pub struct StoredCase {
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

/// The cases in a folder, with `2` before `10`. A folder without any is an error.
pub fn list(folder: &Path) -> Result<Vec<StoredCase>> {
    let reading = format!("cannot read the cases in {}", folder.display());
    let mut cases = Vec::new();
    for entry in fs::read_dir(folder).context(&reading)? {
        let input = entry.context(&reading)?.path();
        if input.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("in")) {
            let answers = ["out", "ans", "OUT", "ANS"].map(|ending| input.with_extension(ending));
            cases.push(StoredCase {
                name: input.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
                answer: answers.into_iter().find(|path| path.exists()),
                input,
            });
        }
    }
    if cases.is_empty() {
        bail!("no cases in {}: a case is NAME.in with NAME.out or NAME.ans", folder.display());
    }
    cases.sort_by_cached_key(|case| {
        let stem = case.name.trim_end_matches(|c: char| c.is_ascii_digit());
        (stem.to_string(), case.name.len(), case.name.clone())
    });
    Ok(cases)
}

impl StoredCase {
    /// The case as a real judge would hold it. Without an answer file, the reference answers.
    pub fn load(&self, rules: Option<&dyn Rules>) -> Result<Sample> {
        let mut input = read(&self.input)?;
        if let Some(rules) = rules.filter(|_| has_odd_spacing(&input)) {
            input = rules.tidy(&input).unwrap_or(input);
        }
        let answer = match (&self.answer, rules) {
            (Some(path), _) => read(path)?,
            (None, Some(rules)) => {
                rules.answer(&input).context("no .out or .ans file, and the input is invalid")?
            }
            (None, None) => bail!("no .out or .ans file, and the problem has no reference"),
        };
        Ok(Sample { input, answer })
    }
}

fn read(path: &Path) -> Result<String> {
    File::open(path).and_then(text::read).context(format!("cannot read {}", path.display()))
}

/// Spacing that comes from typing or pasting, and would trip a right program that reads by line.
fn has_odd_spacing(input: &str) -> bool {
    input.starts_with([' ', '\n'])
        || !input.is_ascii()
        || ["\t", "  ", "\n\n", "\n "].iter().any(|odd| input.contains(odd))
}

/// Where a case is to be saved: `PREFIX.in` and `PREFIX.out`.
pub(crate) struct Destination {
    pub input: PathBuf,
    pub answer: PathBuf,
}

impl Destination {
    /// Fails early where either file exists, so that no search is wasted.
    pub fn new(prefix: &Path) -> Result<Destination> {
        if prefix.to_string_lossy().ends_with(std::path::is_separator) {
            bail!("--save takes a prefix, not a folder: try {}", prefix.join("name").display());
        }
        let [input, answer] = [".in", ".out"].map(|ending| {
            let mut path = prefix.as_os_str().to_owned();
            path.push(ending);
            PathBuf::from(path)
        });
        match [&input, &answer].iter().find(|path| path.symlink_metadata().is_ok()) {
            Some(path) => bail!("{} exists, and --save never overwrites", path.display()),
            None => Ok(Destination { input, answer }),
        }
    }

    /// Writes both files or neither.
    pub fn save(&self, sample: &Sample) -> Result<()> {
        create(&self.input, &sample.input)?;
        create(&self.answer, &sample.answer).inspect_err(|_: &Error| {
            let _ = fs::remove_file(&self.input);
        })
    }
}

fn create(path: &Path, text: &str) -> Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))
        .and_then(|()| File::create_new(path)?.write_all(text.as_bytes()))
        .context(format!("cannot save {}", path.display()))
}
