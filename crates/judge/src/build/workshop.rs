//! What all builds share: the tools that have been found, the cache, and the pool.

use super::cache::Cache;
use super::languages::ignored_variables;
use super::tools::Tool;
use super::Language;
use crate::base::error::Result;
use crate::run::Pool;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

/// What every build of one command shares.
pub struct Workshop {
    pub pool: Arc<Pool>,
    cache: OnceLock<Option<Cache>>,
    /// The tools that have been looked for, by the name of their language.
    tools: Mutex<HashMap<&'static str, Result<Arc<Tool>>>>,
}

impl Workshop {
    pub fn new(jobs: Option<usize>) -> Workshop {
        Workshop {
            pool: Arc::new(Pool::new(jobs, ignored_variables())),
            cache: OnceLock::new(),
            tools: Mutex::default(),
        }
    }

    pub fn cache(&self) -> Option<&Cache> {
        self.cache.get_or_init(Cache::open).as_ref()
    }

    /// Whether this machine can build the language.
    pub fn has(&self, language: &'static Language) -> bool {
        Tool::is_in_sight(language) || self.tool(language).is_ok()
    }

    pub(super) fn tool(&self, language: &'static Language) -> Result<Arc<Tool>> {
        let mut tools = self.tools.lock().expect("finding a tool does not panic");
        let found = tools.entry(language.name);
        found.or_insert_with(|| Tool::find(language, &self.pool).map(Arc::new)).clone()
    }
}
