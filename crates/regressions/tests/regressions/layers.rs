//! The judge's imports go down only, so there can be no circle.

use regressions::{read, workspace};

const LAYERS: [&str; 11] = [
    "cli", "search", "trial", "catalog", "problem", "builtin", "format", "check", "build", "run",
    "base",
];

#[test]
fn no_layer_imports_from_above_and_only_one_file_names_the_built_in_four() {
    for (depth, layer) in LAYERS.into_iter().enumerate() {
        let mut paths = vec![workspace().root.join("crates/judge/src").join(layer)];
        while let Some(path) = paths.pop() {
            if let Ok(entries) = path.read_dir() {
                paths.extend(entries.map(|entry| entry.unwrap().path()));
                continue;
            }
            let may_name_them = layer == "builtin" || path.ends_with("built_in.rs");
            let barred = LAYERS[..depth].iter().chain((!may_name_them).then_some(&"builtin"));
            let source = read(&path);
            for other in barred {
                assert!(
                    !source.contains(&format!("crate::{other}")),
                    "{}: {other}",
                    path.display()
                );
            }
        }
    }
}
