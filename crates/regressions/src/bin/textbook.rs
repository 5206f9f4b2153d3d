//! A textbook solution as a program, right or with one mistake: `textbook ID [MISTAKE]`.

use regressions::textbook;
use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let Some(program) = textbook::programs().find(|program| program.arguments() == arguments)
    else {
        eprintln!("usage: textbook ID [MISTAKE], which is one of:");
        textbook::programs().for_each(|program| eprintln!("  {}", program.arguments().join(" ")));
        return ExitCode::from(2);
    };
    let input = std::io::read_to_string(std::io::stdin()).expect("the input is text");
    print!("{}", (program.solve)(&input).expect("index out of bounds"));
    ExitCode::SUCCESS
}
