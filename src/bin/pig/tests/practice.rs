//! Practice on the screen, and its rounds for simulated people.

use std::sync::Arc;

use jiff::Timestamp;
use pig_dice::{Action, GameSolver, Rules, Situation};

use super::matches::{FIRST_GAME, saved_game};
use super::support::settings;
use super::{Driver, GAME};
use crate::play::{Record, Start};
use crate::practice::{self, Progress, Question, Round, RoundOptions};
use crate::saves::Store;
use crate::stats::{Costs, History, Slip, Summary};
use crate::view::wording::practice::feedback;
use crate::view::{Reply, Report};

/// Where somebody holds, given their score and the other's.
type Habit = fn(u32, u32) -> u32;

const HABITS: [Habit; 7] = [
    |_, _| 2,
    |_, _| 10,
    |_, _| 20,
    |_, _| 35,
    |_, _| 1000,
    |score, other| if score.max(other) > 70 { 1000 } else { 8 },
    |score, other| if score > other { 40 } else { 12 },
];

const RULES: [&str; 8] = [
    "--target 100",
    "--target 50",
    "--target 200",
    "--variant big",
    "--variant two-dice",
    "--faces 2",
    "--faces 4",
    "--faces 8 --target 150",
];

/// Somebody who practises under one set of rules.
struct Learner {
    rules: Rules,
    solver: Arc<GameSolver>,
    slips: Vec<Slip>,
    progress: Progress,
}

impl Learner {
    /// First one with no games, and then one for each habit, who has played five.
    fn all(options: &str) -> Vec<Learner> {
        let rules = settings(options).choices.rules();
        let solver = Arc::new(GameSolver::new(rules, 2).unwrap());
        let mut everybody = vec![Vec::new()];
        everybody.extend(HABITS.map(|habit| slips(options, habit, &solver)));
        let learner = |slips| Learner {
            rules,
            solver: Arc::clone(&solver),
            slips,
            progress: Progress::default(),
        };
        everybody.into_iter().map(learner).collect()
    }

    fn round(&self, seed: i64) -> Round {
        self.round_of(10, seed)
    }

    fn round_of(&self, count: usize, seed: i64) -> Round {
        let mut round = Round {
            options: RoundOptions::new(self.rules),
            solver: Arc::clone(&self.solver),
            questions: Vec::new(),
            answers: Vec::new(),
            warning: None,
        };
        (round.options.count, round.options.seed) = (count, Some(seed));
        practice::choose(&mut round, &self.slips, &self.progress);
        round
    }

    fn answer(&mut self, mut round: Round, answer: impl Fn(&Round, &Question) -> u32) -> Round {
        while let Some(question) = round.question() {
            assert!(round.answer(&answer(&round, question).to_string()));
            self.progress.note(&round);
        }
        round
    }
}

/// Ann's, from five games against best play.
fn slips(options: &str, habit: Habit, solver: &GameSolver) -> Vec<Slip> {
    let (mut history, mut costs) = (History::default(), Costs::default());
    for seed in 1..=5 {
        let settings = settings(&format!("-p Ann -p Bob --seed {seed} {options}"));
        let mut record = Record::new(Start::new(settings, None, Timestamp::UNIX_EPOCH)).unwrap();
        while !record.is_over() {
            let game = record.game();
            let action = if game.current_seat() == 1 {
                solver.outlook_in(game).unwrap().odds.best
            } else if game.holding_wins()
                || game.turn_total() >= habit(record.score(0), record.score(1))
            {
                Action::Hold
            } else {
                Action::Roll
            };
            record.play(action).unwrap();
        }
        history.add(Summary::new(&seed.to_string(), &record));
        costs.add(&seed.to_string(), &record, solver);
    }
    costs.slips(history.standings.player("Ann").unwrap())
}

