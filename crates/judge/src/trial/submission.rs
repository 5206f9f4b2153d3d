//! The user's program, built and ready to run.

use crate::base::error::Result;
use crate::build::{check_system, Built, Language, Program, Starter, Workshop};
use crate::check::redirect::{FileName, Files};
use crate::check::sanitizer::Checked;
use crate::problem::{Refusal, Site};
use crate::run::Run;
use std::sync::{Arc, OnceLock};

/// The program that is being judged.
pub struct Submission {
    pub program: Program,
    /// The program's build. A command has none.
    pub built: Option<Built>,
    /// What chooses between warm and ordinary runs. A command has none.
    pub(super) starter: Option<Starter>,
    pub refusals: Vec<Refusal>,
    pub workshop: Arc<Workshop>,
    site: &'static Site,
    language: Option<&'static Language>,
    pub(super) files: Files,
    local_file: OnceLock<FileName>,
    checked: OnceLock<Option<Checked>>,
}

impl Submission {
    /// A submission with no build, which is all that a command needs.
    pub(super) fn new(
        workshop: &Arc<Workshop>,
        program: Program,
        site: &'static Site,
        language: Option<&'static Language>,
        files: Files,
    ) -> Submission {
        Submission {
            program,
            built: None,
            starter: None,
            refusals: Vec::new(),
            workshop: workshop.clone(),
            site,
            language,
            files,
            local_file: OnceLock::new(),
            checked: OnceLock::new(),
        }
    }

    /// Looks at a run for signs that the program needs more than its input. It fails if that is a
    /// library which this machine lacks, and takes note if it is a file of the user's.
    pub fn inspect(&self, run: &Run, had_input: bool) -> Result<()> {
        if let (Some(language), false) = (self.language, run.has_succeeded()) {
            self.site.check_libraries(&run.stderr, language)?;
            check_system(&run.stderr, language)?;
        }
        if let Some(file) = self.files.suspected_in(run).find(|file| file.is_in_reach && had_input)
        {
            self.local_file.get_or_init(|| file.clone());
        }
        Ok(())
    }

    /// Whether the program takes its input for a file that is all there, so that nobody can talk to
    /// it.
    pub fn needs_whole_input(&self) -> bool {
        self.program.is_served_a_file || self.built.as_ref().is_some_and(takes_all_at_once)
    }

    /// A file of the user's that a run has used in place of its input or output. Whatever that run
    /// printed, the program would fail on the site.
    pub fn local_file(&self) -> Option<&FileName> {
        self.local_file.get()
    }

    /// Whether a bad index can go unnoticed in the program's language. In all but C and C++, it is
    /// a crash.
    pub fn can_corrupt_memory(&self) -> bool {
        self.built.as_ref().is_some_and(|built| built.source.language.is_c_or_cpp())
    }

    /// The checked build, which is made when it is first needed. Returns `None` where the language
    /// or the machine has none.
    pub fn checked(&self) -> Option<&Checked> {
        let build = || {
            let built = self.workshop.checked(self.built.as_ref()?)?;
            Some(Checked::new(&built, self.program.limits))
        };
        self.checked.get_or_init(build).as_ref()
    }
}

/// Whether a source maps its input into memory, or counts on one `read` to give all of it.
fn takes_all_at_once(built: &Built) -> bool {
    let words: Vec<&str> = built.source.tokens().iter().map(|token| token.text).collect();
    words.windows(3).any(|call| {
        matches!(call, ["mmap", "(", _] | ["fstat" | "read", "(", "0" | "STDIN_FILENO"])
    })
}
