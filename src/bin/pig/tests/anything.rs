//! Any keys and any sizes, thrown at every screen.

use proptest::prelude::*;
use proptest::sample::select;

use super::driver::{Driver, script, text_of};
use super::support::{Emulator, STILL, any_settings, seeded};
use crate::local::Opening;
use crate::play::Role;
use crate::ui::{self, Colors, Context, Key, Look, Symbols, Viewer};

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
        [set_up, animate] in any::<[bool; 2]>(),
        symbols in select(&[Symbols::Ascii, Symbols::Console, Symbols::Unicode]),
        colors in select(&[Colors::None, Colors::Basic, Colors::Full]),
        steps in prop::collection::vec(any_step(), 120),
    ) {
        let mut typed_only_ascii = settings.seats[0].name.is_ascii();
        let opening = if set_up { Opening::SetUp(settings, None, None) } else { Opening::Game(settings) };
        let mut driver = Driver::opening(opening, None, Viewer::new(Context::new(Role::HotSeat, Look { symbols, colors, animate })));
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
            let is_in_font = |c: char| match symbols {
                Symbols::Ascii => c.is_ascii(),
                Symbols::Console => c.is_ascii() || "─│┌┐└┘·░▒█↑↓←→".contains(c),
                Symbols::Unicode => true,
            };
            prop_assert!(text.chars().all(is_in_font) || !typed_only_ascii, "{}", driver.text());
        }
    }

    #[test]
    fn what_is_painted_is_what_was_drawn(keys in prop::collection::vec(select(script("rrh{enter}c?v{esc}{up}p")), 60)) {
        let mut driver = Driver::new("-p Zoë -p 山田太郎 --target 25 --seed 1").animated();
        // The terminal is 80x24 by default, like the window.
        let emulator = Emulator::default();
        let mut terminal = ui::terminal::open(emulator.clone(), driver.app.viewer.context.window, STILL).unwrap();
        for key in keys {
            driver.app.press(key).unwrap();
            driver = driver.solved().after(70);
            let frame = terminal.draw(|frame| { driver.app.draw(frame.buffer_mut()); }).unwrap();
            prop_assert_eq!(emulator.text(), text_of(frame.buffer));
        }
    }
}