/// The most questions to which one answer is right. The target itself is to roll for the win.
fn best_constant_score(round: &Round) -> usize {
    let score = |total| {
        let cost = |question: &Question| {
            round
                .solver
                .cost_of_holding_at(&question.scores(), 0, total)
        };
        let costs = round
            .questions
            .iter()
            .map(|question| cost(question).unwrap());
        costs.filter(|&cost| cost < 0.002).count()
    };
    (0..=round.options.rules.target).map(score).max().unwrap()
}

fn count(round: &Round, counts: impl Fn(&Question) -> bool) -> usize {
    round.questions.iter().filter(|&one| counts(one)).count()
}

#[test]
fn every_round_has_a_spread_and_something_new_whatever_the_habit() {
    for options in RULES {
        let rounds = if options == RULES[0] { 6 } else { 2 };
        for (person, mut learner) in Learner::all(options).into_iter().enumerate() {
            for seed in 0..rounds {
                let round = learner.round(100 * person as i64 + seed);
                let case = format!("{options}, person {person}, round {seed}");
                assert!(best_constant_score(&round) <= 6, "{case}");
                assert_eq!(round.warning, None, "{case}");

                let in_race = count(&round, |one| round.situation(one) == Situation::Race);
                assert!((4..=6).contains(&in_race), "{case}");
                let race_from = round.solver.simple_rule().race_from;
                let by_rule = count(&round, |one| one.score.max(one.opponent) >= race_from);
                assert!((1..=9).contains(&by_rule), "{case}");

                assert!(count(&round, |one| one.was_missed) <= 5, "{case}");
                assert!(
                    count(&round, |one| !one.was_missed && one.slip.is_none()) >= 3,
                    "{case}"
                );
                for question in &round.questions {
                    assert_eq!(
                        count(&round, |one| one.scores() == question.scores()),
                        1,
                        "{case}"
                    );
                }
                let habit = HABITS[person % HABITS.len()];
                learner.answer(round, |_, one| habit(one.score, one.opponent));
            }
        }
    }
}

#[test]
fn a_round_of_any_length_has_a_spread() {
    let learner = Learner::all("--target 100").remove(2);
    for count in [4, 5, 7, 20, 50, 100] {
        let round = learner.round_of(count, count as i64);
        assert_eq!(round.questions.len(), count);
        assert!(10 * best_constant_score(&round) <= 6 * count, "{count}");
    }
}

#[test]
fn a_short_game_has_a_spread_or_says_that_it_has_little_to_practise() {
    for options in [
        "--target 1",
        "--target 20",
        "--target 40",
        "--target 45",
        "--faces 10",
    ] {
        for (seed, learner) in Learner::all(options).iter().enumerate() {
            let round = learner.round(seed as i64);
            let in_race = count(&round, |one| round.situation(one) == Situation::Race);
            let has_spread = best_constant_score(&round) <= 6 && (4..=6).contains(&in_race);
            assert!(has_spread || round.warning.is_some(), "{options}");
        }
    }
}

#[test]
fn the_rule_and_the_best_hold_are_right_and_a_mistake_made_again_is_not() {
    let mut own = 0;
    for options in RULES {
        for (seed, mut learner) in Learner::all(options).into_iter().enumerate() {
            let (round, rule) = (learner.round(seed as i64), learner.solver.simple_rule());
            let by_rule =
                |_: &Round, one: &Question| rule.hold_at(one.score, one.opponent).unwrap_or(1000);
            assert_eq!(
                learner.answer(round.clone(), by_rule).result().right,
                10,
                "{options}"
            );
            assert_eq!(
                learner.answer(round.clone(), Round::best).result().right,
                10,
                "{options}"
            );

            let again = learner.answer(round, |_, one| one.slip.as_ref().map_or(1, Slip::hold_at));
            for (_, answer) in again.answered().filter(|(one, _)| one.slip.is_some()) {
                assert!(!answer.is_right(), "{options}");
                own += 1;
            }
        }
    }
    assert!(own > 100, "{own}");
}

