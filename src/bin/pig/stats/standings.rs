//! Each player's record over finished games.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use jiff::Timestamp;

use super::{Mark, PlayerSummary, Summary, marked};
use crate::play::{GameKind, names};

/// How many of a player's games count as recent.
const RECENT: usize = 20;

/// The record of every named player.
#[derive(Debug, Clone, Default)]
pub struct Standings {
    /// By [`names::identity`].
    players: HashMap<String, PlayerStats>,
}

/// One player's record.
#[derive(Debug, Clone, Default)]
pub struct PlayerStats {
    /// The name as it was spelled in the newest game.
    pub name: String,
    pub mark: Option<Mark>,
    pub is_bot: bool,
    newest: Option<Timestamp>,
    pub games: u64,
    pub wins: u64,
    /// The most points banked in one turn.
    pub best_turn: u32,
    turns: u64,
    pigs: u64,
    /// Games won and games lost, by the opponent's identity.
    against: BTreeMap<String, (u64, u64)>,
    /// The last games that they finished, oldest first.
    pub recent: Vec<RecentGame>,
}

/// One of a player's last games.
#[derive(Debug, Clone)]
pub struct RecentGame {
    pub id: String,
    pub kind: GameKind,
    pub seat: usize,
    pub has_won: bool,
    finished: Timestamp,
}

impl Standings {
    /// Counts a game, if it is finished.
    pub fn add(&mut self, game: &Summary) {
        let Some(winner) = game.winner else {
            return;
        };
        let identities: Vec<_> = game.players.iter().map(identity).collect();

        for (seat, identity) in identities.iter().enumerate() {
            let Some(identity) = identity else { continue };
            let stats = self.players.entry(identity.clone()).or_default();
            stats.add_game(game, seat);
            stats.add_to_recent(game, seat);
            for (other, opponent) in identities.iter().enumerate() {
                if let Some(opponent) = opponent.as_ref().filter(|_| other != seat) {
                    let (won, lost) = stats.against.entry(opponent.clone()).or_default();
                    *won += u64::from(seat == winner);
                    *lost += u64::from(other == winner);
                }
            }
        }
    }

    /// The player with this name, however it is spelled, or else the guest.
    pub fn player(&self, name: &str) -> Option<&PlayerStats> {
        let find = |mark| self.players.get(&names::identity(&marked(name, mark)));
        find(None).or_else(|| find(Some(Mark::Guest)))
    }

    /// Everybody, with the most wins first.
    pub fn ranked(&self) -> Vec<&PlayerStats> {
        let mut ranked: Vec<_> = self.players.values().collect();
        ranked.sort_by_key(|stats| (Reverse(stats.wins), stats.games, &stats.name, stats.mark));
        ranked
    }

    /// Each opponent, with the games won against them and lost to them.
    pub fn opponents(&self, stats: &PlayerStats) -> Vec<(&PlayerStats, u64, u64)> {
        let named = |(identity, &(won, lost))| Some((self.players.get(identity)?, won, lost));
        stats
            .against
            .iter()
            .filter(|(_, record)| **record != (0, 0))
            .filter_map(named)
            .collect()
    }

    /// How often `name` has won against `opponent`, and lost to them.
    pub fn head_to_head(&self, name: &str, opponent: &str) -> Option<(u64, u64)> {
        self.player(name)?
            .against
            .get(&names::identity(&self.player(opponent)?.label()))
            .copied()
    }
}

impl PlayerStats {
    pub fn label(&self) -> String {
        marked(&self.name, self.mark)
    }

    pub fn win_rate(&self) -> f64 {
        self.wins as f64 / self.games.max(1) as f64
    }

    /// The share of turns that ended in a pig.
    pub fn pig_rate(&self) -> f64 {
        self.pigs as f64 / self.turns.max(1) as f64
    }

    fn add_to_recent(&mut self, game: &Summary, seat: usize) {
        let place = self
            .recent
            .partition_point(|other| (other.finished, &other.id) < (game.finished, &game.id));
        let recent = RecentGame {
            id: game.id.clone(),
            kind: game.kind,
            seat,
            has_won: game.winner == Some(seat),
            finished: game.finished,
        };
        self.recent.insert(place, recent);
        if self.recent.len() > RECENT {
            self.recent.remove(0);
        }
    }

    fn add_game(&mut self, game: &Summary, seat: usize) {
        let own = &game.players[seat];
        if self.newest < Some(game.started) {
            self.newest = Some(game.started);
            (self.name, self.mark, self.is_bot) = (own.name.clone(), own.mark, own.is_bot);
        }
        self.games += 1;
        self.wins += u64::from(game.winner == Some(seat));
        self.best_turn = self.best_turn.max(own.best_turn);
        self.turns += u64::from(own.turns);
        self.pigs += u64::from(own.pigs);
    }
}

/// Whose record a seat's result belongs in, if anybody's.
fn identity(player: &PlayerSummary) -> Option<String> {
    player.counts().then(|| names::identity(&player.label()))
}

#[cfg(test)]
mod tests {
    use pig_dice::Action::{Hold, Roll};
    use pig_dice::Bot;

    use super::*;
    use crate::tests::support::new_match;

    #[test]
    fn a_game_is_left_out_of_a_record_if_a_bot_made_most_of_its_moves() {
        // Ann wins with 2, 2, 5 and a hold. A bot makes the last so many of those.
        for (by_bot, games) in [(0, 1), (2, 1), (3, 0), (4, 0)] {
            let mut record = new_match("-p Ann -p Bob --seed 125 --target 9")
                .record()
                .clone();
            for (index, action) in [Roll, Roll, Roll, Hold].into_iter().enumerate() {
                if index + by_bot == 4 {
                    record.set_stand_in(0, Some(Bot::Medium));
                }
                record.play(action).unwrap();
            }
            let mut standings = Standings::default();
            standings.add(&Summary::new("id", &record));
            assert_eq!(standings.player("Ann").map_or(0, |ann| ann.games), games);
            assert_eq!(standings.player("Bob").unwrap().games, 1);
            assert_eq!(standings.head_to_head("Bob", "Ann").is_some(), games == 1);
        }
    }
}
