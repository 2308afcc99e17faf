//! The style of play that best explains somebody's turns. `docs/strategy.md` has the method.
//!
//! A misfit is the negative logarithm of the chance of those turns, so less is better.

use pig_dice::HoldTable;

use super::holding::Turn;

/// The chance of a turn that no style explains, such as a slip of the finger.
const SLIP: f64 = 0.003;
/// Two people differ if one style for both adds more than this to their misfits.
const DIFFERENCE: f64 = 3.0;
const WAVERINGS: [f64; 4] = [0.0, 0.05, 0.15, 0.4];

/// A way to play. With every habit at 0, it holds at one steady number.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Style {
    /// Best play takes the place of the hold-at and the habits.
    pub is_best_play: bool,
    /// At level scores, in the middle of a game.
    pub hold_at: u32,
    /// Added to that for each point behind.
    pub when_behind: f64,
    /// Added to it for each point still needed.
    pub when_early: f64,
    /// It rolls for the win when it needs less than this.
    pub own_race: u32,
    /// Likewise when a rival does.
    pub rival_race: u32,
    /// How far a turn strays from its aim, as a share of that.
    pub wavering: f64,
}

impl Style {
    /// What its habits add to a misfit, so that none is believed without cause.
    fn doubt(self) -> f64 {
        let habits = [
            (self.is_best_play, 1.0),
            (self.when_behind != 0.0, 2.0),
            (self.when_early != 0.0, 3.0),
            (self.own_race + self.rival_race > 0, 2.0),
            (self.own_race != self.rival_race, 1.0),
        ];
        habits
            .iter()
            .filter(|habit| habit.0)
            .map(|habit| habit.1)
            .sum()
    }
}

/// Somebody's turns, and the style that fits them.
pub struct Fit<'a> {
    pub style: Style,
    /// There is none if they have only ever held to win.
    pub lowest_hold: Option<u32>,
    turns: &'a [Turn],
    best_play: Option<&'a HoldTable>,
    mean_needs: f64,
}

impl<'a> Fit<'a> {
    /// Somebody who has only ever held to win may have had no need to stop, so they are taken to
    /// hold at `sensible` or more.
    pub fn new(turns: &'a [Turn], best_play: Option<&'a HoldTable>, sensible: u32) -> Fit<'a> {
        let all_needs: f64 = turns.iter().map(|turn| f64::from(turn.needs)).sum();
        let mut fit = Fit {
            style: Style::default(),
            lowest_hold: turns.iter().filter_map(|turn| turn.held).min(),
            turns,
            best_play,
            mean_needs: all_needs / turns.len().max(1) as f64,
        };
        let highest = fit.most(|turn| turn.held.unwrap_or(turn.rolled_on + 1));
        if fit.lowest_hold.is_none() {
            fit.style.hold_at = highest.midpoint(fit.most(|turn| turn.needs)).max(sensible);
            return fit;
        }

