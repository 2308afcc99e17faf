//! Folders import one way, and the front ends know nothing of the server.

use std::path::Path;

use super::support::sources;

/// A module may import only those in the rows above its own.
const PROGRAM: &[&[&str]] = &[
    &["text", "decoder", "jobs"],
    &["play", "platform"],
    &["stats", "solvers", "saves", "strategy_file", "clock"],
    &["practice"],
    &["view"],
    &["reports", "ui", "line", "options", "error"],
    &["app"],
    &["local", "server"],
    &["cli"],
    &["commands"],
    &["main"],
];

/// The same for the parts of `server/`.
const SERVER: &[&[&str]] = &[
    &["refusal", "log"],
    &["error"],
    &["people"],
    &["room"],
    &["database"],
    &["registry"],
    &["pages", "options"],
    &["visit"],
    &["ssh", "admin"],
    &["mod"],
];

fn layer(layers: &[&[&str]], module: &str) -> usize {
    let layer = layers.iter().position(|layer| layer.contains(&module));
    layer.unwrap_or_else(|| panic!("{module} needs a place among the layers"))
}

/// The first name of each path that follows the `prefix`, as in `a::b` or `{a::b, c}`.
fn names_after<'a>(prefix: &str, code: &'a str) -> Vec<&'a str> {
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_';
    let mut names = Vec::new();
    for rest in code.split(prefix).skip(1) {
        let paths = match rest.strip_prefix('{') {
            Some(list) => list.split('}').next().unwrap().split(',').collect(),
            None => vec![rest],
        };
        for path in paths {
            names.extend(path.trim().split(|c| !is_in_name(c)).next());
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

/// Returns how many imports there were.
#[track_caller]
fn check(layers: &[&[&str]], module: &str, imported: &[&str], path: &Path) -> usize {
    for &name in imported.iter().filter(|&&name| name != module) {
        assert!(
            layer(layers, name) < layer(layers, module),
            "{} imports {name}",
            path.display()
        );
    }
    imported.len()
}

#[test]
fn folders_import_one_way() {
    let mut count = 0;
    for (module, path, code) in sources() {
        count += check(PROGRAM, &module, &names_after("crate::", &code), &path);
    }
    assert!(count > 100);
}

#[test]
fn so_do_the_parts_of_the_server() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/bin/pig/server");
    let mut count = 0;
    for (_, path, code) in sources() {
        let Ok(inside) = path.strip_prefix(&root) else {
            continue;
        };
        let top = Path::new(inside.iter().next().unwrap());
        let part = top.file_stem().unwrap().to_str().unwrap();
        let mut imported = names_after("crate::server::", &code);
        // In a part's first file, `super` is the server.
        if inside == top || inside == top.join("mod.rs") {
            imported.extend(names_after("super::", &code));
        }
        assert!(!code.contains("super::super"), "{}", path.display());
        count += check(SERVER, part, &imported, &path);
    }
    assert!(count > 100);
    assert!(root.read_dir().unwrap().count() <= 16);
}

/// They can import nothing from `server/`, so a command of its own is all that they could know.
#[test]
fn the_front_ends_pass_on_a_servers_commands_without_looking_inside() {
    let commands = [
        "Request::Lobby",
        "Request::Table",
        "Request::Account",
        "Request::Moderator",
    ];
    for (module, path, code) in sources() {
        if ["app", "ui", "line"].contains(&module.as_str()) {
            for command in commands {
                assert!(!code.contains(command), "{command} in {}", path.display());
            }
        }
    }
}

#[test]
fn no_source_file_is_too_long_to_read() {
    for (_, path, code) in sources() {
        assert!(code.lines().count() <= 450, "{}", path.display());
    }
}
