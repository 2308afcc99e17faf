//! Line mode with no terminal and no process around it.

use super::{Console, LineGame, Opening};
use crate::play::Pace;
use crate::tests::support::settings;

#[test]
fn it_runs_over_any_reader_and_writer() {
    let mut answers = "r\nr\nh\n".as_bytes();
    let (mut output, mut warnings) = (Vec::new(), Vec::new());
    let console = Console::new(&mut answers, &mut output, &mut warnings);
    let opening = Opening::New(settings("-p Ann -p Bob --seed 125 --target 9"));
    LineGame::new(console, None, Default::default(), Pace::Normal)
        .run(opening)
        .unwrap();

    let output = String::from_utf8(output).unwrap();
    assert!(output.ends_with("--- SCORES\tAnn: 9\tBob: 0 ---\nAnn wins!\n"));
    assert_eq!(warnings, b"");
}
