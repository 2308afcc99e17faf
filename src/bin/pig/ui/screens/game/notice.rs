//! The line above the question, which says what has just happened where no widget shows it.

use pig_dice::Event;
use ratatui::text::Span;

use super::state::GameScreen;
use crate::play::{Entry, Lesson, Match, Record};
use crate::text;
use crate::ui::screens::board::Areas;
use crate::ui::{Context, draw, theme};
use crate::view::wording;

/// What the pig has to say, in turn.
const OINKS: [&str; 5] = [
    "Thank you for lunch!",
    "The pig strikes!",
    "That one got away.",
    "Delicious. Any more?",
    "It happens to everybody.",
];

impl GameScreen {
    pub(super) fn notice(
        &self,
        context: &Context,
        the_match: &Match,
        areas: &Areas,
    ) -> Option<Span<'static>> {
        let (record, columns) = (the_match.record(), areas.notice.width);
        let has_log = areas.log.height >= 3;
        // A pig that ends the game has no panel to show it, and outranks any hint.
        if let Some(pig) = record
            .last_move()
            .filter(|last| last.is_pig() && record.is_over())
        {
            let name = record.name(record.game().current_seat());
            let short = format!(": pig! {} points lost.", wording::points_lost(pig));
            let words = draw::after_name(
                name,
                &[&format!(" {}", wording::deed(pig)), &short],
                columns,
            );
            return Some(draw::span(words, theme::PIG));
        }
        if let Some(hint) = context.error {
            return Some(draw::span(draw::sentences(hint, columns), theme::STRONG));
        }
        if let Some(warning) = context
            .view
            .warning
            .filter(|_| !self.has_seen_warning && !has_log)
        {
            return Some(draw::span(draw::sentences(warning, columns), theme::ERROR));
        }
        // With no log, talk that has come since the last turn began takes the log's one line.
        let last_remark = self.log(context, record).talk.last();
        if let Some(remark) =
            last_remark.filter(|remark| areas.log.is_empty() && remark.turn == record.turn_count())
        {
            let words = format!("» {}", wording::server::remark(remark));
            return Some(draw::span(text::clip(&words, columns.into()), theme::PLAIN));
        }
        if context.view.are_dice_seeded && record.entries().is_empty() && !has_log {
            return Some(draw::span("The host has seeded the dice.", theme::PLAIN));
        }
        if let Some(words) = tutor(context, record, columns) {
            return Some(draw::span(words, theme::STRONG));
        }
        if self.suspense.is_tumbling() {
            return None;
        }
        let news = match the_match.pig() {
            Some(_) if record.events().last() != Some(&Event::Tied) => {
                return Some(draw::span(
                    OINKS[record.turn_count() % OINKS.len()],
                    theme::PIG,
                ));
            }
            _ => news(record, has_log, columns)?,
        };
        Some(draw::span(news, theme::PLAIN))
    }
}

/// What the tutor has to say, if it is on.
fn tutor(context: &Context, record: &Record, columns: u16) -> Option<String> {
    if !context.preferences.tutor {
        return None;
    }
    if record.turn_count() == 0 {
        return Some(draw::sentences(&wording::coach::no_tutor(record)?, columns));
    }
    let lesson = Lesson::latest(record, context.view.role, context.view.solver?)?;
    Some(draw::fitting(
        &wording::coach::lesson(lesson, record),
        columns,
    ))
}

/// What has just happened, where no widget shows it.
fn news(record: &Record, has_log: bool, columns: u16) -> Option<String> {
    let about = |seat, ending| Some(draw::after_name(record.name(seat), &[ending], columns));
    match (record.entries().last(), record.events().last()) {
        (Some(&Entry::TakeBack(seat)), _) => about(seat, " takes back the hold."),
        (Some(&Entry::StandIn(seat, Some(_))), _) => about(seat, " lets a bot play."),
        (Some(&Entry::StandIn(seat, None)), _) => about(seat, " is back."),
        (_, Some(&event @ Event::LastRound)) => Some(draw::fitting(
            &[
                wording::event(event, record),
                "This is the last round.".to_string(),
            ],
            columns,
        )),
        (_, Some(&event @ Event::Tied)) => Some(draw::fitting(
            &[
                wording::event(event, record),
                "A tie: one more round.".to_string(),
            ],
            columns,
        )),
        // A plain sum needs no explaining.
        (_, Some(&Event::Rolled { throw, points, .. }))
            if points != throw.dice().iter().sum::<u32>() =>
        {
            wording::why(throw, points).map(text::sentence)
        }
        (None, _) if !has_log => Some(greeting(record, columns)),
        _ => None,
    }
}

/// The one thing worth saying before the first move, where there is no log to say more.
fn greeting(record: &Record, columns: u16) -> String {
    if record.start.first_chance.is_some() {
        let head_start = format!(" gets a head start of {}.", record.start.scores[1]);
        draw::after_name(record.name(1), &[&head_start], columns)
    } else if record.has_perfect_bot() && record.solvable().is_err() {
        "The perfect bot uses a rule of thumb.".to_string()
    } else {
        "Hold to bank your rolls. Beware the 1.".to_string()
    }
}
