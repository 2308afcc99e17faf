//! The set-up screen.

use pig_dice::Bot;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Modifier;
use ratatui::text::Span;

use crate::table::names;
use crate::text;
use crate::ui::draw::{self, bold, span};
use crate::ui::keymap::{KeyAction, Label};
use crate::ui::layout::{self, Scale};
use crate::ui::state::field::TextField;
use crate::ui::state::form::{Form, RULE_ROWS, Row};
use crate::ui::widgets::bars;
use crate::ui::{art, theme};
use crate::wording;
use crate::wording::Tone;

const LABEL_WIDTH: u16 = 12;
const SITTER_WIDTH: u16 = 12;

pub fn draw(buffer: &mut Buffer, window: Rect, form: &Form) -> Option<Position> {
    let (scale, stage) = layout::stage(window);
    let mut area = layout::centre(stage, if scale == Scale::Large { 100 } else { 80 }, 26);
    bars::keys(
        buffer,
        layout::take_bottom(&mut area, 1),
        &keys(form, area.width),
    );

    let (tone, advice) = form
        .complaint
        .clone()
        .map_or_else(|| (Tone::Plain, advice(form)), |why| (Tone::Bad, why));
    let rows = text::wrap(&advice, area.width.into()).len().clamp(2, 5) as u16;
    let mut below = layout::take_bottom(&mut area, if scale == Scale::Small { rows } else { 3 });
    draw::centred_paragraph(buffer, &mut below, &advice, theme::style(tone));

    if area.height >= 20 {
        layout::take_top(&mut area, 1);
        draw::picture(
            buffer,
            layout::take_top(&mut area, 5),
            art::TITLE,
            theme::style(Tone::Accent),
        );
        layout::take_top(&mut area, 1);
    } else {
        let title = Span::styled(" PIG ", theme::loud(Tone::Accent));
        draw::line(
            buffer,
            &mut area,
            vec![title, Span::raw(" Who is playing?")],
        );
    }
    if scale == Scale::Small {
        return list(buffer, area, form, &form.rows());
    }

    let mut above = layout::take_top(&mut area, 2);
    if form.offer.is_some() {
        list(buffer, above.inner(Margin::new(2, 0)), form, &[Row::Resume]);
    } else {
        let motto = "Roll as often as you dare. Hold to bank it. A 1 loses the turn.";
        draw::centred(buffer, &mut above, motto, theme::style(Tone::Plain));
    }
    list(
        buffer,
        layout::centre(layout::take_bottom(&mut area, 1), 18, 1),
        form,
        &[Row::Start],
    );
    let seats: Vec<_> = (0..form.seats.len())
        .map(Row::Seat)
        .chain([Row::Add])
        .collect();
    let rules = layout::take_right(&mut area, 32);
    let mut cursor = None;
    for (area, title, rows) in [(area, "Players", &seats[..]), (rules, "Rules", &RULE_ROWS)] {
        let tone = if rows.contains(&form.focus) {
            Tone::Accent
        } else {
            Tone::Plain
        };
        let mut inside = draw::panel(buffer, area, title, tone);
        let margin = u16::from(inside.height > 7);
        layout::take_top(&mut inside, margin);
        cursor = cursor.or(list(buffer, inside, form, rows));
    }
    cursor
}

/// Draws as many rows as fit, with the focus among them.
fn list(buffer: &mut Buffer, mut area: Rect, form: &Form, rows: &[Row]) -> Option<Position> {
    let shown = rows.len().min(area.height.into());
    let focus = rows.iter().position(|&row| row == form.focus).unwrap_or(0);
    let first = focus.saturating_sub(shown / 2).min(rows.len() - shown);
    let mut cursor = None;
    for (index, &row) in rows.iter().enumerate().skip(first).take(shown) {
        let mut line = layout::take_top(&mut area, 1);
        let marker = if row == form.focus {
            ">"
        } else {
            draw::more(index, first..first + shown, rows.len())
        };
        draw::line(
            buffer,
            &mut layout::take_left(&mut line, 2),
            bold(marker, Tone::Accent),
        );
        cursor = cursor.or(draw_row(buffer, line, form, row));
    }
    cursor
}

