//! The winner's name, with confetti, and trophies for a champion.

use ratatui::buffer::Buffer;
use ratatui::layout::{Flex, Layout, Margin, Rect, Size};
use ratatui::widgets::Widget;

use super::{Picture, Scene};
use crate::text;
use crate::ui::{art, draw, theme};
use crate::view::wording;

/// The name in large letters, or on a card if the font lacks them or there is no room.
pub struct Celebration<'a>(pub Scene<'a>);

impl Widget for Celebration<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let record = self.0.record;
        let Some(winner) = record.game().winner() else {
            return;
        };
        let name = record.name(winner);
        let is_champion = record.champion().is_some();
        let color = theme::player(record, winner);

        let endings: &[&str] = if is_champion {
            &[" wins, and is the champion!", " wins: champion!"]
        } else {
            &[" wins!"]
        };
        let mut headline = draw::after_name(name, endings, area.width.saturating_sub(2));
        if text::width(&headline) + 6 <= area.width.into() {
            headline = format!("★ {headline} ★");
        }
        let help = wording::winner_had_help(record);
        let trophy = art::enlarge(art::TROPHY, (area.height / 6).min(area.width / 80).max(1));
        let has_trophies = is_champion && area.height >= 6;
        let trophy_width = if has_trophies {
            art::size(&trophy).width + 2
        } else {
            0
        };
        let words = u16::from(help.is_some());
        // The trophies give way to the name, if it cannot be large between them.
        let letters_within = |margin: u16| {
            let room = Size::new(
                area.width.saturating_sub(2 * margin),
                area.height.saturating_sub(words + area.height / 4),
            );
            art::letters(name, room, self.0.look)
        };
        let letters = letters_within(trophy_width + area.width / 24)
            .or_else(|| letters_within(2))
            .unwrap_or_default();
        let size = art::size(&letters);

        let has_letters = !letters.is_empty();
        let words_width = text::width(&headline).max(help.as_deref().map_or(0, text::width));
        let width = size.width.max(words_width as u16 + 6);
        let gap = u16::from(has_letters && area.height >= size.height + words + 3);
        let height = if has_letters {
            size.height + gap + 1 + words
        } else {
            ((area.height * 2 / 3) | 1).min(5)
        };
        let card = draw::centre(area, width, height);

        let taken = card.outer(Margin::new(trophy_width + 1, 0));
        let steps_to_go = self
            .0
            .animation
            .map_or(0, |falling| falling.frame_count() - falling.frame);
        confetti(buffer, area, taken, steps_to_go as u32);
        if card.width + 2 * trophy_width <= area.width {
            for x in [card.x - trophy_width, card.right()] {
                Picture(&trophy, theme::shape(theme::GOLD)).render(
                    Rect {
                        x,
                        width: trophy_width,
                        ..area
                    },
                    buffer,
                );
            }
        }

        let style = theme::label(color);
        if !has_letters {
            buffer.set_style(card, style);
        }
        let [above, below] = Layout::vertical([size.height, 1 + words])
            .flex(Flex::Center)
            .spacing(gap)
            .areas(card);
        Picture(&letters, theme::shape(color)).render(above, buffer);
        for (row, words) in below
            .rows()
            .zip([Some(headline), help].into_iter().flatten())
        {
            let words = text::shorten(&format!(" {words} "), row.width.into());
            draw::centred(buffer, row, draw::span(words, style));
        }
    }
}

/// Scatters paper that falls a row at each step, leaving `clear` alone.
fn confetti(buffer: &mut Buffer, area: Rect, clear: Rect, steps_to_go: u32) {
    let papers = ["*", "+", "·", "o", "*"];
    for position in area
        .positions()
        .filter(|&position| !clear.contains(position))
    {
        // Any scrambling will do, as long as a piece keeps its number while it falls.
        let place = u32::from(position.x) * 7919 + (u32::from(position.y) + steps_to_go) * 104_729;
        let scrambled = (place ^ (place >> 7)).wrapping_mul(2_654_435_761) >> 16;
        let number = scrambled as usize % 50;
        if let Some(symbol) = papers.get(number) {
            buffer[position]
                .set_symbol(symbol)
                .set_fg(theme::seat_color(number));
        }
    }
}
