//! Plain textbook solutions, and the small wrong programs that one mistake turns them into.
//!
//! Right, they are the benchmarks' baselines. Wrong, they are what `judge stress` must catch.
//! They trust their input, and return `None` where a real program would crash or never end.

/// Declares a problem's mistakes, each with what it does wrong.
macro_rules! mistakes {
    ($($name:ident: $what:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Mistake { $($name),* }
        use Mistake::*;
        pub const MISTAKES: &[(Mistake, &str)] = &[$(($name, $what)),*];
    };
}

mod ladder;
mod maze;
mod puzzle;
mod snakes;

/// A search that has queued this much would run out of time or memory on a site.
const MOST_QUEUED: f64 = 1e8;

type Solve = dyn Fn(&str) -> Option<String> + Send + Sync;

pub struct Program {
    pub id: &'static str,
    /// Its name, and what it does wrong.
    pub mistake: Option<(String, &'static str)>,
    pub solve: Box<Solve>,
}

impl Program {
    /// What selects it on the `textbook` command line.
    pub fn arguments(&self) -> Vec<&str> {
        std::iter::once(self.id).chain(self.mistake.iter().map(|(name, _)| name.as_str())).collect()
    }
}

pub fn programs() -> impl Iterator<Item = Program> {
    variants("boj-1525", puzzle::MISTAKES, puzzle::solve)
        .chain(variants("boj-16928", snakes::MISTAKES, snakes::solve))
        .chain(variants("boj-16954", maze::MISTAKES, maze::solve))
        .chain(variants("swea-1210", ladder::MISTAKES, ladder::solve))
}

/// The program that these arguments of `textbook` select.
pub fn program(arguments: &[&str]) -> Program {
    programs().find(|program| program.arguments() == arguments).expect("a known program")
}

fn variants<Mistake: Copy + std::fmt::Debug + Send + Sync>(
    id: &'static str,
    mistakes: &'static [(Mistake, &'static str)],
    solve: fn(&str, Option<Mistake>) -> Option<String>,
) -> impl Iterator<Item = Program> {
    std::iter::once(None).chain(mistakes.iter().copied().map(Some)).map(move |entry| Program {
        id,
        mistake: entry.map(|(mistake, what)| (format!("{mistake:?}"), what)),
        solve: Box::new(move |input| solve(input, entry.map(|(mistake, _)| mistake))),
    })
}

fn numbers(input: &str) -> Vec<usize> {
    input.split_whitespace().map(|word| word.parse().expect("a number")).collect()
}