fn draw_row(buffer: &mut Buffer, mut area: Rect, form: &Form, row: Row) -> Option<Position> {
    let focused = row == form.focus;
    let mut put = |area: &mut Rect, columns, words: String, tone| {
        let words = if focused {
            bold(words, tone)
        } else {
            span(words, Tone::Plain)
        };
        draw::line(buffer, &mut layout::take_left(area, columns), words);
    };

    let choice = |value: &str| {
        if focused {
            format!("‹ {value} ›")
        } else {
            format!("  {value}")
        }
    };
    let on_off = |on| choice(if on { "on" } else { "off" });

    let (label, value) = match row {
        Row::Resume => (
            "",
            form.offer.as_ref().map(|offer| {
                let room = usize::from(area.width).saturating_sub(offer.age.len() + 11);
                format!(
                    "Resume: {} ({})",
                    text::clip(&offer.scores, room),
                    offer.age
                )
            })?,
        ),
        Row::Add => ("", "+  Add a player".to_string()),
        Row::Start => ("", "[ Start game ]".to_string()),
        Row::Rules => ("Rule set", choice(form.choices.rule_set.name())),
        Row::Variant => ("Variant", choice(form.choices.variant.name())),
        Row::EvenTurns => ("Even turns", on_off(form.choices.even_turns)),
        Row::FairStart => ("Fair start", on_off(form.choices.fair_start)),
        Row::Target | Row::Faces | Row::Seed => {
            let (label, field, blank) = match row {
                Row::Target => ("Target", &form.target, ""),
                Row::Faces => ("Faces", &form.faces, ""),
                _ => ("Seed", &form.seed, "any"),
            };
            put(&mut area, LABEL_WIDTH + 2, label.to_string(), Tone::Strong);
            return text_field(buffer, area, field, blank, focused);
        }
        Row::Seat(index) => {
            let seat = &form.seats[index];
            put(&mut area, 3, (index + 1).to_string(), Tone::Strong);
            let sitter = seat.bot.map_or("person".to_string(), |bot| bot.to_string());
            let sitter = choice(if seat.holds_at() { "hold-at" } else { &sitter });
            put(
                &mut layout::take_right(&mut area, SITTER_WIDTH),
                SITTER_WIDTH,
                format!(" {sitter}"),
                Tone::Accent,
            );
            if seat.bot.is_none() {
                return text_field(
                    buffer,
                    area,
                    &seat.name,
                    &names::default_name(index),
                    focused,
                );
            }
            if seat.holds_at() {
                put(&mut area, 13, "Bot, holds at".to_string(), Tone::Strong);
                layout::take_left(&mut area, 1);
                return text_field(buffer, area, &seat.hold_at, "", focused);
            }
            ("", "Bot".to_string())
        }
    };
    put(
        &mut area,
        if label.is_empty() { 0 } else { LABEL_WIDTH },
        label.to_string(),
        Tone::Strong,
    );
    put(&mut area, u16::MAX, value, Tone::Accent);
    None
}

/// Shows the part of the text that the cursor is in, or `blank` in place of none.
fn text_field(
    buffer: &mut Buffer,
    area: Rect,
    field: &TextField,
    blank: &str,
    focused: bool,
) -> Option<Position> {
    let room = usize::from(area.width);
    if !focused {
        let shown = if field.text().is_empty() {
            blank
        } else {
            field.text()
        };
        draw::line(buffer, &mut { area }, text::clip(shown, room));
        return None;
    }
    let (before, after) = field.around_cursor();
    let before = text::ending(before, room.saturating_sub(1));
    let shown = match field.text() {
        "" => Span::raw(blank),
        _ if field.is_being_typed() => bold(format!("{before}{after}"), Tone::Strong),
        _ => Span::styled(before, theme::loud(Tone::Strong)),
    };
    draw::line(buffer, &mut { area }, shown);
    buffer.set_style(area, Modifier::UNDERLINED);
    Some(Position::new(area.x + text::width(before) as u16, area.y))
}

fn advice(form: &Form) -> String {
    match form.focus {
        Row::Resume => "Enter goes back to this game, just where it stopped.",
        Row::Seat(seat)
            if form.seats[seat].bot.is_none() && form.seats[seat].name.is_being_typed() =>
        {
            "Press Enter when the name is done."
        }
        Row::Seat(0) if form.offer.is_some() => {
            "Type a name for a new game, or press the up arrow to resume the last one."
        }
        Row::Seat(seat) => return describe(form.seats[seat].bot).to_string(),
        Row::Add => "Enter adds a seat. Up to 99 can play.",
        Row::Rules => return text::sentence(wording::rule_set(form.choices.rule_set)),
        Row::Target => "The score that wins, from 1 to 1000.",
        Row::Faces => "The faces of the die, from 2 to 100.",
        Row::Variant => return text::sentence(wording::variant(form.choices.variant)),
        Row::EvenTurns => wording::EVEN_TURNS,
        Row::FairStart => wording::FAIR_START,
        Row::Seed => "The same seed gives the same dice. Leave it blank for any.",
        Row::Start => "Enter starts the game.",
    }
    .to_string()
}

fn keys(form: &Form, columns: u16) -> Vec<Label> {
    let enter = match form.focus {
        Row::Resume => "resume",
        Row::Add => "add",
        _ if form.next_name().is_some() => "next",
        _ => "start",
    };
    let mut keys = vec![
        KeyAction::Choose.label_saying(enter),
        KeyAction::PreviousRow.label_with(KeyAction::NextRow, "move"),
    ];
    let can_remove = matches!(form.focus, Row::Seat(_)) && form.seats.len() > 2;
    if columns >= 76 {
        keys.push(KeyAction::Previous.label_with(KeyAction::Next, "change"));
        keys.extend(can_remove.then(|| KeyAction::Remove.label()));
        keys.push(KeyAction::Help.label());
    }
    keys.push(if can_remove && columns < 76 {
        KeyAction::Remove.label()
    } else {
        KeyAction::QuitAtOnce.label()
    });
    keys
}

/// What to expect of whoever sits in a seat.
fn describe(bot: Option<Bot>) -> &'static str {
    match bot {
        None => "Type a name, or press the right arrow to seat a bot.",
        Some(Bot::Easy) => "A timid bot, which holds early.",
        Some(Bot::Medium) => "A sensible bot, which never looks at the scores.",
        Some(Bot::Hard) => "A bot that dares more when behind, and races at the end.",
        Some(Bot::Perfect) => "A bot that makes no mistakes against one opponent.",
        Some(_) => "A bot that holds at the turn total that you type.",
    }
}