        // A search can stick, so it starts from a steady player, a waverer and a racer.
        let mut styles = Vec::new();
        for (wavering, race) in [(0.0, 0), (0.15, 0), (0.15, sensible * 3 / 2)] {
            let mut style = Style {
                hold_at: highest,
                own_race: race,
                rival_race: race,
                wavering,
                ..Style::default()
            };
            for _ in 0..2 {
                fit.improve(&mut style, highest, sensible * 3);
            }
            styles.push(style);
        }
        if best_play.is_some() {
            styles.extend(WAVERINGS.map(|wavering| Style {
                is_best_play: true,
                wavering,
                ..Style::default()
            }));
        }
        fit.style = fit.likeliest(styles);
        fit
    }

    /// Whether the games cannot tell the two apart.
    pub fn is_like(&self, other: &Fit, sensible: u32) -> bool {
        let turns = [self.turns, other.turns].concat();
        let both = Fit::new(&turns, self.best_play, sensible);
        // Each of them must be shown to have its habits, and their difference is no wavering.
        let together = both.misfit(both.style) + both.style.doubt();
        let apart = self.misfit(self.style) + other.misfit(other.style);
        let (one, other) = (self.style.wavering, other.style.wavering);
        // Two who both waver can seem to differ by chance, so it takes more.
        let needed = if one.min(other) > 0.1 {
            2.0 * DIFFERENCE
        } else {
            DIFFERENCE
        };
        together < apart + needed && both.style.wavering <= one.max(other)
    }

    /// A table that plays in this style, and strays from it as often and as far as they did.
    pub fn table(&self, target: u32) -> HoldTable {
        let (strays, mut share) = (self.strays(), 0.5_f64);
        // Their games say nothing of what lies further from the target.
        let longest = self.most(|turn| turn.needs.max(turn.rival_needs));
        let needs = |score: u32| (target - score).min(longest);
        HoldTable::new(target, |score, opponent| {
            // Steps of this size spread the shares evenly over the pairs of scores.
            share = (share + std::f64::consts::GOLDEN_RATIO).fract();
            let Some(aim) = self.aim(self.style, needs(score), needs(opponent)) else {
                return target;
            };
            let stray = strays.iter().find(|stray| stray.share >= share);
            let hold_at = aim * stray.map_or(1.0, |stray| stray.times_aim);
            self.not_too_low(hold_at, aim).round() as u32
        })
    }

    /// Sets each number in turn to its likeliest value.
    fn improve(&self, style: &mut Style, highest_hold: u32, longest_race: u32) {
        // From about -1/3 to 1, and closest together near 0.
        let rates = (-12..=20).map(|step: i32| f64::from(step * step.abs()) / 400.0);
        let races = 0..=longest_race;
        self.vary(style, 2..=highest_hold, |it, total| it.hold_at = total);
        self.vary(style, rates.clone(), |it, rate| it.when_behind = rate);
        self.vary(style, races.clone(), |it, race| {
            (it.own_race, it.rival_race) = (race, race)
        });
        self.vary(style, rates, |it, rate| it.when_early = rate);
        self.vary(style, races.clone(), |it, race| it.own_race = race);
        self.vary(style, races, |it, race| it.rival_race = race);
        self.vary(style, WAVERINGS, |it, share| it.wavering = share);
    }

    fn vary<T>(
        &self,
        style: &mut Style,
        values: impl IntoIterator<Item = T>,
        set: fn(&mut Style, T),
    ) {
        let mut styles = vec![*style];
        for value in values {
            set(style, value);
            styles.push(*style);
        }
        *style = self.likeliest(styles);
    }

    fn likeliest(&self, styles: Vec<Style>) -> Style {
        let misfits = styles.into_iter().map(|style| (self.misfit(style), style));
        let least = misfits.min_by(|one, other| one.0.total_cmp(&other.0));
        least.map_or(self.style, |(_, style)| style)
    }

    fn misfit(&self, style: Style) -> f64 {
        let mut misfit = style.doubt();
        for turn in self.turns {
            let aim = self.aim(style, turn.needs, turn.rival_needs);
            // The chance that it holds at this total or before: an S-shaped curve around the aim.
            let holds_by = |total: u32| match aim {
                Some(aim) if total > 0 => {
                    let width = (style.wavering * aim).max(0.2);
                    1.0 / (1.0 + ((aim - f64::from(total) - 0.5) / width).exp())
                }
                _ => 0.0,
            };
            misfit -= (turn.held.map_or(1.0, holds_by) - holds_by(turn.rolled_on) + SLIP).ln();
        }
        misfit
    }

    /// Where a style means to hold. With `None` it rolls for the win.
    fn aim(&self, style: Style, needs: u32, rival_needs: u32) -> Option<f64> {
        if let Some(best) = self.best_play.filter(|_| style.is_best_play) {
            let score = |needs| best.target().saturating_sub(needs);
            let total = best.hold_at(score(needs), score(rival_needs));
            return (total < needs).then_some(total.into());
        }
        if needs < style.own_race || rival_needs < style.rival_race {
            return None;
        }
        let (usual, needs) = (f64::from(style.hold_at), f64::from(needs));
        let aim = usual
            + style.when_behind * (needs - f64::from(rival_needs))
            + style.when_early * (needs - self.mean_needs);
        Some(self.not_too_low(aim, usual))
    }

    /// No habit takes a hold below the lowest that was seen.
    fn not_too_low(&self, total: f64, usual: f64) -> f64 {
        total.max(self.lowest_hold.map_or(usual, f64::from).min(usual))
    }

    /// How their holds lay around the aim, lowest first. A pig hides where a turn would have held,
    /// so its share goes to those that got further: this is Kaplan and Meier's estimate.
    fn strays(&self) -> Vec<Stray> {
        let mut ends = Vec::new();
        for turn in self.turns {
            let Some(aim) = self.aim(self.style, turn.needs, turn.rival_needs) else {
                continue;
            };
            let rolled_on = f64::from(turn.rolled_on);
            let end = match turn.held.map(f64::from) {
                Some(held) if rolled_on < aim && aim <= held + 0.5 => aim,
                Some(held) => held.midpoint(rolled_on + 1.0),
                None => rolled_on,
            };
            ends.push((end / aim, turn.held.is_some()));
        }
        ends.sort_by(|one, other| one.0.total_cmp(&other.0));

        let (mut strays, mut share) = (Vec::new(), 0.0);
        for (index, &(times_aim, has_held)) in ends.iter().enumerate() {
            let left = ends.len() - index;
            if has_held || (left == 1 && times_aim > 1.0) {
                share += (1.0 - share) / left as f64;
                strays.push(Stray { times_aim, share });
            }
        }
        strays
    }

    fn most(&self, of: fn(&Turn) -> u32) -> u32 {
        self.turns.iter().map(of).max().unwrap_or(0)
    }
}

/// A hold as a multiple of its aim, and the share of turns that hold there or lower.
struct Stray {
    times_aim: f64,
    share: f64,
}
