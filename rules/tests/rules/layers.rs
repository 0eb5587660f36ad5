//! A module uses only those in the layers below its own.

use std::collections::HashSet;
use std::path::Path;

use itertools::Itertools;
use regex::Regex;
use walkdir::WalkDir;

/// Lowest first. Modules of one layer know nothing of each other.
const LAYERS: &[&[&str]] = &[
    &["cold", "dice", "names", "status", "stored", "types"],
    &["items"],
    &["battle"],
    &["effects"],
    &["dex"],
    &["ruleset"],
    &["expression", "levelled"],
    &["expeditions", "guild", "journeys", "tactics"],
    &["games"],
    &["odds", "region", "simulation"],
    &["lib"],
];

/// A name that a file takes from a module at the top of the crate.
struct Import {
    file: String,
    from: String,
    name: String,
    /// By `pub use`, which gives callers a path and is no use of the name.
    is_reexport: bool,
}

impl Import {
    fn module(&self) -> &str {
        self.file.split('/').next().unwrap()
    }

    fn points_up(&self) -> bool {
        let layer = |module| {
            let found = LAYERS.iter().position(|layer| layer.contains(&module));
            found.unwrap_or_else(|| panic!("{module} needs a place in LAYERS"))
        };
        self.from != self.module() && layer(&*self.from) >= layer(self.module())
    }
}

/// `file` is a module's path, as in `battle/roster`.
fn imports(file: &str, source: &str) -> Vec<Import> {
    let paths = Regex::new(r"(pub use )?\b((?:crate::|super::)+)((?:\w+::)*)(\{[^;]*\}|\w+)");
    let source = source.split("#[cfg(test)]").next().unwrap();
    let code = source.lines().filter(|line| !line.trim().starts_with("//"));
    let mut found = Vec::new();
    for path in paths.unwrap().captures_iter(&{ code }.join("\n")) {
        let start = match path[2].matches("super").count() {
            0 => None,
            ups => file.split('/').rev().skip(ups).last(),
        };
        let names = path[4].split(|c: char| !c.is_alphanumeric() && c != '_');
        for name in names.filter(|name| !name.is_empty()) {
            let from = start.or(path[3].split_terminator("::").next());
            found.push(Import {
                file: file.to_owned(),
                from: from.unwrap_or(name).to_owned(),
                name: name.to_owned(),
                is_reexport: path.get(1).is_some(),
            });
        }
    }
    found
}

/// The uses that point up, directly or through a lower module's re-export.
fn offences(imports: &[Import]) -> Vec<String> {
    let (reexports, uses): (Vec<_>, Vec<_>) = imports.iter().partition(|one| one.is_reexport);
    let lifted = reexports.iter().filter(|one| one.points_up());
    let lifted: HashSet<_> = lifted.map(|one| (one.module(), &*one.name)).collect();
    uses.iter()
        .filter(|one| one.points_up() || lifted.contains(&(&*one.from, &*one.name)))
        .map(|one| format!("{} uses {}::{}", one.file, one.from, one.name))
        .collect()
}

#[test]
fn layers_point_down() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut all = Vec::new();
    for entry in WalkDir::new(&root).into_iter().map(Result::unwrap) {
        if entry.file_type().is_file() {
            let file = entry.path().strip_prefix(&root).unwrap().with_extension("");
            let file = file.iter().map(|part| part.to_str().unwrap());
            let source = std::fs::read_to_string(entry.path()).unwrap();
            all.extend(imports(
                &file.filter(|&part| part != "mod").join("/"),
                &source,
            ));
        }
    }
    assert!(all.len() > 1_000, "only {} imports were found", all.len());
    assert_eq!(offences(&all), [""; 0]);
}

#[test]
fn the_check_sees_each_way_of_pointing_up() {
    let files = [
        ("dex", "pub use crate::games::homebrew;"),
        (
            "dex/layer",
            "use super::{homebrew, Species}; use crate::types::Type;",
        ),
        ("effects/hook", "use super::super::dex::Dex;"),
        ("guild/round", "fn f() { crate::tactics::go() }"),
    ];
    let all = files.map(|(file, source)| imports(file, source));
    assert_eq!(
        offences(&all.into_iter().flatten().collect_vec()),
        [
            "dex/layer uses dex::homebrew",
            "effects/hook uses dex::Dex",
            "guild/round uses tactics::go"
        ]
    );
}
