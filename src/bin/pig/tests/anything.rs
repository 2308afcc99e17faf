//! Any keys and any sizes, thrown at every screen.

use proptest::prelude::*;
use proptest::sample::select;

use super::driver::{Driver, script, text_of};
use super::support::{any_settings, seeded};
use crate::local::Opening;
use crate::play::Role;
use crate::ui::{Context, Key, Look, Painter, Viewer};

/// One thing that can happen to the program.
#[derive(Debug, Clone)]
enum Step {
    Press(Key),
    Resize(u16, u16),
    Wait(u64),
    Solve,
}

fn any_step() -> impl Strategy<Value = Step> {
    use Key::*;
    let named = vec![
        Enter,
        Esc,
        Up,
        Down,
        Left,
        Right,
        Home,
        End,
        PageUp,
        PageDown,
        Tab,
        Backspace,
        Delete,
        Ctrl('x'),
        Other,
    ];
    prop_oneof![
        12 => select(vec![Char('r'), Char('r'), Char('h'), Enter]).prop_map(Step::Press),
        4 => select(vec!['c', '?', 'v', 'v', 'p', 's', 'q', 'n', '7', 'm', 'm', 'u']).prop_map(|c| Step::Press(Char(c))),
        6 => select(named).prop_map(Step::Press),
        1 => any::<char>().prop_map(|c| Step::Press(Char(c))),
        1 => any::<String>().prop_map(|text| Step::Press(Paste(text))),
        1 => (1..45u16, 1..14u16).prop_map(|(columns, rows)| Step::Resize(columns, rows)),
        3 => (40..210u16, 10..55u16).prop_map(|(columns, rows)| Step::Resize(columns, rows)),
        3 => (0..1500u64).prop_map(Step::Wait),
        2 => Just(Step::Solve),
    ]
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn every_frame_is_safe_and_only_keys_in_view_play(
        settings in any_settings(),
        [set_up, ascii, color, animate] in any::<[bool; 4]>(),
        steps in prop::collection::vec(any_step(), 120),
    ) {
        let mut typed_only_ascii = settings.seats[0].name.is_ascii();
        let opening = if set_up { Opening::SetUp(settings, None, None) } else { Opening::Game(settings) };
        let mut driver = Driver::opening(opening, None, Viewer::new(Context::new(Role::HotSeat, Look { ascii, color, animate })));
        for step in steps {
            let moves = |driver: &Driver| driver.app.table().map(|_| driver.moves());
            let window = driver.app.viewer.context.window;
            let (before, hidden) = (moves(&driver), window.width < 40 || window.height < 10);
            match step {
                Step::Press(key) => {
                    typed_only_ascii &= format!("{key:?}").is_ascii() && !format!("{key:?}").contains("\\u");
                    driver.app.press(key).unwrap();
                }
                Step::Resize(columns, rows) => driver = driver.sized(columns, rows),
                Step::Wait(milliseconds) => driver = driver.after(milliseconds),
                Step::Solve => driver = driver.solved(),
            }
            prop_assert!(!hidden || before.is_none() || moves(&driver) == before);
            let text = driver.text().replace('\n', "");
            prop_assert!(!text.contains(crate::text::is_control));
            prop_assert!(text.is_ascii() || !ascii || !typed_only_ascii, "{}", driver.text());
        }
    }

    #[test]
    fn what_is_painted_is_what_was_drawn(keys in prop::collection::vec(select(script("rrh{enter}c?v{esc}{up}p")), 60)) {
        let mut driver = Driver::new("-p Zoë -p 山田太郎 --target 25 --seed 1").animated();
        // The terminal is 80x24 by default, like the window.
        let (mut painter, mut terminal) = (Painter::default(), vt100::Parser::default());
        let window = driver.app.viewer.context.window;
        for key in keys {
            driver.app.press(key).unwrap();
            driver = driver.solved().after(70);
            let mut drawn = String::new();
            terminal.process(painter.frame(window, |buffer| {
                let cursor = driver.app.draw(buffer);
                drawn = text_of(buffer);
                cursor
            }));
            let rows: Vec<_> = terminal.screen().rows(0, 80).map(|row| row.trim_end().to_string()).collect();
            prop_assert_eq!(rows.join("\n"), drawn);
        }
        prop_assert!(painter.frame(window, |buffer| driver.app.draw(buffer)).is_empty());
    }
}
