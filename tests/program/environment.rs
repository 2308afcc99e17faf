//! The environment that a test's processes get. The benchmarks use this too.

use std::ffi::OsString;
use std::path::Path;

/// On every system, games go to `.local/share/pig` in `home`, and never to the real home folder.
pub fn environment(home: &Path) -> Vec<(&'static str, OsString)> {
    let mut variables = vec![("HOME", home.into()), ("LANG", "C.UTF-8".into())];
    if !cfg!(target_os = "linux") {
        variables.push(("XDG_DATA_HOME", home.join(".local/share").into()));
    }
    // A server on Windows needs this where it has no console.
    if cfg!(windows) {
        variables.push(("TERM", "xterm".into()));
    }
    // Windows cannot open a socket without this, and Wine needs its own to start a program.
    for name in ["SystemRoot", "WINEPREFIX"] {
        variables.extend(std::env::var_os(name).map(|value| (name, value)));
    }
    variables
}
