//! Checks the layout of `src/`: which folder may use which, and that no files use each other in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::{Ident, LitStr, Token, UseTree, Visibility, braced, bracketed, parenthesized, token};

/// The folders of `src/`. Each may use only those after it.
const LAYERS: [&str; 7] = ["cli", "net", "http", "service", "wire", "games", "limits"];

/// The segments of a path, such as `["games", "cat", "Cell"]`.
type ItemPath = Vec<String>;

/// For each module, the other modules that it uses.
type Uses = BTreeMap<ItemPath, BTreeSet<ItemPath>>;

fn child_of(parent: &[String], name: impl ToString) -> ItemPath {
    let mut path = parent.to_vec();
    path.push(name.to_string());
    path
}

/// The text of every Rust file in the layers, by its module.
fn crate_files() -> BTreeMap<ItemPath, String> {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut files = BTreeMap::new();
    for layer in LAYERS {
        read_folder(&src.join(layer), &[layer.to_owned()], &mut files);
    }
    files
}

fn read_folder(folder: &Path, module: &[String], files: &mut BTreeMap<ItemPath, String>) {
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        let child = child_of(module, path.file_stem().unwrap().display());
        if path.is_dir() {
            read_folder(&path, &child, files);
        } else if path.ends_with("mod.rs") {
            files.insert(module.to_vec(), std::fs::read_to_string(path).unwrap());
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.insert(child, std::fs::read_to_string(path).unwrap());
        }
    }
}

/// A path as it stands in the code, with the module that it stands in.
struct WrittenPath {
    module: ItemPath,
    segments: ItemPath,
}

/// Adds every path in `input` to `found`. This walks the tokens and not the syntax tree, because the tree does not go
/// into macros and attributes.
fn collect_paths(input: ParseStream, module: &[String], found: &mut Vec<WrittenPath>) -> syn::Result<()> {
    while !input.is_empty() {
        let inside;
        if input.peek(Ident::peek_any) && input.peek2(Token![::]) {
            for segments in parse_paths(input)? {
                found.push(WrittenPath { module: module.to_vec(), segments });
            }
        } else if input.peek(LitStr) {
            if let Some(segments) = quoted_path(&input.parse()?) {
                found.push(WrittenPath { module: module.to_vec(), segments });
            }
        } else if input.peek(Token![pub]) {
            // The path in `pub(in crate::games)` is not a use of that module.
            input.parse::<Visibility>()?;
        } else if input.peek(Token![mod]) && input.peek3(token::Brace) {
            input.parse::<Token![mod]>()?;
            let name: Ident = input.parse()?;
            braced!(inside in input);
            collect_paths(&inside, &child_of(module, name), found)?;
        } else if input.peek(token::Brace) {
            braced!(inside in input);
            collect_paths(&inside, module, found)?;
        } else if input.peek(token::Bracket) {
            bracketed!(inside in input);
            collect_paths(&inside, module, found)?;
        } else if input.peek(token::Paren) {
            parenthesized!(inside in input);
            collect_paths(&inside, module, found)?;
        } else {
            skip_token(input)?;
        }
    }
    Ok(())
}

fn skip_token(input: ParseStream) -> syn::Result<()> {
    input.step(|cursor| {
        let (_, rest) = cursor.token_tree().expect("the input is not empty");
        Ok(((), rest))
    })
}

/// Parses one path, such as `a::b`, or several that start alike, such as `a::{b, c::d}`.
fn parse_paths(input: ParseStream) -> syn::Result<Vec<ItemPath>> {
    let mut segments = vec![Ident::parse_any(input)?.to_string()];
    while input.peek(Token![::]) {
        input.parse::<Token![::]>()?;
        if input.peek(token::Brace) {
            return Ok(flatten(&segments, &input.parse()?));
        }
        if input.peek(Ident::peek_any) {
            segments.push(Ident::parse_any(input)?.to_string());
        }
    }
    Ok(vec![segments])
}

