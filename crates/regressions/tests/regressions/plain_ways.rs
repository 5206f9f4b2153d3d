//! The plain program that each solution's README starts with is whole, and right.

use crate::support::*;
use judge::base::scratch::Scratch;
use regressions::process::compile;
use regressions::read;

fn plain_program(id: &str) -> String {
    let readme = read(format!("crates/{id}/README.md"));
    let (_, rest) = readme.split_once("## The plain way").unwrap();
    rest.split_once("```rust\n").unwrap().1.split_once("```").unwrap().0.into()
}

fn compiles_alone_with(rustc: &str) {
    each(shipped(), |id| {
        let scratch = Scratch::new().unwrap();
        let flags = ["--edition=2021", "-Dwarnings", "--emit=metadata"];
        compile(rustc, &flags, &plain_program(id), scratch.path()).expect(0, &[]);
    });
}

#[test]
fn it_compiles_alone_and_passes_the_samples_and_a_search() {
    compiles_alone_with("rustc");
    each(shipped(), |id| {
        let desk = Desk::with_solutions();
        desk.write("plain.rs", plain_program(id));
        desk.ask(&format!("test {id} plain.rs --time-limit 20")).expect(0, &[]);
        let stress = format!("stress {id} plain.rs --time-limit 20 --seed 1 --runs 100");
        desk.ask(&stress).expect(0, &["No failure in 100 cases"]);
    });
}

#[test]
#[ignore = "needs Rust 1.63, as /usr/bin/rustc (Debian 12's package) or in OLD_RUSTC"]
fn it_compiles_with_rust_1_63_too() {
    compiles_alone_with(&old_rustc());
}
