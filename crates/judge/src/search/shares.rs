//! Keeps any one kind of input from taking all of a search's time.

use crate::format::{Size, Slot};
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

/// How long each kind of input may take before it is held to its share.
const SLACK: Duration = Duration::from_millis(1500);

/// The kinds of input whose time is counted apart.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Tiny inputs, and changes to small ones. The other kinds' shares are measured by their time.
    Small,
    Middle,
    Big,
    Largest,
    Slower,
    /// Inputs from the problem's own generators.
    Generated,
}

impl Kind {
    pub fn of(slot: Slot) -> Kind {
        match slot {
            Slot::New(Size::Tiny) | Slot::Changed => Kind::Small,
            Slot::New(Size::Middle) => Kind::Middle,
            Slot::New(Size::Big) => Kind::Big,
            Slot::New(Size::Largest) => Kind::Largest,
            Slot::Slower => Kind::Slower,
        }
    }

    /// How many seconds this kind may take for each second that the small inputs have taken.
    fn share(self) -> f64 {
        match self {
            Kind::Small | Kind::Middle => 1.0,
            Kind::Big | Kind::Slower => 0.6,
            Kind::Largest => 0.8,
            Kind::Generated => 3.0,
        }
    }
}

/// The time that each kind has taken, in the program and in the problem's parts together.
#[derive(Default)]
pub struct Shares(Mutex<State>);

#[derive(Default)]
struct State {
    spent: [Duration; Kind::Generated as usize + 1],
    has_refused: bool,
}

impl Shares {
    pub fn charge(&self, kind: Kind, time: Duration) {
        self.state().spent[kind as usize] += time;
    }

    /// Whether the next input of a kind is to be run, and not left out.
    pub fn allow(&self, kind: Kind) -> bool {
        let mut state = self.state();
        let most = SLACK + state.spent[Kind::Small as usize].mul_f64(kind.share());
        let is_allowed = state.spent[kind as usize] <= most;
        state.has_refused |= !is_allowed;
        is_allowed
    }

    /// Whether any input has been left out, so that the same seed may not run the same ones again.
    pub fn have_left_any_out(&self) -> bool {
        self.state().has_refused
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().expect("nothing panics with the lock held")
    }
}