/// The paths that `prefix::tree` imports.
fn flatten(prefix: &[String], tree: &UseTree) -> Vec<ItemPath> {
    match tree {
        UseTree::Path(path) => flatten(&child_of(prefix, &path.ident), &path.tree),
        UseTree::Name(name) => vec![child_of(prefix, &name.ident)],
        UseTree::Rename(rename) => vec![child_of(prefix, &rename.ident)],
        UseTree::Glob(_) => vec![prefix.to_vec()],
        UseTree::Group(group) => group.items.iter().flat_map(|item| flatten(prefix, item)).collect(),
    }
}

/// The path in a string such as that of `#[serde(with = "super::hex")]`.
fn quoted_path(string: &LitStr) -> Option<ItemPath> {
    // A doc comment also reaches the parser as a string, which begins with the space after the slashes.
    let text = string.value();
    if text.starts_with(' ') || !text.contains("::") {
        return None;
    }
    let path: syn::Path = string.parse().ok()?;
    Some(path.segments.iter().map(|segment| segment.ident.to_string()).collect())
}

/// The path from the crate's root that `written` stands for. It is `None` unless `written` starts at `crate`, `super`,
/// `self` or a child module.
fn resolve(written: &WrittenPath, files: &BTreeMap<ItemPath, String>) -> Option<ItemPath> {
    let first = written.segments[0].as_str();
    let starts_at_child = files.contains_key(&child_of(&written.module, first));
    if !starts_at_child && !["crate", "super", "self"].contains(&first) {
        return None;
    }

    let mut path = written.module.clone();
    for segment in &written.segments {
        match segment.as_str() {
            "crate" => path.clear(),
            "super" => path.truncate(path.len() - 1),
            "self" => {}
            _ => path.push(segment.clone()),
        }
    }
    Some(path)
}

/// For each file's module, the items of this crate that the file names.
struct NamedItems(BTreeMap<ItemPath, Vec<ItemPath>>);

impl NamedItems {
    fn of(files: &BTreeMap<ItemPath, String>) -> Self {
        let mut named = BTreeMap::new();
        for (module, text) in files {
            let mut written = Vec::new();
            let parser = |input: ParseStream| collect_paths(input, module, &mut written);
            if let Err(error) = parser.parse_str(text) {
                panic!("cannot parse {module:?}: {error}");
            }
            let items = written.iter().filter_map(|path| resolve(path, files)).collect();
            named.insert(module.clone(), items);
        }
        Self(named)
    }

    /// The module whose file defines `item`. Re-exports from a child module are followed.
    fn defining_module(&self, item: &[String]) -> ItemPath {
        let Some(length) = (1..=item.len()).rfind(|&length| self.0.contains_key(&item[..length])) else {
            panic!("{item:?} is in none of the layers");
        };
        let module = &item[..length];
        let name = item.get(length);

        for other in &self.0[module] {
            let is_in_child = other.starts_with(module) && other.len() > length + 1;
            if is_in_child && other.last() == name {
                return self.defining_module(other);
            }
        }
        module.to_vec()
    }
}

fn uses_of(files: &BTreeMap<ItemPath, String>) -> Uses {
    let named = NamedItems::of(files);
    let mut uses = Uses::new();
    for (module, items) in &named.0 {
        let mut used: BTreeSet<ItemPath> = items.iter().map(|item| named.defining_module(item)).collect();
        used.remove(module);
        uses.insert(module.clone(), used);
    }
    uses
}

fn may_use(user: &str, used: &str) -> bool {
    let level = |folder: &str| LAYERS.iter().position(|&layer| layer == folder).unwrap();
    match (user, used) {
        ("net", _) => used == "net" || used == "limits",
        ("wire" | "games", "limits") => false,
        _ => level(used) >= level(user),
    }
}

/// Every use of one module by another that the layers forbid.
fn forbidden_uses(uses: &Uses) -> Vec<String> {
    let mut forbidden = Vec::new();
    for (user, used_modules) in uses {
        for used in used_modules {
            if !may_use(&user[0], &used[0]) {
                forbidden.push(format!("{} uses {}", user.join("::"), used.join("::")));
            }
        }
    }
    forbidden
}

/// The modules that lie on a circle of uses, or between two circles. They are what is left after removing, again and
/// again, a module that uses no other or that no other uses.
fn modules_in_circles(mut uses: Uses) -> Vec<String> {
    while let Some(module) = uses.keys().find(|module| is_source_or_sink(module, &uses)).cloned() {
        uses.remove(&module);
    }
    uses.keys().map(|module| module.join("::")).collect()
}

