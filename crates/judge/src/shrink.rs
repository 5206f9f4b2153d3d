//! Reduces a failing case until nothing smaller or simpler still fails.

use crate::error::Error;
use crate::problems::{parse, Problem, Sample};
use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

/// Why shrinking stopped before it was done.
#[derive(Debug)]
pub enum Halt {
    OutOfTime,
    Broken(Error),
}

/// Runs the program on a case, and tells whether it fails as before.
pub type StillFails<'a> = dyn FnMut(Sample) -> Result<bool, Halt> + 'a;

/// The last case for which `still_fails` says yes is the result.
pub(crate) fn shrink<P: Problem>(
    mut case: P::Case,
    still_fails: &mut StillFails,
) -> Result<(), Halt> {
    let (hasher, mut tried) = (RandomState::new(), HashSet::new());
    tried.insert(hasher.hash_one(P::render(&case)));
    // Invalid proposals are dropped here, so a problem need not avoid making them.
    let mut fails = |candidate: &P::Case| {
        let input = P::render(candidate);
        if !tried.insert(hasher.hash_one(&input)) || parse::<P>(&input).is_err() {
            return Ok(false);
        }
        still_fails(Sample { input, answer: P::solve(candidate) })
    };
    loop {
        while sweep(&mut case, |case| Box::new(P::smaller(case)), &mut fails)? {}
        if !sweep(&mut case, |case| Box::new(P::simpler(case)), &mut fails)? {
            return Ok(());
        }
    }
}

/// One pass over the proposals; tells whether any was taken. After one is, the pass goes on from
/// the same place in the new case's list, since the earlier ones would mostly pass again.
fn sweep<Case>(
    case: &mut Case,
    propose: impl Fn(&Case) -> Box<dyn Iterator<Item = Case> + '_>,
    fails: &mut impl FnMut(&Case) -> Result<bool, Halt>,
) -> Result<bool, Halt> {
    let (mut place, mut has_changed) = (0, false);
    loop {
        let mut taken = None;
        for candidate in propose(case).skip(place) {
            if fails(&candidate)? {
                taken = Some(candidate);
                break;
            }
            place += 1;
        }
        match taken {
            Some(candidate) => (*case, has_changed) = (candidate, true),
            None => return Ok(has_changed),
        }
    }
}

/// The list without all of it, then without each half, each quarter, ..., each single item.
pub fn removals<T: Clone>(items: Vec<T>) -> impl Iterator<Item = Vec<T>> {
    let count = items.len();
    let sizes =
        std::iter::successors(Some(count.max(1)), |&size| (size > 1).then(|| size.div_ceil(2)));
    sizes
        .flat_map(move |size| (0..count).step_by(size).map(move |at| (at, count.min(at + size))))
        .map(move |(start, end)| [&items[..start], &items[end..]].concat())
}
