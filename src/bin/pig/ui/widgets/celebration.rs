//! The winner's name, with a trophy and confetti.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};

use crate::text;
use crate::ui::layout::{self, Scale};
use crate::ui::screens::Play;
use crate::ui::{art, draw, theme};
use crate::wording;
use crate::wording::Tone;

pub fn draw(buffer: &mut Buffer, mut area: Rect, scale: Scale, play: &Play) {
    let record = play.record();
    let Some(winner) = record.game().winner() else {
        return;
    };
    let name = text::shorten(
        record.name(winner),
        usize::from(area.width).saturating_sub(14).min(32),
    );
    let headline = format!(" ★ {name} wins! ★ ");
    let small = scale == Scale::Small;
    let Some(last_move) = record.last_move() else {
        return;
    };
    let (_, told) = wording::event(last_move, record, if small { 10 } else { 14 });
    // A small screen has one place for both, and a pig that ended the game keeps it.
    let (tone, news) = match play.hint {
        _ if last_move.is_pig() => (Tone::Bad, told),
        Some(hint) if small => (Tone::Accent, hint.to_string()),
        _ => (Tone::Plain, told),
    };

    let step = play.animation.map_or(0, |animation| animation.step + 1);
    if small {
        confetti(
            buffer,
            Rect {
                height: area.height.min(2),
                ..area
            },
            Rect::default(),
            step,
        );
    } else {
        let words_width = (text::width(&headline).max(text::width(&news)) as u16).clamp(34, 48);
        let stage = layout::centre(area, words_width + 17, 6);
        confetti(buffer, area, stage.outer(Margin::new(1, 0)), step);
        area = stage;
        draw::picture(
            buffer,
            layout::take_left(&mut area, 15),
            art::TROPHY,
            theme::style(Tone::AtStake),
        );
    }
    layout::take_top(&mut area, 1);
    let headline = ratatui::text::Span::styled(headline, theme::loud(Tone::Accent));
    draw::line(buffer, &mut area, headline.into_centered_line());
    layout::take_top(&mut area, u16::from(!small));
    draw::centred_paragraph(buffer, &mut area, &news, theme::style(tone));
    if let Some(hint) = play.hint.filter(|_| !small) {
        draw::centred(buffer, &mut area, hint, theme::style(Tone::Accent));
    }
}

/// Scatters paper that falls a row at each step, leaving `clear` alone.
fn confetti(buffer: &mut Buffer, area: Rect, clear: Rect, step: u32) {
    let papers = [
        ("*", Tone::AtStake),
        ("+", Tone::Accent),
        ("·", Tone::Plain),
        ("o", Tone::Banked),
        ("*", Tone::Bad),
    ];
    for position in area
        .positions()
        .filter(|&position| !clear.contains(position))
    {
        // Any scrambling will do, as long as a piece keeps its number while it falls.
        let place = u32::from(position.x) * 7919 + (u32::from(position.y) + 100 - step) * 104_729;
        let scrambled = (place ^ (place >> 7)).wrapping_mul(2_654_435_761) >> 16;
        if let Some(&(symbol, tone)) = papers.get(scrambled as usize % 60) {
            buffer[position]
                .set_symbol(symbol)
                .set_style(theme::style(tone));
        }
    }
}
