//! The bar at the top of a screen.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Span;
use ratatui::widgets::Widget;

use super::scene::Scene;
use crate::text;
use crate::ui::{draw, theme};
use crate::view::{Banner, wording};

const BADGE: &str = " PIG ";

/// The game's badge, and words on either side. Each side has wordings from long to short.
pub struct Header {
    left: Vec<String>,
    right: Vec<String>,
}

impl Header {
    pub fn new(title: &str, right: Vec<String>) -> Header {
        Header {
            left: vec![title.to_string()],
            right,
        }
    }

    /// The rules in brief, and how far the game has come.
    pub fn of_game(scene: Scene) -> Header {
        let (record, game) = (scene.record, scene.record.game());
        let parts = wording::rules_in_brief(game.rules());
        let mut left: Vec<String> = (0..=parts.len())
            .map(|count| parts[..count].join(", "))
            .collect();
        left.reverse();

        let progress = if game.is_last_round() && !record.is_over() {
            "LAST ROUND".to_string()
        } else {
            format!("round {}", scene.round())
        };
        let number = record.start.game_number();
        let mut right = Vec::new();
        if let Some(wins) = record.start.settings.wins_needed {
            right.push(format!(
                "game {number}, first to {}, {progress}",
                text::count(wins.into(), "win")
            ));
        }
        if number > 1 || !right.is_empty() {
            right.push(format!("game {number}, {progress}"));
        }
        right.push(progress);
        Header { left, right }
    }
}

impl Widget for Header {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let room = area.width.saturating_sub(BADGE.len() as u16 + 3);
        // The right side gives way to the target, but for its shortest wording.
        let least_left = self
            .left
            .iter()
            .map(String::len)
            .rfind(|&length| length > 0)
            .unwrap_or(0);
        let least_right = self.right.last().map_or(0, String::len);
        let right = draw::fitting(
            &self.right,
            room.saturating_sub(least_left as u16)
                .max(least_right as u16),
        );
        let right_width = text::width(&right) as u16;
        let left = draw::fitting(&self.left, room.saturating_sub(right_width));

        let badge = Span::styled(BADGE, theme::label(theme::PINK));
        draw::line(
            buffer,
            area,
            vec![badge, draw::span(format!(" {left}"), theme::PLAIN)],
        );
        let width = (right_width + 1).min(area.width);
        draw::line(
            buffer,
            Rect {
                x: area.right() - width,
                width,
                ..area
            },
            Span::styled(right, theme::QUIET),
        );
    }
}

/// The host's row above every screen.
pub fn draw_banner(banner: &Banner, stage: Rect, buffer: &mut Buffer) {
    let area = Rect::new(stage.x, stage.y.saturating_sub(1), stage.width, 1);
    let words = draw::fitting(&banner.words, area.width.saturating_sub(2));
    draw::line(buffer, draw::skip(area, 1), draw::span(words, theme::QUIET));
}
