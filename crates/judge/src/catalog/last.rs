//! The last counter-example of each problem, which waits in the cache for `judge add --last`.

use super::is_path;
use crate::base::error::{bail, Result};
use crate::build::Workshop;
use crate::problem::Problem;
use std::path::Path;

/// An input that a program has failed on.
pub struct CounterExample {
    pub input: String,
    /// `None` where nothing could answer it.
    pub answer: Option<String>,
}

impl Problem {
    /// Tells whether the cache has taken it.
    pub fn remember(&self, workshop: &Workshop, input: &str, answer: Option<&str>) -> bool {
        let texts: Vec<&str> = [input].into_iter().chain(answer).collect();
        workshop.cache().is_some_and(|cache| cache.keep_texts(&self.cache_key(), &texts))
    }

    pub fn last_counter_example(&self, workshop: &Workshop) -> Result<CounterExample> {
        let kept = workshop.cache().and_then(|cache| cache.kept_texts(&self.cache_key()));
        let mut texts = kept.into_iter().flatten();
        let Some(input) = texts.next() else {
            bail!("no counter-example of {} is remembered; `judge stress` finds one", self.name);
        };
        Ok(CounterExample { input, answer: texts.next() })
    }

    /// A folder is the same problem by whatever path.
    fn cache_key(&self) -> Vec<u8> {
        match Path::new(&self.id).canonicalize() {
            Ok(folder) if is_path(&self.id) => folder.into_os_string().into_encoded_bytes(),
            _ => self.id.to_lowercase().into_bytes(),
        }
    }
}
