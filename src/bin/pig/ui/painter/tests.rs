//! What a terminal makes of the painter's bytes.

use proptest::prelude::*;
use proptest::sample::select;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Modifier, Style};

use super::{Painter, reserve_room};
use crate::tests::support::seeded;

const WINDOW: Rect = Rect::new(0, 0, 80, 24);

/// ratatui's colours, and what the emulator calls them.
const COLORS: [(Color, vt100::Color); 6] = [
    (Color::Reset, vt100::Color::Default),
    (Color::Black, vt100::Color::Idx(0)),
    (Color::Cyan, vt100::Color::Idx(6)),
    (Color::LightBlue, vt100::Color::Idx(12)),
    (Color::Indexed(200), vt100::Color::Idx(200)),
    (Color::Rgb(1, 2, 3), vt100::Color::Rgb(1, 2, 3)),
];

proptest! {
    #![proptest_config(seeded(50))]

    #[test]
    fn any_style_reaches_the_terminal(
        frames in prop::collection::vec([(select(&COLORS), select(&COLORS), any::<[bool; 3]>()), (select(&COLORS), select(&COLORS), any::<[bool; 3]>())], 5),
    ) {
        let (mut painter, mut terminal) = (Painter::default(), vt100::Parser::default());
        for cells in frames {
            terminal.process(painter.frame(WINDOW, |buffer| {
                for (x, (text, background, [bold, italic, reversed])) in (0..).zip(cells) {
                    let mut modifier = Modifier::empty();
                    modifier.set(Modifier::BOLD, bold);
                    modifier.set(Modifier::ITALIC, italic);
                    modifier.set(Modifier::REVERSED, reversed);
                    let style = Style::new().fg(text.0).bg(background.0).add_modifier(modifier);
                    buffer.set_string(x, 0, "x", style);
                }
                Position::ORIGIN }));
            for (x, (text, background, attributes)) in (0..).zip(cells) {
                let cell = terminal.screen().cell(0, x).unwrap();
                prop_assert_eq!((cell.fgcolor(), cell.bgcolor()), (text.1, background.1));
                prop_assert_eq!([cell.bold(), cell.italic(), cell.inverse()], attributes);
            }
        }
    }
}

#[test]
fn a_name_is_sent_in_one_piece_and_leaves_nothing_behind() {
    let (mut painter, mut terminal) = (Painter::default(), vt100::Parser::default());
    for name in ["Ann🙋‍♀️x", "प्रिया", "राहुल", "山田太郎", "Al"]
    {
        let line = reserve_room(format!("{name} rolls"));
        terminal.process(painter.frame(WINDOW, |buffer| {
            buffer.set_string(0, 0, line, Style::new());
            Position::ORIGIN
        }));
        assert_eq!(
            terminal.screen().contents().trim_end(),
            format!("{name} rolls")
        );
    }
}
