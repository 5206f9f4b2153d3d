//! Smaller and simpler ladder files. A file stays ten grids of 100 by 100, since programs
//! hard-code that, so a ladder that is not needed becomes the trivial one.

use super::{Ladder, Rung, EDGE};
use crate::base::runs;

pub fn not_trivial(ladders: &[Ladder]) -> Vec<usize> {
    (0..ladders.len()).filter(|&index| ladders[index] != Ladder::trivial()).collect()
}

pub fn smaller(ladders: &[Ladder]) -> impl Iterator<Item = Vec<Ladder>> + '_ {
    let fewer = removals(not_trivial(ladders)).map(|kept| keeping(ladders, &kept));
    fewer.chain(with_one_changed(ladders, smaller_ladders))
}

fn keeping(ladders: &[Ladder], kept: &[usize]) -> Vec<Ladder> {
    let mut fewer = vec![Ladder::trivial(); ladders.len()];
    for &index in kept {
        fewer[index] = ladders[index].clone();
    }
    fewer
}

/// A ladder moved to the front, then with its goal or its poles further left.
pub fn simpler(ladders: &[Ladder]) -> impl Iterator<Item = Vec<Ladder>> + '_ {
    let mut at_front = ladders.to_vec();
    at_front.sort_by_key(|ladder| *ladder == Ladder::trivial());
    std::iter::once(at_front).chain(with_one_changed(ladders, |ladder| {
        let goals = ladder.poles.iter().take(2).filter(|&&pole| pole < ladder.goal);
        let goals = goals.map(|&goal| Ladder { goal, ..ladder.clone() });
        goals.chain([packed(ladder)])
    }))
}

fn with_one_changed<'a, Changes: Iterator<Item = Ladder> + 'a>(
    ladders: &'a [Ladder],
    changes: fn(&'a Ladder) -> Changes,
) -> impl Iterator<Item = Vec<Ladder>> + 'a {
    not_trivial(ladders).into_iter().flat_map(move |index| {
        changes(&ladders[index])
            .map(move |changed| [&ladders[..index], &[changed], &ladders[index + 1..]].concat())
    })
}

fn smaller_ladders(ladder: &Ladder) -> impl Iterator<Item = Ladder> + '_ {
    with_fewer_rungs(ladder).chain(with_fewer_poles(ladder)).chain(rerouted(ladder))
}

fn with_rungs(ladder: &Ladder, rungs: Vec<Rung>) -> Ladder {
    Ladder { rungs, poles: ladder.poles.clone(), goal: ladder.goal }
}

/// The ladder with fewer rungs. The first proposal keeps only those that the walk crosses.
fn with_fewer_rungs(ladder: &Ladder) -> impl Iterator<Item = Ladder> + '_ {
    let walk = ladder.walk();
    let crossed =
        ladder.rungs.iter().filter(|rung| [rung.left, rung.right].contains(&walk[rung.row]));
    let choices = std::iter::once(crossed.copied().collect()).chain(removals(ladder.rungs.clone()));
    choices.map(|rungs| with_rungs(ladder, rungs))
}

fn with_fewer_poles(ladder: &Ladder) -> impl Iterator<Item = Ladder> + '_ {
    let inner_poles = ladder.poles[1..ladder.poles.len() - 1].to_vec();
    removals(inner_poles).map(|inner| {
        let poles = [&[0], &inner[..], &[EDGE]].concat();
        let mut rungs = ladder.rungs.clone();
        rungs.retain(|rung| poles.contains(&rung.left) && poles.contains(&rung.right));
        let goal = poles[poles.partition_point(|&pole| pole <= ladder.goal) - 1];
        Ladder { poles, rungs, goal }
    })
}

/// The ladder with one rung less and the goal at either end of it, since taking a rung away
/// reroutes the walk. This is only for a ladder with few rungs.
fn rerouted(ladder: &Ladder) -> impl Iterator<Item = Ladder> + '_ {
    const FEW_RUNGS: usize = 8;
    let few = if ladder.rungs.len() <= FEW_RUNGS { &ladder.rungs[..] } else { &[] };
    few.iter().flat_map(move |gone| {
        let rest = with_rungs(ladder, few.iter().copied().filter(|rung| rung != gone).collect());
        [gone.left, gone.right].map(|goal| Ladder { goal, ..rest.clone() })
    })
}

/// The same ladder with its inner poles as far left as they go.
fn packed(ladder: &Ladder) -> Ladder {
    let moved =
        |x: usize| if x == EDGE { x } else { 2 * ladder.poles.partition_point(|&pole| pole < x) };
    let rungs = ladder.rungs.iter().map(|rung| Rung {
        row: rung.row,
        left: moved(rung.left),
        right: moved(rung.right),
    });
    Ladder {
        poles: ladder.poles.iter().map(|&x| moved(x)).collect(),
        rungs: rungs.collect(),
        goal: moved(ladder.goal),
    }
}

/// The list without all of it, then without each half, each quarter, ..., each single item.
fn removals<T: Clone>(items: Vec<T>) -> impl Iterator<Item = Vec<T>> {
    runs(items.len()).map(move |run| [&items[..run.start], &items[run.end..]].concat())
}
