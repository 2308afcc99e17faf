//! Any keys and any sizes, thrown at every screen.

use crossterm::event::Event;
use proptest::prelude::*;
use proptest::sample::select;
use ratatui::layout::Rect;

use super::driver::{Driver, script, text_of};
use super::support::{Emulator, STILL, any_settings, seeded};
use crate::decoder::key;
use crate::play::Preferences;
use crate::saves::Store;
use crate::ui::{self};
use crate::view::{Colors, Look, Symbols};

/// One thing that can happen to the program.
#[derive(Debug, Clone)]
enum Step {
    Press(Vec<Event>),
    Resize(u16, u16),
    Wait(u64),
    Solve,
}

fn any_step() -> impl Strategy<Value = Step> {
    let one_of = |keys| select(script(keys)).prop_map(|key| Step::Press(vec![key]));
    let named = "{enter}{esc}{up}{down}{left}{right}{home}{end}{pgup}{pgdn}{tab}{backspace}{delete}{ctrl-x}";
    // Chance alone would seldom get as far as the saved games.
    let pages = select(&[
        "m{down}{enter}",
        "m{down}{down}{enter}",
        "{enter}{down}{enter}",
    ]);
    prop_oneof![
        12 => one_of("rrh{enter}"),
        4 => one_of("c?vvpsqny7mmuej"),
        6 => one_of("12256"),
        6 => one_of(named),
        2 => pages.prop_map(|keys| Step::Press(script(keys))),
        1 => any::<char>().prop_map(|c| Step::Press(vec![key(crossterm::event::KeyCode::Char(c))])),
        1 => any::<String>().prop_map(|text| Step::Press(vec![Event::Paste(text)])),
        1 => (1..45u16, 1..14u16).prop_map(|(columns, rows)| Step::Resize(columns, rows)),
        3 => (40..210u16, 10..55u16).prop_map(|(columns, rows)| Step::Resize(columns, rows)),
        3 => (0..1500u64).prop_map(Step::Wait),
        3 => Just(Step::Solve),
    ]
}

/// A folder with finished games and unfinished ones, for two players and for three.
fn saved_games() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (options, keys) in [("", "rrrh"), ("-p Cy", "rrrh"), ("--wins 2", "rrrhpr")] {
        let args = format!("-p Ziggy -p Elmer --seed 125 --target 9 {options}");
        Driver::saving_in(Some(Store::at(folder.path())), &args).keys(keys);
    }
    folder
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn every_frame_is_safe_and_only_keys_in_view_play(
        settings in any_settings(),
        [starts, animate] in any::<[bool; 2]>(),
        symbols in select(&[Symbols::Ascii, Symbols::Console, Symbols::Unicode]),
        colors in select(&[Colors::None, Colors::Basic, Colors::Full]),
        steps in prop::collection::vec(any_step(), 120),
    ) {
        let mut typed_only_ascii = settings.seats[0].name.is_ascii();
        let (folder, look) = (saved_games(), Look { symbols, colors, animate });
        let mut driver = Driver::open(settings, starts, Some(Store::at(folder.path())), look, Preferences::default());
        let mut is_hidden = false;
        for step in steps {
            let moves = |driver: &Driver| driver.has_game().then(|| driver.moves());
            let before = moves(&driver).filter(|_| is_hidden);
            driver = match step {
                Step::Press(keys) => {
                    typed_only_ascii &= keys.iter().all(|key| crate::decoder::text(key).is_ascii());
                    driver.events(keys)
                }
                Step::Resize(columns, rows) => {
                    is_hidden = columns < 40 || rows < 10;
                    driver.sized(columns, rows)
                }
                Step::Wait(milliseconds) => driver.after(milliseconds),
                Step::Solve => driver.solved(),
            };
            prop_assert!(!is_hidden || before.is_none() || moves(&driver) == before);
            let text = driver.text().replace('\n', "");
            prop_assert!(!text.contains(crate::text::is_control));
            let is_in_font = |c: char| match symbols {
                Symbols::Ascii => c.is_ascii(),
                Symbols::Console => c.is_ascii() || "─│┌┐└┘·░▒█↑↓←→".contains(c),
                Symbols::Unicode => true,
            };
            prop_assert!(text.chars().all(is_in_font) || !typed_only_ascii, "{}", driver.text());
        }
    }

    #[test]
    fn what_a_terminal_shows_is_what_was_drawn(keys in prop::collection::vec(select(script("rrh{enter}c?v{esc}{up}p")), 60)) {
        let mut driver = Driver::animated("-p Zoë -p 山田太郎 --target 25 --seed 1");
        let emulator = Emulator::default();
        let mut terminal = ui::terminal::open(emulator.clone(), Rect::new(0, 0, 80, 24), STILL).unwrap();
        for key in keys {
            driver = driver.events(vec![key]).solved().after(70);
            let frame = terminal.draw(|frame| driver.app.draw(frame)).unwrap();
            prop_assert_eq!(emulator.text(), text_of(frame.buffer));
        }
    }
}
