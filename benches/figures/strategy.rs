//! The solver beside the textbook method, the speed of simulation and of a tournament, and how well the bots play.

use std::fs;
use std::hint::black_box;
use std::path::Path;
use std::time::{Duration, Instant};

use pig_dice::{Action, Bot, GameSolver, PigGame, Rolls, Rules, Simulation, Solver};

use crate::measure::{self, heading, median, row, time, whole_process};
use crate::textbook::Textbook;

pub fn run() {
    let home = tempfile::tempdir().unwrap();
    solver(home.path());

    heading(&["`pig simulate`", "Games a second"]);
    for bots in ["medium medium", "hard perfect"] {
        let seconds = whole_process(
            &format!("simulate {bots} --games 1000000 --seed 1"),
            home.path(),
            3,
        );
        row(&format!("`{bots}`"), &[format!("{:.0},000", 1e3 / seconds)]);
    }
    tournament(home.path());
    three_players();
    crowds();
}

fn solver(home: &Path) {
    let textbook = |_| {
        let start = Instant::now();
        black_box(Textbook::solve(black_box(Rules::classic())));
        start.elapsed().as_secs_f64()
    };
    let (textbook, ours) = (
        median((0..3).map(textbook).collect()),
        whole_process("odds", home, 101),
    );
    heading(&["", "Time", "Peak memory"]);
    row(
        "Textbook value iteration, target 100",
        &[time(textbook), String::new()],
    );
    row(
        "`pig odds`",
        &[
            format!("{} ({:.0} times as fast)", time(ours), textbook / ours),
            String::new(),
        ],
    );
    for options in [
        "--variant big",
        "--variant two-dice",
        "--variant two-dice --target 200",
        "--target 1000",
        "--target 1000 --faces 100",
        "--target 1000 --variant big",
        "--even-turns",
        "--even-turns --faces 20",
        "--even-turns --variant big",
        "--even-turns --faces 20 --target 200",
        "--opponent 0 --opponent 0",
        "--opponent 0 --opponent 0 --variant big",
    ] {
        let args = format!("odds {options}");
        let seconds = whole_process(&args, home, 5);
        let memory = if seconds > 0.1 {
            peak_memory(&args, home)
        } else {
            String::new()
        };
        row(&format!("`pig {args}`"), &[time(seconds), memory]);
    }
}

/// A class of 100, in which everybody's turn totals depend on the scores in another way.
fn tournament(home: &Path) {
    let folder = home.join("class");
    fs::create_dir(&folder).unwrap();
    for student in 0..100 {
        let mut table = "score,opponent,hold_at\n".to_string();
        for score in 0..100 {
            for opponent in 0..100 {
                let hold_at = 15 + student % 20 + (opponent - score) / (4 + student / 20);
                table += &format!("{score},{opponent},{}\n", i32::max(hold_at, 1));
            }
        }
        fs::write(folder.join(format!("{student}.csv")), table).unwrap();
    }
    let args = format!("tournament {}", folder.display());
    heading(&["`pig tournament`", "Time", "Peak memory"]);
    row(
        "100 files, 4,950 pairs",
        &[
            time(whole_process(&args, home, 5)),
            peak_memory(&args, home),
        ],
    );
}

/// The last high-water mark that can be read before the process ends.
fn peak_memory(args: &str, home: &Path) -> String {
    let mut process = measure::pig(args, home).spawn().unwrap();
    let mut peak = String::new();
    while let Some(now) = measure::megabytes(process.id(), "VmHWM") {
        peak = now;
        std::thread::sleep(Duration::from_millis(2));
    }
    process.wait().unwrap();
    peak
}

const GAMES: u64 = 600_000;

fn crowds() {
    let solver = Solver::new(Rules::classic()).unwrap();
    heading(&[
        "Players",
        "Even share",
        "`medium`",
        "Solver against the leader",
        "`perfect`",
    ]);
    for players in [4, 6, 12] {
        let wins = |bot| {
            let mut bots = vec![Bot::Hard; players];
            bots[0] = bot;
            let mut simulation = Simulation::new(Rules::classic(), &bots, 125);
            simulation.games = GAMES;
            simulation.run(None, |_| {}).unwrap().wins[0]
        };
        let even = GAMES / players as u64;
        let all = [
            even,
            wins(Bot::Medium),
            wins_among(players, &|game| against_the_leader(&solver, game), &hard),
            wins(Bot::Perfect),
        ];
        row(&players.to_string(), &all.map(share));
    }
}

fn three_players() {
    let solver = GameSolver::new(Rules::classic(), 3).unwrap();
    let perfect = |game: &PigGame| Bot::Perfect.choose(game, Some(&solver));
    let rule_of_thumb = |game: &PigGame| Bot::Perfect.choose(game, None);
    heading(&["Against two of", "The rule of thumb wins", "`perfect` wins"]);
    let rivals: [(&str, Player); 2] = [("the rule of thumb", &rule_of_thumb), ("`hard`", &hard)];
    for (name, rival) in rivals {
        let wins = [
            wins_among(3, &rule_of_thumb, rival),
            wins_among(3, &perfect, rival),
        ];
        row(name, &wins.map(share));
    }
}

/// A way to choose a move.
type Player<'a> = &'a dyn Fn(&PigGame) -> Action;

fn hard(game: &PigGame) -> Action {
    Bot::Hard.choose(game, None)
}

/// The obvious rival to the rule of thumb: play the two-player game against whoever leads.
fn against_the_leader(solver: &Solver, game: &PigGame) -> Action {
    let mut scores: Vec<u32> = game.players().iter().map(|player| player.score()).collect();
    let own = scores.remove(game.current_seat());
    let leader = scores.into_iter().max().unwrap();
    solver.odds(own, leader, game.turn_total()).unwrap().best
}

/// The wins of one player, who takes each seat in turn, among rivals who all play alike.
fn wins_among(players: usize, player: Player, rival: Player) -> u64 {
    let (mut wins, mut rolls) = (0, Rolls::seeded(125));
    for number in 0..GAMES as usize {
        let own = number % players;
        let mut game = PigGame::new(Rules::classic(), &vec![""; players], rolls).unwrap();
        while game.winner().is_none() {
            let choose = if game.current_seat() == own {
                player
            } else {
                rival
            };
            game.play(choose(&game)).unwrap();
        }
        wins += u64::from(game.winner() == Some(own));
        rolls = game.into_rolls();
    }
    wins
}

fn share(wins: u64) -> String {
    format!("{:.1}%", 100.0 * wins as f64 / GAMES as f64)
}
