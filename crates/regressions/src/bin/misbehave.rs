//! A program for the judge's tests. Each line of its input is an order, such as `sleep`.

use regressions::process::spawn;
use std::hint::black_box;
use std::io::{stdin, stdout, Write};
use std::process::{Command, Stdio};
use std::time::Duration;

fn main() {
    // Orders on the command line leave the input unread.
    let mut orders: Vec<String> = std::env::args().skip(1).collect();
    if orders.is_empty() {
        orders = stdin().lines().map_while(Result::ok).collect();
    }
    for order in orders {
        let (verb, text) = order.split_once(' ').unwrap_or((&order, ""));
        obey(verb, text);
    }
}

fn obey(verb: &str, text: &str) {
    let number = || text.parse::<usize>().expect("a number");
    match verb {
        "print" => println!("{text}"),
        "warn" => eprintln!("{text}"),
        "echo" => drop(std::io::copy(&mut stdin(), &mut stdout())),
        "repeat-lines" => {
            stdin().lines().take(number()).for_each(|line| println!("{:?}", line.unwrap()))
        }
        "read" => drop(stdin().read_line(&mut String::new()).unwrap()),
        "ask" => {
            for question in 0..number() {
                println!("{question}");
                obey("read", "");
            }
        }
        "expect" => {
            assert!(std::io::read_to_string(stdin()).ok() == std::fs::read_to_string(text).ok())
        }
        "show" => print!("{}", std::fs::read_to_string(text).unwrap()),
        "exit" => std::process::exit(number() as i32),
        "abort" => std::process::abort(),
        "sleep" => std::thread::sleep(Duration::from_secs(60)),
        "nap" => std::thread::sleep(Duration::from_millis(number() as u64)),
        "spin" => while black_box(true) {},
        "work" => {
            let has_run = || {
                let stat = std::fs::read_to_string("/proc/self/schedstat").unwrap();
                stat.split(' ').next().unwrap().parse::<usize>().unwrap() / 1_000_000
            };
            while has_run() < number() {}
        }
        "flood" => while stdout().write_all(&[b'y'; 4096]).is_ok() {},
        "flood-stderr" => (0..number()).for_each(|line| eprint!("{}", format_line(line))),
        "allocate" => {
            // In steps, and slowly enough that a judge that fails to stop it harms nobody.
            for _ in 0..number() {
                black_box(vec![1u8; 1 << 20].leak());
                std::thread::sleep(Duration::from_micros(200));
            }
        }
        "recurse" => drop(recurse(number())),
        "litter" => std::fs::write(std::env::temp_dir().join("litter"), "").unwrap(),
        "daemon" => daemon(text),
        "child" => drop(spawn(this_program().arg(text)).wait()),
        "spin-once" if std::fs::File::create_new(text).is_ok() => obey("spin", ""),
        "spin-once" => {}
        "fail-once" => {
            if std::fs::File::create_new(text).is_ok() {
                std::process::exit(1);
            }
        }
        _ => panic!("unknown order {verb}"),
    }
}

/// Formatted first, since stderr is unbuffered and would take each padding space alone.
fn format_line(number: usize) -> String {
    format!("{number:>100}\n")
}

fn this_program() -> Command {
    Command::new(std::env::current_exe().unwrap())
}

/// Leaves two sleepers that hold stdout, one outside the process group, and notes all three ids.
fn daemon(id_file: &str) {
    let mut ids = format!("{}\n", std::process::id());
    for leaves_group in [false, true] {
        let mut sleeper = this_program();
        sleeper.arg("sleep").stdin(Stdio::null());
        if leaves_group {
            #[cfg(unix)]
            std::os::unix::process::CommandExt::process_group(&mut sleeper, 0);
        }
        ids += &format!("{}\n", judge::start_patiently(|| sleeper.spawn()).unwrap().id());
    }
    std::fs::write(id_file, ids).unwrap();
}

/// Takes a little over 1 KB of stack for each level.
fn recurse(depth: usize) -> u8 {
    let mut frame = [1u8; 1024];
    if depth > 0 {
        black_box(&mut frame)[0] = recurse(depth - 1);
    }
    black_box(&frame)[0]
}
