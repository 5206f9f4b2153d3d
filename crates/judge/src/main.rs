fn main() -> std::process::ExitCode {
    judge::main(std::env::args_os().skip(1).collect())
}
