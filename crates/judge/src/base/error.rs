//! Why the judge could not do its job. A fault of the judged program is a verdict instead.

use std::fmt::{self, Display};

/// A sentence for the user that names what went wrong. It makes the exit status 2.
#[derive(Clone, Debug)]
pub struct Error(pub String);

/// The result of any step of the judge.
pub type Result<T> = std::result::Result<T, Error>;

impl Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

/// Turns any error into an [`Error`] that first says what was being done.
pub(crate) trait Context<T> {
    fn context(self, doing: impl Display) -> Result<T>;
}

impl<T, E: Display> Context<T> for std::result::Result<T, E> {
    fn context(self, doing: impl Display) -> Result<T> {
        self.map_err(|cause| Error(format!("{doing}: {cause}")))
    }
}

/// Returns from the function with a formatted [`Error`].
macro_rules! bail {
    ($($message:tt)*) => {
        return Err($crate::base::error::Error(format!($($message)*)))
    };
}
pub(crate) use bail;
