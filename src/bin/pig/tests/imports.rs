//! Folders import one way, and the front ends know nothing of the server.

use super::support::sources;

/// A module may import only those in the rows above its own.
const LAYERS: &[&[&str]] = &[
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

fn layer(module: &str) -> usize {
    let layer = LAYERS.iter().position(|layer| layer.contains(&module));
    layer.unwrap_or_else(|| panic!("{module} needs a place among the layers"))
}

#[test]
fn folders_import_one_way() {
    let mut count = 0;
    for (module, path, code) in sources() {
        for rest in code.split("crate::").skip(1) {
            let names = match rest.strip_prefix('{') {
                Some(list) => list.split('}').next().unwrap(),
                None => rest
                    .split(|c: char| !c.is_alphanumeric() && c != '_')
                    .next()
                    .unwrap(),
            };
            for name in names
                .split(',')
                .map(str::trim)
                .filter(|&name| name != module)
            {
                assert!(
                    layer(name) < layer(&module),
                    "{} imports {name}",
                    path.display()
                );
                count += 1;
            }
        }
    }
    assert!(count > 100);
}

#[test]
fn the_front_ends_know_nothing_of_the_server() {
    for (module, path, code) in sources() {
        if ["app", "ui", "line"].contains(&module.as_str()) {
            for word in ["server", "lobby", "ticket", "moderator", "visitor"] {
                assert!(
                    !code.to_lowercase().contains(word),
                    "{word} in {}",
                    path.display()
                );
            }
        }
    }
}