#[test]
fn where_the_rule_falls_short_it_is_named_with_what_better_play_gains() {
    let mut learner = Learner::all("--target 100").remove(0);
    let card = r#"{"rules":"d6 to 100","score":71,"opponent":10,"game":null,"box":0,"due":2}"#;
    let old = format!(r#"{{"version":1,"rounds":1,"cards":[{card}],"results":[]}}"#);
    learner.progress = Progress::read(&old).unwrap();
    let round = learner.answer(learner.round(1), Round::by_rule);
    let (question, answer) = round.answered().find(|(one, _)| one.was_missed).unwrap();
    assert_eq!(
        feedback(&round, question, answer)[0],
        "That follows the rule to remember. Best is to hold at 11, which gains 0.81%."
    );
}

#[test]
fn the_last_200_misses_are_kept_until_each_is_answered_rightly() {
    let mut learner = Learner::all("--target 100").remove(0);
    let cards = |learner: &Learner| learner.progress.write().matches("opponent").count();
    for seed in 0..50 {
        learner.answer(learner.round(seed), |_, _| 1);
    }
    assert_eq!(cards(&learner), 200);
    for seed in 50..95 {
        learner.answer(learner.round(seed), Round::best);
    }
    assert_eq!(cards(&learner), 0);
}

fn answer_all(mut driver: Driver, answer: &str) -> Driver {
    for _ in 0..10 {
        driver = driver
            .shows("Where do")
            .keys(answer)
            .keys("{enter}")
            .shows("Best is to");
        driver = driver.keys("{enter}");
    }
    driver
}

#[test]
fn a_round_goes_from_the_menu_to_what_was_learned_and_on_to_the_next() {
    for (columns, rows) in [(80, 24), (40, 12)] {
        let folder = tempfile::tempdir().unwrap();
        let driver = Driver::saving_in(Some(Store::at(folder.path())), GAME);
        let driver = driver
            .sized(columns, rows)
            .in_menu("Practice")
            .keys("{enter}");
        let driver = driver
            .shows("Who is practising?")
            .keys("{down}{enter}")
            .solved()
            .shows("Practice: Elmer");
        let driver = driver
            .keys("{enter}")
            .shows("Type a number, or W")
            .keys("2.5{enter}")
            .shows("understand");
        let driver = driver
            .shows("Question 1 of 10")
            .keys(&"{backspace}".repeat(3));
        let driver = answer_all(driver, "32{backspace}")
            .shows(" of 10 right")
            .shows("You lost most");
        let driver = driver.keys("{enter}").solved().shows("Question 1 of 10");
        let driver = driver
            .keys("win")
            .shows("Roll for the  win")
            .keys("{enter}")
            .shows("Best is to");
        driver.keys("{esc}{esc}{esc}r").shows("Ziggy");
    }
}

#[test]
fn the_review_and_a_players_page_lead_to_it_and_the_page_shows_the_results() {
    let (driver, _store, _folder) = saved_game("");
    let driver = driver
        .keys(FIRST_GAME)
        .keys("v")
        .solved()
        .keys("d")
        .shows("Who is practising?");
    let driver = driver
        .keys("{esc}{esc}")
        .in_menu("Standings")
        .keys("{enter}")
        .solved();
    let driver = driver
        .keys("{enter}")
        .solved()
        .keys("d")
        .solved()
        .shows("Practice: Ziggy");
    answer_all(driver, "w")
        .keys("{esc}")
        .solved()
        .shows("Right in practice, oldest first: 10/10.");
}

#[test]
fn the_arrows_give_an_answer_too() {
    let mut options = RoundOptions::new(Rules::classic());
    options.seed = Some(1);
    let mut driver = Driver::new("-p Ann -b easy");
    driver.app.host.news = Some(Reply::Show(Report::Practice(options)));
    driver
        .after(0)
        .solved()
        .after(1000)
        .keys("{left}{left}")
        .shows("Hold at  20")
        .keys("{enter}")
        .shows("Holding at 20");
}
