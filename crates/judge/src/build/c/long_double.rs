//! Finds a `long double` that is narrower on this machine than on the sites.

use crate::base::error::Result;
use crate::base::limits::Limits;
use crate::build::{Built, Source, Workshop};
use crate::run::Task;

impl Workshop {
    /// The first line where a source uses a `long double`, if its compiler makes that a mere `double`,
    /// as on Apple silicon. On the sites it has 11 more bits.
    pub fn narrow_long_double(&self, built: &Built) -> Result<Option<usize>> {
        const COMPARES_THEM: &str =
            "int main(void) { return sizeof(long double) > sizeof(double); }";
        let Some(line) = first_long_double(&built.source) else { return Ok(None) };
        let probe = Source::new(&built.source.path, built.source.language, COMPARES_THEM.into());
        let Some(probe) = self.variant(built, &probe)? else { return Ok(None) };
        let run = probe.program(Limits::new(5, 64).into()).run(Task::default())?;
        Ok(run.has_succeeded().then_some(line))
    }
}

/// The first line on which a source really uses a `long double`. Many templates give the type a
/// short name that the program never uses.
fn first_long_double(source: &Source) -> Option<usize> {
    const FUNCTIONS: [&str; 4] = ["sqrtl", "powl", "logl", "cbrtl"];
    if !source.language.is_c_or_cpp() {
        return None;
    }
    let tokens = source.tokens();
    let words: Vec<&str> = tokens.iter().map(|token| token.text).collect();
    let is_used = |name: &str| words.iter().filter(|&&word| word == name).count() > 1;
    let first = (0..words.len()).find(|&index| match (&words[..index], &words[index..]) {
        ([.., "typedef"], ["long", "double", name, ..])
        | ([.., "using", name, "="] | [.., "define", name], ["long", "double", ..]) => {
            is_used(name)
        }
        (_, ["long", "double", ..]) => true,
        (_, rest) => FUNCTIONS.contains(&rest[0]),
    })?;
    Some(source.line_of(tokens[first]))
}
