//! A round of practice, for either host: starting it, taking its answers, and keeping them.

use std::sync::Arc;

use pig_dice::{NoExactOdds, Rules, Solver};
use serde_json::{Value, json};

use super::Archive;
use crate::play::{GameKind, names};
use crate::practice::{self, Progress, ProgressError, Round, RoundOptions};
use crate::text;
use crate::view::wording::{self, practice::HOW_TO_ANSWER};
use crate::view::{Block, Menu, NoReport, Offer, Page, Reply, Report, Request};

pub fn page(options: &RoundOptions, archive: &mut Archive) -> Result<Page, NoReport> {
    let round = match &archive.round {
        Some(round) => Arc::clone(round),
        None => Arc::new(new_round(options, archive)?),
    };
    archive.round = Some(Arc::clone(&round));

    let mut words = match round.answered().next_back() {
        None => wording::practice::introduction(&round),
        Some((question, answer)) => vec![format!(
            "\t{}",
            wording::practice::feedback(&round, question, answer).join(" ")
        )],
    };
    if round.question().is_none() {
        words.extend(wording::practice::summary(&round));
    }
    if round.answers.is_empty() || round.question().is_none() {
        words.extend(round.warning.clone());
    }
    let mut page = Page::default();
    page.blocks.push(Block::Practice(round));
    page.blocks
        .extend(words.into_iter().map(Block::PrintedOnly));
    Ok(page)
}

fn new_round(options: &RoundOptions, archive: &mut Archive) -> Result<Round, NoReport> {
    let kind = GameKind::for_two(options.rules);
    let solver = archive.solver(kind)?;
    let history = match archive.history() {
        Err(NoReport::Failed(_)) => Arc::default(),
        history => history?,
    };
    let player = options
        .name
        .as_ref()
        .and_then(|name| history.standings.player(name));
    let mut slips = Vec::new();
    if let Some(mut player) = player.cloned() {
        // Games under other rules would each need a solver, and give no question.
        player.recent.retain(|game| game.kind.has_same_odds(kind));
        slips = archive.costs(&player)?.slips(&player);
    }
    let mut round = Round {
        options: options.clone(),
        solver,
        questions: Vec::new(),
        answers: Vec::new(),
        warning: None,
    };
    let name = options.name.as_deref().unwrap_or_default();
    let progress = archive.games.progress(name).unwrap_or_else(|why| {
        round.warning = Some(why.to_string());
        Progress::default()
    });
    practice::choose(&mut round, &slips, &progress);
    Ok(round)
}

/// Why there is no practice.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum NoPractice {
    #[error("Practice is for games without even turns.")]
    EvenTurns,
    #[error("There is no practice under these rules, since {0}.")]
    NoOdds(NoExactOdds),
    #[error("Practice is for players. To be one, choose a password with: password")]
    #[cfg(feature = "serve")]
    Guest,
}

pub fn check_rules(rules: Rules) -> Result<(), NoPractice> {
    match Solver::covers(rules, 2) {
        Ok(()) => Ok(()),
        Err(NoExactOdds::EvenTurns) => Err(NoPractice::EvenTurns),
        Err(why) => Err(NoPractice::NoOdds(why)),
    }
}

impl Archive {
    /// Opens a round, or first asks which of these people it is for.
    pub fn practise(&self, people: &[String], options: RoundOptions) -> Reply {
        let open = |name| {
            Report::Practice(RoundOptions {
                name,
                ..options.clone()
            })
        };
        let people = match check_rules(options.rules).and_then(|()| self.games.learners(people)) {
            Ok(people) => people,
            Err(why) => return Reply::refused(why),
        };
        if people.len() > 1 {
            let offer =
                |name: &String| Offer::on_screen(name, Request::Show(open(Some(name.clone()))));
            return Reply::Menu(Menu::new(
                "Who is practising?",
                people.iter().map(offer).collect(),
            ));
        }
        match people.first().map(|name| names::check(name)).transpose() {
            Ok(name) => Reply::Show(open(name)),
            Err(why) => Reply::refused(why),
        }
    }

    pub fn answer(&mut self, typed: &str) -> Reply {
        self.round.take_if(|round| round.question().is_none());
        if let Some(round) = self.round.as_mut().map(Arc::make_mut) {
            if !round.answer(typed) {
                return Reply::Refused(wording::not_understood(typed, HOW_TO_ANSWER));
            }
            // It is read again each time, so that two rounds at once do not undo each other.
            let name = round.options.name.clone().unwrap_or_default();
            let kept = match self.games.progress(&name) {
                Err(ProgressError::Damaged) => Ok(Progress::default()),
                progress => progress,
            };
            let kept = kept.and_then(|mut progress| {
                progress.note(round);
                self.games.keep_progress(&name, &progress)
            });
            round.warning = kept.err().map(|why| text::escape(&why.to_string()));
        }
        self.report = None;
        Reply::Done
    }
}

/// The questions that have been answered.
pub fn json(round: &Round) -> Value {
    let mut rows = Vec::new();
    for (question, answer) in round.answered() {
        rows.push(json!({
            "score": question.score,
            "opponent": question.opponent,
            "answer": answer.hold_at,
            "hold_at": round.best(question),
            "cost": answer.cost,
            "game": question.slip.as_ref().map(|slip| &slip.game),
        }));
    }
    rows.into()
}
