//! Times the template's input and output against std's usual idiom, as whole programs side by side.

use judge::base::random::Rng;
use judge::base::scratch::Scratch;
use regressions::process::compile;
use regressions::timing::{is_smoke_run, least_seconds};
use regressions::{read, write};
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

struct Shape {
    name: &'static str,
    /// A file of `benches/programs`.
    program: &'static str,
    line: fn(&mut Rng) -> String,
}

const fn shape(name: &'static str, program: &'static str, line: fn(&mut Rng) -> String) -> Shape {
    Shape { name, program, line }
}

const SUMS: &str = "many_sums";
/// The first four make the geometric mean.
const SHAPES: &[Shape] = &[
    shape("0 to 10^18", SUMS, |rng| pair(rng, 0, 10i64.pow(18))),
    shape("1 to 18 digits", SUMS, |rng| format!("{} {}", any_length(rng), any_length(rng))),
    shape("-10^6 to 10^6", SUMS, |rng| pair(rng, -1_000_000, 1_000_000)),
    shape("one digit", SUMS, |rng| pair(rng, 0, 9)),
    shape("1 to 10^9", SUMS, |rng| pair(rng, 1, 1_000_000_000)),
    shape("-100 to 100", SUMS, |rng| pair(rng, -100, 100)),
    shape("1 to 10^5, CRLF", SUMS, |rng| pair(rng, 1, 100_000) + "\r"),
    shape("1 to 10^5, end space", SUMS, |rng| pair(rng, 1, 100_000) + " "),
    shape("words", "many_words", |rng| {
        (0..rng.within(1..=12)).map(|_| char::from(b'a' + rng.below(26) as u8)).collect()
    }),
    shape("grid rows", "many_rows", |rng| (0..WIDTH).map(|_| rng.pick(&['.', '#'])).collect()),
    shape("floats, 4 places", "many_floats", |rng| format!("{:.4}", float(rng))),
    shape("floats, 17 digits", "many_floats", |rng| float(rng).to_string()),
];
const WIDTH: usize = 20;

fn pair(rng: &mut Rng, least: i64, most: i64) -> String {
    let mut number = || least + rng.below((most - least + 1) as usize) as i64;
    format!("{} {}", number(), number())
}

fn any_length(rng: &mut Rng) -> usize {
    let least = 10usize.pow(rng.below(18) as u32);
    rng.within(least..=10 * least - 1)
}

fn float(rng: &mut Rng) -> f64 {
    rng.bits() as i64 as f64 / 1e16
}

fn main() {
    let scratch = Scratch::new().unwrap();
    let (folder, lines) = (scratch.path(), if is_smoke_run() { 1000 } else { 1_000_000 });
    let template = read("scripts/template/src/main.rs");
    let block = &template[template.find("// ---- ").unwrap()..];
    let build = |name: &str, rest: &str| {
        let source = read(format!("crates/regressions/benches/programs/{name}.rs")) + rest;
        if !folder.join(name).exists() {
            compile("rustc", &["--edition=2021", "-O"], &source, &folder.join(name)).expect(0, &[]);
        }
        folder.join(name).join("Main")
    };

    let mut ratios = Vec::new();
    for Shape { name, program, line } in SHAPES {
        let mut rng = Rng::new(1);
        let width = if *program == "many_rows" { format!(" {WIDTH}") } else { String::new() };
        let text: String = (0..lines).map(|_| line(&mut rng) + "\n").collect();
        write(folder.join("input"), format!("{lines}{width}\n{text}"));
        let (ours, idiom) = (build(program, block), build("idiom", ""));
        let [ours_took, idiom_took] =
            least_seconds(9, [&mut || run(&ours, program), &mut || run(&idiom, program)]);
        assert!(read(ours.with_extension("out")) == read(idiom.with_extension("out")), "{name}");

        let ratio = idiom_took / ours_took;
        println!("{name:<22}{:>5.1} ms, {ratio:.2} times the idiom's speed", 1000.0 * ours_took);
        ratios.push((ratio, if *program == SUMS { 1.7 } else { 1.0 }));
    }
    let mean = ratios[..4].iter().map(|(ratio, _)| ratio).product::<f64>().powf(0.25);
    println!("geometric mean of the first four: {mean:.2}");
    ratios.push((mean, 2.5));
    assert!(is_smoke_run() || ratios.iter().all(|(ratio, least)| ratio >= least), "too slow");
}

fn run(binary: &Path, program: &str) {
    let output = binary.with_extension("out");
    let _ = fs::remove_file(&output); // Truncating a file can wait for the disk.
    let input = File::open(binary.ancestors().nth(2).unwrap().join("input")).unwrap();
    let mut command = Command::new(binary);
    command.arg(program).stdin(input).stdout(File::create(output).unwrap());
    assert!(command.env_remove("LD_LIBRARY_PATH").status().unwrap().success());
}
