//! The layout of `src/`: which folder may use which, and that no files use each other in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// A folder may use only those after it.
const LAYERS: [&str; 7] = ["cli", "net", "http", "service", "wire", "games", "limits"];

/// A path from the crate's root, such as `["games", "cat", "Cell"]`.
type ItemPath = Vec<String>;

/// The text of each file, by its module.
struct Sources(BTreeMap<ItemPath, String>);

impl Sources {
    fn of_crate() -> Self {
        let mut sources = Self(BTreeMap::new());
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
        LAYERS.iter().for_each(|&layer| sources.read(&root.join(layer), vec![layer.to_owned()]));
        sources
    }

    fn read(&mut self, folder: &Path, module: ItemPath) {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            let inner = [&module[..], &[path.file_stem().unwrap().to_str().unwrap().to_owned()]].concat();
            if path.is_dir() {
                self.read(&path, inner);
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                let name = if path.ends_with("mod.rs") { module.clone() } else { inner };
                self.0.insert(name, std::fs::read_to_string(path).unwrap());
            }
        }
    }

    /// Every path in a module's code that starts at `crate`, `super` or a module inside it.
    fn paths_in(&self, module: &[String]) -> Vec<ItemPath> {
        let code: Vec<&str> = self.0[module].lines().map(|line| line.split("//").next().unwrap()).collect();
        let code = code.join(" ").replace("::", " :: ");
        let spaced: String = code
            .chars()
            .flat_map(|c| if c.is_alphanumeric() || "_:".contains(c) { vec![c] } else { vec![' ', c, ' '] })
            .collect();
        let (tokens, mut paths): (Vec<&str>, _) = (spaced.split_whitespace().collect(), Vec::new());
        for start in (1..tokens.len() - 1).filter(|&at| tokens[at - 1] != "::" && tokens[at + 1] == "::") {
            let is_child = self.0.contains_key(&[module, &[tokens[start].to_owned()]].concat());
            if is_child || ["crate", "super"].contains(&tokens[start]) {
                expand(&mut &tokens[start..], module.to_vec(), &mut paths);
            }
        }
        paths
    }

    /// The module whose file defines what `path` names, through any re-exports.
    fn home(&self, path: &[String]) -> ItemPath {
        let length = (1..=path.len()).rfind(|&length| self.0.contains_key(&path[..length])).unwrap();
        let (module, item) = (&path[..length], path.get(length));
        let is_source =
            |other: &ItemPath| other.last() == item && other.starts_with(module) && other.len() > length + 1;
        self.paths_in(module)
            .into_iter()
            .find(is_source)
            .map_or_else(|| module.to_vec(), |source| self.home(&source))
    }

    /// For each module, the others that it uses.
    fn uses(&self) -> BTreeMap<ItemPath, BTreeSet<ItemPath>> {
        let used_by = |module: &ItemPath| {
            self.paths_in(module).iter().map(|path| self.home(path)).filter(|used| used != module).collect()
        };
        self.0.keys().map(|module| (module.clone(), used_by(module))).collect()
    }

    fn lines_with(&self, layer: &str, words: &[&str]) -> Vec<&str> {
        let texts = self.0.iter().filter(|(module, _)| module[0] == layer).map(|(_, text)| text);
        texts
            .flat_map(|text| text.lines())
            .filter(|line| words.iter().any(|word| line.contains(word)))
            .collect()
    }
}

/// Reads a path, or a tree of them in braces, from the front of `tokens`.
fn expand(tokens: &mut &[&str], mut path: ItemPath, paths: &mut Vec<ItemPath>) {
    loop {
        match *tokens.split_off_first().unwrap() {
            "{" => loop {
                expand(tokens, path.clone(), paths);
                // This also passes any `as name`.
                if *std::iter::from_fn(|| tokens.split_off_first())
                    .find(|token| [",", "}"].contains(token))
                    .unwrap()
                    == "}"
                    || tokens[0] == "}" && tokens.split_off_first().is_some()
                {
                    return;
                }
            },
            "crate" => path.clear(),
            "super" => drop(path.pop()),
            "self" => {}
            name => path.push(name.to_owned()),
        }
        if tokens.first() != Some(&"::") {
            return paths.push(path);
        }
        tokens.split_off_first();
    }
}

/// The modules that lie on a circle, or between two.
fn tangled(mut uses: BTreeMap<ItemPath, BTreeSet<ItemPath>>) -> Vec<String> {
    loop {
        let is_loose = |module: &&ItemPath| {
            !uses[*module].iter().any(|used| uses.contains_key(used))
                || !uses.values().any(|used| used.contains(*module))
        };
        let Some(loose) = uses.keys().find(is_loose).cloned() else {
            return uses.keys().map(|module| module.join("::")).collect();
        };
        uses.remove(&loose);
    }
}

#[test]
fn a_folder_uses_only_those_below_it_and_net_uses_only_limits() {
    let level = |module: &ItemPath| LAYERS.iter().position(|&layer| layer == module[0]);
    for (module, used) in Sources::of_crate().uses() {
        for used in used {
            assert!(level(&used) >= level(&module), "{module:?} uses {used:?}");
            assert!(!["wire", "games"].contains(&module[0].as_str()) || used[0] != "limits", "{module:?}");
            assert!(
                module[0] != "net" || ["net", "limits"].contains(&used[0].as_str()),
                "{module:?} uses {used:?}"
            );
        }
    }
}

#[test]
fn no_files_use_each_other_in_a_circle() {
    assert_eq!(tangled(Sources::of_crate().uses()), [""; 0]);
}

#[test]
fn the_lower_layers_know_nothing_of_the_web() {
    let sources = Sources::of_crate();
    let web = ["axum", "hyper", "tower"];
    let wire = ["serde", "utoipa", "JSON", "curl", "`/", "tokio", "async ", "std::io", "std::fs", "tracing"];
    for (layer, words) in
        [("service", &web[..]), ("wire", &web), ("wire", &["tokio"]), ("games", &web), ("games", &wire)]
    {
        assert_eq!(sources.lines_with(layer, words), [""; 0], "in {layer}");
    }
}

#[test]
fn a_circle_is_found_through_braces_and_re_exports() {
    let sources = |last: &str| {
        let files = [
            ("a", "mod b; mod c; pub use b::{B, Other as Name,}; pub use c::C;"),
            ("a::b", "use super::{self, C}; // super::B"),
            ("a::c", last),
        ];
        Sources(
            files.map(|(name, text)| (name.split("::").map(str::to_owned).collect(), text.to_owned())).into(),
        )
    };
    assert_eq!(tangled(sources("fn c() { crate::a::B::new() }").uses()), ["a", "a::b", "a::c"]);
    assert_eq!(tangled(sources("fn c() {} // crate::a::B").uses()), ["a", "a::b"]);
}
