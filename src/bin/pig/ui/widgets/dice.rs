//! The die or dice, tumbling or at rest.

use pig_dice::Event;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::ui::layout::{self, Scale};
use crate::ui::screens::Play;
use crate::ui::{art, draw, theme};
use crate::wording;
use crate::wording::Tone;

pub fn draw(buffer: &mut Buffer, mut area: Rect, scale: Scale, play: &Play, ascii: bool) {
    let rules = play.record().game().rules();
    let roll = play.pig().or(play.record().turn_so_far().last().copied());
    let throw = roll.and_then(|roll| roll.throw());
    let tone = if play.pig().is_some() && play.animation.is_none() {
        Tone::Bad
    } else {
        Tone::Plain
    };
    let (columns, rows) = art::size(&art::die(scale, 0));

    if scale != Scale::Small {
        area = draw::panel(
            buffer,
            area,
            if rules.dice_count() == 1 {
                "Die"
            } else {
                "Dice"
            },
            Tone::Plain,
        );
        layout::take_top(&mut area, 1);
        draw::centred(
            buffer,
            &mut layout::take_bottom(&mut area, 1),
            &caption(play, roll),
            theme::style(tone),
        );
    }
    let mut row = layout::centre(area, (columns + 1) * rules.dice_count() as u16 - 1, rows);
    for index in 0..rules.dice_count() {
        let mut place = layout::take_left(&mut row, columns);
        layout::take_left(&mut row, 1);
        let mut face = throw.map(|throw| throw.dice()[index]);
        if let (Some(animation), Some(last)) = (play.animation, face) {
            // The faces on the way come from the last one, and never from the game's own dice.

            face = Some(
                (last - 1 + animation.steps_to_go() * (1 + 4 * index as u32)) % rules.faces + 1,
            );
            if scale != Scale::Small && (animation.step + index as u32) % 2 == 1 {
                place.y -= 1;
            }
        }
        die(buffer, place, scale, face, rules.faces, tone, ascii);
    }
}

fn die(
    buffer: &mut Buffer,
    area: Rect,
    scale: Scale,
    face: Option<u32>,
    faces: u32,
    tone: Tone,
    ascii: bool,
) {
    let pips = face.filter(|_| faces <= 6);
    draw::picture(
        buffer,
        area,
        &art::die(scale, pips.unwrap_or(0)),
        theme::style(tone),
    );
    let inscription = match face {
        None => "?".to_string(),
        Some(_) if pips.is_some() => return,
        Some(face) => art::number(
            face,
            area.width.saturating_sub(2),
            area.height.saturating_sub(3),
            ascii,
        ),
    };
    draw::picture(buffer, area, &inscription, theme::bold(tone));
}

/// Why the throw scored what it did.
fn caption(play: &Play, roll: Option<Event>) -> String {
    match roll {
        _ if play.animation.is_some() => String::new(),
        Some(Event::Rolled { throw, points, .. }) => {
            wording::why(throw, points).unwrap_or_default()
        }
        Some(Event::Wipeout { .. }) => "two 1s lose the score".to_string(),
        Some(_) => "a 1 is a pig".to_string(),
        None if play.record().bot_to_move().is_none() => "R rolls".to_string(),
        None => String::new(),
    }
}
