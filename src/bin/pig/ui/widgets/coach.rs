//! The coach's panel.

use pig_dice::Solver;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::ui::draw;
use crate::ui::layout::Scale;
use crate::ui::screens::{Pause, Play};
use crate::wording::Tone;
use crate::wording::coach;

pub fn draw(
    buffer: &mut Buffer,
    mut area: Rect,
    scale: Scale,
    play: &Play,
    solver: Option<&Solver>,
) {
    if scale != Scale::Small {
        area = draw::panel(buffer, area, "Coach", Tone::Accent);
    }
    let game = play.record().game();
    if play.pause == Pause::Pig || play.record().bot_to_move().is_some() {
        return draw::paragraph(
            buffer,
            &mut area,
            "The coach waits for your turn.",
            Tone::Plain,
        );
    }
    match solver.and_then(|solver| solver.odds_in(game)) {
        Some(odds) if area.height < 4 => {
            let line = coach::in_one_line(odds, game.turn_total());
            draw::line(buffer, &mut area, draw::bold(line, Tone::Accent));
        }
        Some(odds) => {
            let [chances, best] = coach::chances(odds, game.turn_total());
            draw::paragraph(buffer, &mut area, &chances, Tone::Plain);
            draw::line(buffer, &mut area, draw::bold(best, Tone::Accent));
        }
        None if play.record().exact_odds().is_ok() => {
            draw::paragraph(buffer, &mut area, "The coach is thinking...", Tone::Plain);
        }
        None if area.height > 3 => {
            draw::paragraph(
                buffer,
                &mut area,
                "This game has no exact odds.",
                Tone::Plain,
            );
        }
        None => {}
    }
    let stakes = coach::stakes(game);
    if usize::from(area.height) > stakes.len() {
        draw::line(buffer, &mut area, "");
    }
    for stake in stakes {
        draw::paragraph(buffer, &mut area, &stake, Tone::Plain);
    }
}
