//! The input that each problem's last search showed, which waits in the cache for `judge add --last`.

use super::{is_path, Catalog};
use crate::base::error::{bail, Result};
use crate::base::text::{fingerprint, read_file};
use crate::problem::Problem;
use std::path::{Path, PathBuf};

/// An input that a report of `stress` has shown.
pub struct CounterExample {
    pub input: String,
    /// The answer. It is `None` where nothing could work it out.
    pub answer: Option<String>,
}

/// What tells a problem from another that takes its place. Each field is empty where it is not
/// known.
struct Identity {
    title: String,
    link: String,
    /// When the folder of its cases was made. Not every file system keeps that, so it stands in only
    /// where there is no input to go by.
    birth: String,
    /// A fingerprint of the first input there.
    first_input: String,
}

impl Catalog {
    /// Keeps an input as the problem's last counter-example. Returns whether the cache has taken
    /// it.
    pub fn remember(&self, problem: &Problem, input: &str, answer: Option<&str>) -> bool {
        let Identity { title, link, birth, first_input } = self.identity(problem);
        let mut texts = vec![&*title, &link, &birth, &first_input, input];
        texts.extend(answer);
        self.workshop.cache().is_some_and(|cache| cache.keep_texts(&self.key(problem), &texts))
    }

    /// Drops the problem's last counter-example, at the start of a search that may show no new one.
    pub fn forget(&self, problem: &Problem) {
        self.workshop.cache().inspect(|cache| cache.forget_texts(&self.key(problem)));
    }

    pub fn last_shown(&self, problem: &Problem) -> Result<CounterExample> {
        let kept = self.workshop.cache().and_then(|cache| cache.kept_texts(&self.key(problem)));
        let Some([title, link, birth, first_input, input, answer @ ..]) = kept.as_deref() else {
            bail!(
                "no counter-example of {} is remembered: that takes a `judge stress` whose report \
                 shows one, with no other after it",
                problem.name
            );
        };
        let now = self.identity(problem);
        let pairs = [(title, &now.title), (link, &now.link), (birth, &now.birth)];
        let has_changed =
            pairs.iter().any(|(then, now)| !then.is_empty() && !now.is_empty() && then != now);
        let has_its_input =
            first_input.is_empty() || self.own_inputs(problem).any(|print| print == *first_input);
        if has_changed || !has_its_input {
            bail!(
                "the last counter-example here is of another problem than {} is now; `judge stress` finds a new one",
                problem.name
            );
        }
        Ok(CounterExample { input: input.clone(), answer: answer.first().cloned() })
    }

    fn identity(&self, problem: &Problem) -> Identity {
        let first_input = self.own_inputs(problem).next();
        let home = self.home(problem).filter(|_| first_input.is_none());
        let birth = home.and_then(|home| home.metadata().ok()?.created().ok());
        Identity {
            title: problem.parts.title.clone().unwrap_or_default(),
            link: problem.parts.link.clone().unwrap_or_default(),
            birth: birth.map_or(String::new(), |time| format!("{time:?}")),
            first_input: first_input.unwrap_or_default(),
        }
    }

    fn home(&self, problem: &Problem) -> Option<PathBuf> {
        self.home_of(&problem.id).ok()
    }

    /// Fingerprints of the inputs in the problem's home. A library's may not be at hand later.
    fn own_inputs<'a>(&self, problem: &'a Problem) -> impl Iterator<Item = String> + 'a {
        let home = self.home(problem);
        let cases = problem.parts.stored.cases.iter();
        let own =
            cases.filter(move |case| home.as_ref().is_some_and(|home| case.path.starts_with(home)));
        own.flat_map(|case| read_file(&case.path)).map(|input| fingerprint(input).to_string())
    }

    /// The cache's key for a problem. A folder is the same problem by whatever path, and an id is
    /// another problem in another workspace.
    fn key(&self, problem: &Problem) -> Vec<u8> {
        let place = match Path::new(&problem.id).canonicalize() {
            Ok(folder) if is_path(&problem.id) => folder,
            _ => {
                let id = problem.id.to_lowercase();
                self.home_of(&id).unwrap_or(id.into())
            }
        };
        place.into_os_string().into_encoded_bytes()
    }
}
