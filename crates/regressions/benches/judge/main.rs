//! Times the judge's commands, each beside the plain way to do the same, and fails where one misses
//! its target. It needs bash, g++, python3, a JDK and GNU time.

mod bench;
mod budgets;
mod builds;
mod catches;
mod contest;
mod dialogues;
mod packages;
mod searches;

use bench::Bench;

type Part = fn(&mut Bench);

/// The parts, each with the name that chooses it on the command line.
const PARTS: [(&str, Part); 13] = [
    ("builds", builds::cpp_file),
    ("builds", builds::problem_folder),
    ("builds", builds::many_problems),
    ("searches", searches::four_solutions),
    ("languages", searches::by_a_description),
    ("budgets", budgets::slow_parts),
    ("budgets", budgets::shrinking_large_inputs),
    ("memory", searches::memory_of_growing),
    ("contest", contest::eight_problems),
    ("contest", contest::one_large_sample),
    ("dialogues", dialogues::many_questions),
    ("packages", packages::whole_package),
    ("catches", catches::wrong_programs),
];

fn main() {
    let chosen: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let mut bench = Bench::new();
    for (name, part) in PARTS {
        if chosen.is_empty() || chosen.iter().any(|word| word == name) {
            part(&mut bench);
        }
    }
    bench.finish();
}
