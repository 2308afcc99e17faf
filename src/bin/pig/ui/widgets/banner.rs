//! What just happened, and what to do now.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::text;
use crate::ui::layout::{self, Scale};
use crate::ui::screens::{Pause, Play};
use crate::ui::{draw, theme};
use crate::wording;
use crate::wording::Tone;

pub fn draw(buffer: &mut Buffer, area: Rect, scale: Scale, play: &Play, thinking: bool) {
    let mut area = layout::centre(area, area.width, 3);
    let small = scale == Scale::Small;
    let name_width = if small { 11 } else { 20 };
    let (mut tone, mut news) = news(play, name_width, small);

    if play.pause == Pause::Pig {
        buffer.set_style(area, theme::loud(Tone::Bad));
        if !small {
            news += &format!("\n{}", play.hint.unwrap_or_default());
        }
    } else if !small {
        let hint = play.hint.unwrap_or_default();
        draw::centred(
            buffer,
            &mut layout::take_bottom(&mut area, 1),
            hint,
            theme::style(Tone::Accent),
        );
    } else if let Some(hint) = play.hint {
        (tone, news) = (Tone::Accent, hint.to_string());
    } else if let Some(warning) = &play.warning {
        // A small screen may have no log to give it in.
        (tone, news) = (Tone::Bad, warning.clone());
    }

    let (question_tone, wordings) = question(play, name_width, thinking);
    let question = draw::fitting(wordings, area.width);
    draw::centred(
        buffer,
        &mut layout::take_bottom(&mut area, 1),
        &question,
        theme::bold(question_tone),
    );

    // What does not fit goes a whole sentence at a time.
    let rows = |news: &str| text::wrap(news, area.width.into()).len() as u16;
    while let Some(stop) = news.rfind(". ").filter(|_| rows(&news) > area.height) {
        news.truncate(stop + 1);
    }
    let rows = rows(&news);
    draw::centred_paragraph(
        buffer,
        &mut layout::take_bottom(&mut area, rows),
        &news,
        theme::style(tone),
    );
}

fn news(play: &Play, name_width: usize, small: bool) -> (Tone, String) {
    let record = play.record();
    // A pig on show is the news, even if a new round has been announced since.
    if let Some(event) = play.pig().or(record.events().last().copied()) {
        return wording::event(event, record, name_width);
    }
    let news = if let Some(chance) = record.start.first_chance {
        let [first, second] = [0, 1].map(|seat| text::shorten(record.name(seat), name_width));
        let (score, chance) = (record.start.scores[1], text::percent(chance));
        format!("Fair start: {second} gets {score}. Now {first} has a {chance} chance.")
    } else if record.has_perfect_bot() && record.exact_odds().is_err() {
        "No exact odds here: the perfect bot plays by a rule of thumb.".to_string()
    } else {
        let short: Vec<_> = record
            .names()
            .iter()
            .map(|name| text::shorten(name, 14))
            .collect();
        let hellos = [
            text::list(&record.names()),
            text::list(&short),
            "everybody".to_string(),
        ];
        let hello = draw::fitting(hellos.map(|names| format!("Hello {names}!")), 40);
        if small {
            format!("{hello}\nHold to bank your rolls. Beware the 1.")
        } else {
            format!("{hello} {}", wording::aim(record.game().rules()))
        }
    };
    (Tone::Plain, news)
}

/// Its wordings run from the longest to the shortest.
fn question(play: &Play, name_width: usize, thinking: bool) -> (Tone, Vec<String>) {
    let game = play.record().game();
    let name = text::shorten(game.current_player().name(), name_width);
    let (total, reach) = (game.turn_total(), game.score_if_held());
    let asks =
        |long: &str, short: &str| vec![format!("{name}: {long}"), format!("{name}: {short}")];
    match play.pause {
        Pause::Pig => (Tone::Bad, vec![format!("{name} is next: press Enter")]),
        Pause::Pass => (
            Tone::Accent,
            asks(
                "press Enter to pass the turn, or R to roll.",
                "Enter to pass, R to roll",
            ),
        ),
        _ if thinking => (Tone::Plain, vec![format!("{name} is thinking...")]),
        _ if play.record().bot_to_move().is_some() => {
            (Tone::Plain, vec![format!("{name} is playing...")])
        }
        _ if game.holding_wins() => (
            Tone::Accent,
            vec![format!("{name}: hold to win with {reach}!")],
        ),
        _ if let Some(more) = play.record().needs(game.current_seat()) => {
            let long = format!("you need {more} more to take the lead. Roll!");
            (Tone::Strong, asks(&long, &format!("you need {more} more")))
        }
        _ if total == 0 => (
            Tone::Strong,
            asks("it is your turn. Press R to roll.", "your turn. R rolls."),
        ),
        _ => {
            let long = format!("roll again, or hold to bank {total} and reach {reach}?");
            (
                Tone::Strong,
                asks(&long, &format!("roll, or hold to bank {total}?")),
            )
        }
    }
}
