//! Tables of two that make a move a second, and the time that each move takes to reach the opponent.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use russh::client::{Handle, Msg};
use russh::{Channel, ChannelMsg};
use tokio::time::{sleep_until, timeout};

use crate::measure::{QUIET, time};
use crate::pig_serve::{RUNTIME, Server, Trusting, new_key};

/// Each table has players of its own.
static TABLES_MADE: AtomicUsize = AtomicUsize::new(0);

/// A connection, and the channel of its visit.
pub type Link = (Handle<Trusting>, Channel<Msg>);

/// Two visitors with keys, at the start of a game.
pub struct Table {
    pub links: [Link; 2],
    /// Its games are won by the first hold.
    is_short: bool,
}

/// What came of some tables' play.
#[derive(Default)]
pub struct Played {
    seconds: Vec<f64>,
    moves: usize,
    pub endings: usize,
    /// Nobody leaves until the figures have been taken.
    still_open: Vec<Table>,
}

impl Table {
    pub fn new(server: &Server, is_short: bool) -> Table {
        let (key, target) = (new_key(), if is_short { 2 } else { 1000 });
        let number = TABLES_MADE.fetch_add(1, Ordering::SeqCst);
        let mut ann = server.visit(
            &format!("Ann {number}"),
            Some(&key),
            &format!("new --seats 2 --target {target} --no-animation"),
        );
        let join = format!("join {} --no-animation", ann.word_after("join "));
        let links = [
            ann,
            server.visit(&format!("Bob {number}"), Some(&key), &join),
        ]
        .map(|mut visitor| {
            visitor.wait_for("Scores").wait_for("Q quit");
            (visitor.ssh, visitor.channel)
        });
        Table { links, is_short }
    }

    /// Each turn is a roll, and then a hold unless it was a pig. After a win, both ask for a rematch.
    async fn play(mut self, first_move: Instant, moves: u32) -> Played {
        let mut played = Played::default();
        let (mut key, mut mover, mut starter, mut votes) = ("r", 0, 0, 0);
        for second in 0..moves {
            sleep_until((first_move + Duration::from_secs(second.into())).into()).await;
            let Some((seconds, has_rung)) = self.press(mover, key).await else {
                break;
            };
            played.seconds.push(seconds);
            (key, mover) = match key {
                "h" if self.is_short => {
                    played.endings += 1;
                    ("p", mover)
                }
                "p" if votes == 0 => {
                    votes = 1;
                    ("p", 1 - mover)
                }
                "p" => {
                    (votes, starter) = (0, 1 - starter);
                    ("r", starter)
                }
                _ if has_rung => ("r", 1 - mover),
                _ => ("h", mover),
            };
        }
        played.still_open.push(self);
        played
    }

    /// The seconds until the opponent sees a key's result, and whether their bell rang.
    async fn press(&mut self, mover: usize, key: &'static str) -> Option<(f64, bool)> {
        let opponent = 1 - mover;
        while next_output(&mut self.links[opponent].1, Duration::ZERO)
            .await
            .is_some()
        {}
        let start = Instant::now();
        self.links[mover].1.data_bytes(key).await.unwrap();
        let mut frame = next_output(&mut self.links[opponent].1, Duration::from_secs(5)).await?;
        let seconds = start.elapsed().as_secs_f64();

        while let Some(more) = next_output(&mut self.links[opponent].1, 10 * QUIET).await {
            frame.extend(more);
        }
        while next_output(&mut self.links[mover].1, QUIET).await.is_some() {}
        Some((seconds, frame.contains(&b'\x07')))
    }
}

/// The tables' moves are spread evenly through each second.
pub fn play_all(tables: Vec<Table>, seconds: u32) -> Played {
    let (start, count) = (Instant::now() + Duration::from_secs(1), tables.len() as u32);
    let mut games = Vec::new();
    for (number, table) in (0..).zip(tables) {
        games.push(
            RUNTIME.spawn(table.play(start + Duration::from_secs(1) * number / count, seconds)),
        );
    }
    let mut all = Played {
        moves: (count * seconds) as usize,
        ..Played::default()
    };
    for game in games {
        let played = RUNTIME.block_on(game).unwrap();
        all.seconds.extend(played.seconds);
        all.endings += played.endings;
        all.still_open.extend(played.still_open);
    }
    all.seconds.sort_by(f64::total_cmp);
    all
}

impl Played {
    pub fn figures(&self) -> String {
        let count = self.seconds.len();
        let [half, most] = [50, 99].map(|percent| time(self.seconds[count * percent / 100]));
        format!(
            "median {half}, 99% within {most}, {} of {} lost",
            self.moves - count,
            self.moves
        )
    }
}

pub async fn next_output(channel: &mut Channel<Msg>, patience: Duration) -> Option<Vec<u8>> {
    loop {
        if let ChannelMsg::Data { data } = timeout(patience, channel.wait()).await.ok()?? {
            return Some(data.to_vec());
        }
    }
}
