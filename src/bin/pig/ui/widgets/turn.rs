//! The turn total and the rolls that made it, or the pig that took it.

use pig_dice::Event;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::text;
use crate::ui::layout::{self, Scale};
use crate::ui::screens::Play;
use crate::ui::{art, draw, theme};
use crate::wording::Tone;

pub fn draw(buffer: &mut Buffer, mut area: Rect, scale: Scale, play: &Play, ascii: bool) {
    let lost = match play.pig() {
        Some(Event::Pig { lost, .. }) => Some(lost),
        Some(Event::Wipeout {
            lost, score_lost, ..
        }) => Some(lost + score_lost),
        _ => None,
    };
    if scale == Scale::Small && lost.is_some() {
        return draw::picture(buffer, area, art::PIG, theme::bold(Tone::Bad));
    }
    if scale == Scale::Small {
        draw::centred(buffer, &mut area, "Turn total", theme::style(Tone::Plain));
    } else {
        area = draw::panel(buffer, area, "Turn total", Tone::Plain);
        area = layout::centre(area, area.width, 9);
        layout::take_top(&mut area, 1);
    }
    let mut below = layout::take_bottom(&mut area, if scale == Scale::Small { 1 } else { 2 });

    if let Some(lost) = lost {
        draw::picture(buffer, area, art::PIG, theme::bold(Tone::Bad));
        return draw::centred(
            buffer,
            &mut below,
            &format!("{lost} lost"),
            theme::bold(Tone::Bad),
        );
    }
    let game = play.record().game();
    let tone = match game.turn_total() {
        0 => Tone::Plain,
        _ if game.holding_wins() => Tone::Banked,
        _ => Tone::AtStake,
    };
    let number = art::number(game.turn_total(), area.width, area.height, ascii);
    draw::picture(buffer, area, &number, theme::style(tone));
    let sum = sum(play.record().turn_so_far(), below);
    draw::centred_paragraph(buffer, &mut below, &sum, theme::style(Tone::Plain));
}

/// "3 + 6 + 5", with as many of the latest rolls as fit.
fn sum(rolls: &[Event], area: Rect) -> String {
    let points = |roll: &Event| match roll {
        Event::Rolled { points, .. } => Some(points.to_string()),
        _ => None,
    };
    let most = rolls.len().min(area.area() as usize / 4 + 1);
    let latest = |count: usize| {
        let terms: Vec<_> = rolls[rolls.len() - count..]
            .iter()
            .filter_map(points)
            .collect();
        format!(
            "{}{}",
            if count < rolls.len() { ".. + " } else { "" },
            terms.join(" + ")
        )
    };
    let fits = |sum: &String| text::wrap(sum, area.width.into()).len() <= area.height.into();
    (1..=most).rev().map(latest).find(fits).unwrap_or_default()
}
