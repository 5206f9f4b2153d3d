//! Takes the `Limits:` line of each built-in problem from its solution, where alone it is stated,
//! for a judge that is installed away from the workspace. `solutions` holds links to those files,
//! so that a package of this crate has them too.

fn main() {
    // In a workspace the judge reads the line itself, so an edit need not rebuild it.
    println!("cargo::rerun-if-changed=build.rs");
    let mut table = String::new();
    for link in std::fs::read_dir("solutions").into_iter().flatten().flatten() {
        let source = std::fs::read_to_string(link.path()).unwrap_or_default();
        if let Some(limits) = source.lines().find_map(|line| line.strip_prefix("//! Limits:")) {
            table += &format!("{}={limits};", link.file_name().display());
        }
    }
    println!("cargo::rustc-env=BUILT_IN_LIMITS={table}");
}
