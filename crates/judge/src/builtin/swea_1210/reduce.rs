//! Smaller and simpler ladder files. A file stays ten grids of 100 by 100, since programs
//! hard-code that, so a ladder that is not needed becomes the trivial one.

use super::{Ladder, Rung, EDGE};
use crate::builtin::removals;

pub fn not_trivial(ladders: &[Ladder]) -> Vec<usize> {
    (0..ladders.len()).filter(|&index| ladders[index] != Ladder::trivial()).collect()
}

pub fn smaller(ladders: &[Ladder]) -> impl Iterator<Item = Vec<Ladder>> + '_ {
    let keeping = |kept: Vec<usize>| {
        let pick =
            |index| if kept.contains(&index) { ladders[index].clone() } else { Ladder::trivial() };
        (0..ladders.len()).map(pick).collect()
    };
    removals(not_trivial(ladders)).map(keeping).chain(with_one_changed(ladders, smaller_ladders))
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
    let with_rungs =
        |rungs: Vec<Rung>| Ladder { rungs, poles: ladder.poles.clone(), goal: ladder.goal };
    let walk = ladder.walk();
    let crossed =
        ladder.rungs.iter().filter(|rung| [rung.left, rung.right].contains(&walk[rung.row]));
    let fewer_rungs =
        std::iter::once(crossed.copied().collect()).chain(removals(ladder.rungs.clone()));

    // Taking a rung away reroutes the walk. Among the last few, move the goal along with it.
    let few = if ladder.rungs.len() <= 8 { &ladder.rungs[..] } else { &[] };
    let rerouted = few.iter().flat_map(move |gone| {
        let rest = with_rungs(few.iter().copied().filter(|rung| rung != gone).collect());
        [gone.left, gone.right].map(|goal| Ladder { goal, ..rest.clone() })
    });

    let inner_poles = ladder.poles[1..ladder.poles.len() - 1].to_vec();
    let fewer_poles = removals(inner_poles).map(|inner| {
        let poles = [&[0], &inner[..], &[EDGE]].concat();
        let mut rungs = ladder.rungs.clone();
        rungs.retain(|rung| poles.contains(&rung.left) && poles.contains(&rung.right));
        let goal = poles[poles.partition_point(|&pole| pole <= ladder.goal) - 1];
        Ladder { poles, rungs, goal }
    });
    fewer_rungs.map(with_rungs).chain(fewer_poles).chain(rerouted)
}

/// The same ladder with its inner poles as far left as they go.
fn packed(ladder: &Ladder) -> Ladder {
    let moved =
        |x: usize| if x == EDGE { x } else { 2 * ladder.poles.partition_point(|&pole| pole < x) };
    let rung =
        |&Rung { row, left, right }: &Rung| Rung { row, left: moved(left), right: moved(right) };
    Ladder {
        poles: ladder.poles.iter().map(|&x| moved(x)).collect(),
        rungs: ladder.rungs.iter().map(rung).collect(),
        goal: moved(ladder.goal),
    }
}