fn is_source_or_sink(module: &ItemPath, uses: &Uses) -> bool {
    let uses_another = uses[module].iter().any(|used| uses.contains_key(used));
    let is_used = uses.values().any(|used| used.contains(module));
    !uses_another || !is_used
}

#[test]
fn a_folder_uses_only_those_below_it_and_net_uses_only_limits() {
    let uses = uses_of(&crate_files());
    let use_count: usize = uses.values().map(BTreeSet::len).sum();
    assert!(use_count > uses.len(), "only {use_count} uses were found in {} files", uses.len());
    assert_eq!(forbidden_uses(&uses), [""; 0]);
}

#[test]
fn no_files_use_each_other_in_a_circle() {
    assert_eq!(modules_in_circles(uses_of(&crate_files())), [""; 0]);
}

#[test]
fn the_lower_layers_know_nothing_of_the_web() {
    const WEB: &[&str] = &["axum", "hyper", "tower"];
    const WIRE_AND_IO: &[&str] =
        &["serde", "utoipa", "JSON", "curl", "`/", "tokio", "async ", "std::io", "std::fs", "tracing"];

    for (module, text) in crate_files() {
        let banned_words = match module[0].as_str() {
            "service" => WEB.to_vec(),
            "wire" => [WEB, &["tokio"]].concat(),
            "games" => [WEB, WIRE_AND_IO].concat(),
            _ => continue,
        };
        for word in banned_words {
            assert!(!text.contains(word), "{} mentions {word:?}", module.join("::"));
        }
    }
}

/// The uses in a made-up crate, whose files are given as pairs of a module and its text.
fn uses_in(files: &[(&str, &str)]) -> Uses {
    let mut by_module = BTreeMap::new();
    for (module, text) in files {
        by_module.insert(module.split("::").map(str::to_owned).collect(), text.to_string());
    }
    uses_of(&by_module)
}

#[test]
fn a_circle_is_found_through_braces_and_re_exports() {
    let circles_with = |text_of_c: &str| {
        modules_in_circles(uses_in(&[
            ("a", "mod b; mod c; pub use b::{B, Other as Name,}; pub use c::C;"),
            ("a::b", "use super::{self, C}; // super::B"),
            ("a::c", text_of_c),
        ]))
    };
    assert_eq!(circles_with("fn c() { crate::a::B::new() }"), ["a", "a::b", "a::c"]);
    assert_eq!(circles_with("fn c() {} // crate::a::B"), ["a", "a::b"]);
}

#[test]
fn a_forbidden_use_is_found_wherever_its_path_stands() {
    let forbidden_in = |text: &str| forbidden_uses(&uses_in(&[("games", text), ("http", "")]));
    for text in [
        "use crate::http::Api;",
        "use crate::{games::Cell, http::*};",
        "use super::http::{self as web};",
        "fn f() -> Vec<crate::http::Api> { todo!() }",
        "fn f() { crate::http::get::<u8>(); }",
        "fn f() { assert!(vec![crate::http::PORT].is_empty()); }",
        "macro_rules! m { () => { use $crate::{http::Api}; }; }",
        "#[derive(crate::http::Reply)] struct S;",
        r#"#[serde(with = "crate::http::form")] struct S;"#,
        "mod inline { use super::super::http::Api; }",
    ] {
        assert_eq!(forbidden_in(text), ["games uses http"], "{text}");
    }
    for text in ["/// crate::http::Api\nstruct S;", "/* crate::http::Api */", "use ::http::Request;"] {
        assert_eq!(forbidden_in(text), [""; 0], "{text}");
    }
}

#[test]
fn net_may_not_use_the_layers_between_it_and_limits_nor_may_wire_use_limits() {
    let uses = uses_in(&[
        ("net", "use crate::{http::Api, limits::Quota};"),
        ("http", "use crate::limits::Quota;"),
        ("wire", "use crate::limits::Quota;"),
        ("limits", ""),
    ]);
    assert_eq!(forbidden_uses(&uses), ["net uses http", "wire uses limits"]);
}
