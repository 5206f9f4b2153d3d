//! The judge's imports go down only, and no circle of them joins the files of a layer either.

use regressions::{read, workspace};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

const LAYERS: [&str; 11] = [
    "cli", "search", "trial", "catalog", "problem", "builtin", "format", "check", "build", "run",
    "base",
];

/// The names that lead from the crate's root to a module or an item, as in `format`, `learn`.
type RustPath = Vec<String>;

/// The source of each module.
struct Modules(BTreeMap<RustPath, String>);

impl Modules {
    fn of_the_judge() -> Modules {
        let mut modules = Modules(BTreeMap::new());
        for layer in LAYERS {
            let folder = workspace().root.join("crates/judge/src").join(layer);
            modules.add_folder(&folder, &[layer.into()]);
        }
        modules
    }

    fn add_folder(&mut self, folder: &Path, module: &[String]) {
        for entry in folder.read_dir().unwrap() {
            let path = entry.unwrap().path();
            let name = path.file_stem().unwrap().to_str().unwrap().to_string();
            let inner = [module, &[name]].concat();
            if path.is_dir() {
                self.add_folder(&path, &inner);
            } else if path.ends_with("mod.rs") {
                self.0.insert(module.into(), read(&path));
            } else if path.extension().is_some_and(|ending| ending == "rs") {
                self.0.insert(inner, read(&path));
            }
        }
    }

    /// The full paths in a module's statements that start with these words, outside its tests.
    fn imports(&self, module: &RustPath, starts: &[&str]) -> Vec<RustPath> {
        let code = self.0[module].split("#[cfg(test)]").next().unwrap();
        let trees = code.split(';').filter_map(|statement| {
            let (before, tree) = statement.rsplit_once("use ")?;
            starts.contains(&before.rsplit('\n').next().unwrap().trim()).then_some(tree)
        });
        trees.flat_map(paths_in).map(|path| from_the_root(module, &path)).collect()
    }

    /// The module that defines an item, behind any that only pass it on.
    fn home_of(&self, item: &RustPath) -> Option<RustPath> {
        let length = (1..=item.len()).rev().find(|&length| self.0.contains_key(&item[..length]))?;
        let module = item[..length].to_vec();
        let imports = self.imports(&module, &["", "pub", "pub(crate)", "pub(super)"]);
        let passed_on =
            imports.iter().find(|&other| other != item && other.last() == item.get(length));
        passed_on.and_then(|import| self.home_of(import)).or(Some(module))
    }

    /// Passing an item on is no use of it.
    fn used_by(&self, module: &RustPath) -> BTreeSet<RustPath> {
        let homes = self.imports(module, &[""]).into_iter().filter_map(|item| self.home_of(&item));
        homes.filter(|home| home != module).collect()
    }
}

/// Spells out a tree such as `a::{b, c::D}`. rustfmt leaves no deeper one here.
fn paths_in(tree: &str) -> Vec<String> {
    let tree: String = tree.split_whitespace().collect::<Vec<_>>().join(" ");
    let (start, leaves) = tree.split_once('{').unwrap_or(("", &tree));
    let leaves = leaves.split([',', '{', '}']).filter_map(|leaf| leaf.split_whitespace().next());
    leaves.map(|leaf| format!("{start}{leaf}")).collect()
}

fn from_the_root(module: &RustPath, path: &str) -> RustPath {
    let mut full = module.clone();
    for name in path.split("::") {
        match name {
            "crate" => full.clear(),
            "std" => full = vec![name.into()],
            "super" => _ = full.pop(),
            "self" => {}
            _ => full.push(name.into()),
        }
    }
    full
}

#[test]
fn no_layer_imports_from_above_and_only_one_file_names_the_built_in_four() {
    for (module, source) in &Modules::of_the_judge().0 {
        let depth = LAYERS.iter().position(|layer| *layer == module[0]).unwrap();
        let may_name_them = module[0] == "builtin" || *module == ["catalog", "built_in"];
        for other in LAYERS[..depth].iter().chain((!may_name_them).then_some(&"builtin")) {
            assert!(!source.contains(&format!("crate::{other}")), "{module:?}: {other}");
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let modules = Modules::of_the_judge();
    let mut left: BTreeMap<&RustPath, BTreeSet<RustPath>> =
        modules.0.keys().map(|module| (module, modules.used_by(module))).collect();
    assert!(left.values().filter(|used| !used.is_empty()).count() > 100, "few imports were read");
    // A file is on no circle if it uses none of those that are left, or none of them uses it.
    while let Some(&free) = left.keys().find(|&&module| {
        !left[module].iter().any(|used| left.contains_key(used))
            || !left.values().any(|used| used.contains(module))
    }) {
        left.remove(free);
    }
    let circles = left.iter().map(|(module, used)| {
        let used = used.iter().filter(|used| left.contains_key(used)).map(|used| used.join("::"));
        format!("{} uses {}\n", module.join("::"), used.collect::<Vec<_>>().join(", "))
    });
    assert!(left.is_empty(), "{}", circles.collect::<String>());
}
