//! Line mode: the game as plain questions and answers.

mod console;
mod opening;

use pig_dice::{Action, Event, Solver};

use crate::platform;
use crate::saves::LiveGame;
use crate::table::RuleSet;
use crate::text;
use crate::wording;
use crate::wording::coach;
use console::{Console, Stop};
pub use opening::{resume, start};

struct LineGame {
    live: LiveGame,
    console: Console,
    solver: Option<Solver>,
    coach: bool,
}

impl LineGame {
    /// Plays until somebody wins, or the players stop.
    fn play(&mut self) -> Result<(), Stop> {
        loop {
            self.print_scores()?;
            if self.check_for_winner()? {
                return Ok(());
            }
            self.play_turn()?;
        }
    }

    /// Plays one turn, up to its hold or its pig.
    fn play_turn(&mut self) -> Result<(), Stop> {
        let record = self.live.record();
        let seat = record.game().current_seat();
        self.console.say(&format!(
            "---------- {}'s turn ----------",
            record.name(seat)
        ))?;
        if let Some(points) = record.needs(seat) {
            self.console.say(&format!(
                "\tLast round: {} needs {points}.",
                record.name(seat)
            ))?;
        }
        // A resumed turn may be under way already.
        self.report(record.turn_so_far().to_vec())?;

        loop {
            let action = self.choose()?;
            let events = self.live.play(action)?;
            if let Some(warning) = self.live.take_warning() {
                platform::warn(&warning);
            }
            self.report(events)?;
            if self.live.record().turn_so_far().is_empty() {
                return self.pause_after_a_pig();
            }
        }
    }

    /// The next move: a bot's, the one that the rules leave no choice about, or a person's.
    fn choose(&mut self) -> Result<Action, Stop> {
        let game = self.live.record().game();
        if let Some(bot) = self.live.record().bot_to_move() {
            self.console.keep_pace()?;
            return Ok(bot.choose(game, self.solver.as_ref()));
        }
        if !game.can_hold() || self.roll_again()? {
            Ok(Action::Roll)
        } else {
            Ok(Action::Hold)
        }
    }

    /// Asks until it understands.
    fn roll_again(&mut self) -> Result<bool, Stop> {
        let record = self.live.record();
        let name = record.game().current_player().name();
        let (question, roll, hold) = match record.start.settings.choices.rule_set {
            RuleSet::Standard => ("Roll again", "Y", "N"),
            RuleSet::Quick | RuleSet::Classic => ("Roll or hold", "R", "H"),
        };
        self.print_advice()?;
        loop {
            let answer = self
                .console
                .ask(&format!("{question}, {name}? ({roll}/{hold}) "))?;
            self.live.check_still_ours()?;
            match answer.to_lowercase().as_str() {
                "r" | "roll" | "y" | "yes" => return Ok(true),
                "h" | "hold" | "n" | "no" => return Ok(false),
                "q" | "quit" => return Err(Stop::Quit),
                "" => {}
                _ => self.console.say(&format!(
                    "I don't understand: {} Please enter either \"{roll}\" or \"{hold}\".",
                    text::quote(&answer)
                ))?,
            }
        }
    }

    fn print_advice(&self) -> Result<(), Stop> {
        if self.coach {
            let game = self.live.record().game();
            if let Some(odds) = self.solver.as_ref().and_then(|solver| solver.odds_in(game)) {
                self.console.say(&format!(
                    "\t{}",
                    coach::chances(odds, game.turn_total()).join(" ")
                ))?;
            }
            self.console
                .say(&format!("\t{}", coach::stakes(game).join(" ")))?;
        }
        Ok(())
    }

    fn report(&self, events: Vec<Event>) -> Result<(), Stop> {
        let record = self.live.record();
        let who = |seat| {
            if record.bot(seat).is_some() {
                record.name(seat)
            } else {
                "You"
            }
        };
        let rolled = |seat, throw| format!("\t{} rolled {}", who(seat), wording::faces(throw));
        let pig = |seat| format!("\t!!! PIG! No points earned, sorry {}", record.name(seat));
        for event in events {
            self.console.say(&match event {
                Event::Rolled {
                    seat,
                    throw,
                    points,
                    turn_total,
                    ..
                } => {
                    let why = wording::why(throw, points).map(|why| format!(" ({why})"));
                    format!(
                        "{}{}\n\tPoints: {turn_total}",
                        rolled(seat, throw),
                        why.unwrap_or_default()
                    )
                }
                Event::Pig { seat, throw, .. } => format!("{}\n{}", rolled(seat, throw), pig(seat)),
                Event::Wipeout {
                    seat,
                    throw,
                    score_lost,
                    ..
                } => format!(
                    "{}\n{}\n\tTwo 1s: the score of {score_lost} is lost too.",
                    rolled(seat, throw),
                    pig(seat)
                ),
                Event::Held { seat, banked, .. } => {
                    format!("\t{} scored {banked} points this turn.", who(seat))
                }
                Event::Won { .. } => continue,
                _ => wording::event(event, record, usize::MAX).1,
            })?;
        }
        Ok(())
    }

    fn pause_after_a_pig(&mut self) -> Result<(), Stop> {
        if self.live.record().ends_in_a_persons_pig() {
            self.console.wait_for_enter()?;
            self.live.check_still_ours()?;
        }
        Ok(())
    }

    fn print_scores(&self) -> Result<(), Stop> {
        let record = self.live.record();
        // A seed that was drawn is told only now, when it gives nothing away.
        if record.is_over() && record.start.settings.seed.is_none() {
            self.console
                .say(&format!("\nThe seed was {}.", record.start.seed))?;
        }
        let mut line = "\n--- SCORES".to_string();
        for player in record.game().players() {
            line += &format!("\t{}: {}", player.name(), player.score());
        }
        self.console.say(&(line + " ---"))
    }

    /// Announces the winner, if there is one.
    fn check_for_winner(&self) -> Result<bool, Stop> {
        let record = self.live.record();
        let Some(winner) = record.game().winner() else {
            return Ok(false);
        };
        self.console
            .say(&format!("{} wins!", record.name(winner)))?;
        Ok(true)
    }
}
