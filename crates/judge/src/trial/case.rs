//! An input to be tried, and where it came from.

use crate::base::deadline::Deadline;
use crate::base::error::Result;
use crate::format::{Extent, Profile};
use crate::problem::{JuryNotes, Producer, Secret, StoredCase, FULL_PATIENCE};
use std::sync::Arc;

/// An input, with its answer where that is known already.
#[derive(Clone)]
pub struct Case {
    pub input: String,
    pub answer: Option<String>,
    pub origin: Origin,
    /// The jury's notes, which only a package's own cases have.
    pub jury: Option<Arc<JuryNotes>>,
}

/// Where an input came from. An index counts the inputs of its kind in one search, from 0.
#[derive(Clone)]
pub enum Origin {
    /// The user has typed it, or named its file.
    Given,
    /// It is the stored case of this name.
    Stored(String),
    /// A generator has printed it. `generator` is that one's index among the problem's.
    Generated { index: usize, generator: usize, producer: Producer },
    /// A description has made it.
    MadeUp { index: usize, profile: Arc<Profile> },
    /// It is a proposal to replace a failing input.
    Shrunk,
}

impl Case {
    /// A case whose answer is yet to be worked out.
    pub fn new(input: String, origin: Origin) -> Case {
        Case { input, answer: None, origin, jury: None }
    }

    pub(super) fn secret(&self) -> Secret<'_> {
        Secret { input: &self.input, answer: self.answer.as_deref(), jury: self.jury.as_deref() }
    }

    /// Reads a stored case. A program that makes the input is stopped at the deadline.
    pub fn read(stored: &StoredCase, deadline: Deadline) -> Result<Case> {
        let (input, answer) = stored.read_within(deadline.cap(FULL_PATIENCE))?;
        Ok(Case {
            input,
            answer,
            origin: Origin::Stored(stored.name.clone()),
            jury: stored.jury.clone(),
        })
    }
}

impl Origin {
    /// What is known about the input, if a description has made it.
    pub fn profile(&self) -> Option<&Profile> {
        let Origin::MadeUp { profile, .. } = self else { return None };
        Some(profile)
    }

    /// Whether the judge has made the input up, so that nobody who knows the problem has seen it.
    pub fn is_made_up(&self) -> bool {
        matches!(self, Origin::MadeUp { .. } | Origin::Shrunk)
    }

    /// How large an input of this origin is.
    pub fn extent_of(&self, input: &str) -> Extent {
        self.profile().map_or_else(|| Extent::of_text(input), |profile| profile.extent.clone())
    }
}
