//! The lobby: the tables as they are listed, and the page that a visitor gets.

use std::sync::Arc;

use pig_dice::Bot;

use super::{PASSWORD_HINT, table};
use crate::server::registry::listing::{Listing, Progress};

use crate::text;
use crate::view::{
    AccountCommand, Block, Cell, Column, Key, Layout, LobbyCommand, Menu, ModeratorCommand, Offer,
    Page, Place, Prompt, Report, Request, Row, Table, Tone, Width,
};

/// The most tables that line mode reads out.
const MAX_SPOKEN: usize = 50;

/// The lobby as one visitor sees it.
#[derive(Debug, Clone)]
pub struct Lobby {
    /// There is none until the visitor has given one that will do.
    pub name: Option<String>,
    /// Their name is free, and no key of theirs is going to take it.
    pub is_guest: bool,
    pub is_moderator: bool,
    /// How many visitors the server has.
    pub people: usize,
    /// How many of their games are kept.
    pub kept_games: u64,
    /// The visitor's own tables, each with the name of their seat.
    pub own: Vec<(Arc<Listing>, String)>,
    /// Every open table. Those that a newcomer would join come first.
    pub open: Arc<Vec<Arc<Listing>>>,
}

impl Lobby {
    /// The visitor's own tables, each with the name of their seat, and then the other open ones.
    pub fn tables(&self) -> impl Iterator<Item = (&Listing, Option<&str>)> {
        let own = self
            .own
            .iter()
            .map(|(table, name)| (&**table, Some(name.as_str())));
        let others = self
            .open
            .iter()
            .filter(|table| self.own.iter().all(|(own, _)| own.code != table.code));
        own.chain(others.map(|table| (&**table, None)))
    }

    /// The table that Enter is likely to go to.
    fn suggested(&self) -> Option<&Arc<Listing>> {
        let waiting = self.open.first().filter(|table| table.welcomes_newcomers());
        self.own.first().map(|(table, _)| table).or(waiting)
    }

    pub fn page(&self) -> Page {
        let mut page = Page::new(Layout::Welcome);
        page.title = match &self.name {
            Some(name) => format!("Welcome, {name}"),
            None => "Welcome".to_string(),
        };
        let people = match self.people {
            1 => "Only you are here".to_string(),
            count => format!("{count} people here"),
        };
        page.aside = vec![people, format!("{} here", self.people)];
        page.typed = Some((
            code_prompt(),
            "Enter a number or a code; new, or watch N; list; or quit:",
        ));

        let blank = match (self.own.first(), self.suggested()) {
            (Some(_), _) => "goes back to your table",
            (None, Some(_)) => "joins the first table",
            (None, None) => "makes a table",
        };
        page.blocks = vec![Block::Table(self.table())];
        page.instructions = vec![
            format!("A blank line {blank}."),
            "To play the computer, type bot. For all else, type help.".to_string(),
        ];
        if self.is_guest {
            page.instructions.push(PASSWORD_HINT.to_string());
        }
        page
    }

    fn table(&self) -> Table {
        let mut rows = Vec::new();
        let mut words = vec!["Open tables:".to_string()];
        for (number, (table, own_name)) in (1..).zip(self.tables()) {
            rows.push(match own_name {
                Some(name) => Arc::new(self.own_row(table, name)),
                None => Arc::clone(table.row.0.get_or_init(|| Arc::new(table.new_row(None)))),
            });
            if number <= MAX_SPOKEN {
                words.push(format!("\t{number}. {}", table.in_words(own_name)));
            }
        }
        if rows.is_empty() {
            words = vec!["No open tables.".to_string()];
        } else if rows.len() > MAX_SPOKEN {
            words.push(format!("\tand {} more", rows.len() - MAX_SPOKEN));
        }

        let close = Request::Moderator(ModeratorCommand::AskToClose(String::new()));
        let close = Offer::new("close", "End a table", close).takes("N");
        let ban = Request::Moderator(ModeratorCommand::PickWhomToBan(String::new()));
        let mut offers = if self.is_moderator {
            vec![
                close.key(Key::Remove).shown(Place::KeyBar("close")),
                Offer::on_screen("Ban somebody at a table", ban)
                    .key(Key::Char('!'))
                    .shown(Place::KeyBar("ban")),
            ]
        } else {
            vec![close.unlisted()]
        };
        let watch = Offer::new(
            "watch",
            "Watch a table",
            Request::Lobby(LobbyCommand::Watch(None)),
        );
        offers.push(
            watch
                .aliases(&["w"])
                .takes("N")
                .key(Key::Char('w'))
                .shown(Place::KeyBar("watch")),
        );
        let join = Offer::new(
            "join",
            "Join a table",
            Request::Lobby(LobbyCommand::Join(None)),
        );
        offers.push(join.aliases(&["j"]).takes("N").unlisted());
        Table {
            title: "Tables",
            columns: vec![
                Column::words(["", ""], Width::Fixed(5, 5)),
                Column::words(["", ""], Width::Rest),
                Column::number(["", ""], Width::Fixed(21, 10)),
            ],
            arrows: (!rows.is_empty()).then_some("move"),
            rows,
            if_empty:
                "No tables yet.\nEnter makes one for others to join.\nB plays the computer now."
                    .to_string(),
            suggested: self.suggested().map(|table| table.code.clone()),
            offers,
            words: Some(words),
            ..Table::default()
        }
    }

    fn own_row(&self, table: &Listing, own_name: &str) -> Row {
        let mut row = table
            .new_row(Some(own_name))
            .choose(table.join(), "go back");
        // The code of a table that is in no list is a secret, and the lobby may be on a wall.
        if self.open.iter().all(|open| open.code != table.code) {
            row.cells[0].0 = Cell::new("own");
        }
        row
    }

    pub fn offers(&self) -> Vec<Offer> {
        let enter = match self.own.first() {
            Some((table, _)) => Offer::on_screen("Go back to your table", table.join())
                .shown(Place::KeyBar("go back")),
            // By the time that the key arrives, the table that is selected may be full.
            None => Offer::on_screen("Take a seat", Request::Lobby(LobbyCommand::TakeAnySeat))
                .shown(Place::KeyBar("take a seat")),
        };
        let mut menu = Offer::on_screen("Past games, and more", Request::Menu);
        if self.kept_games > 0 {
            menu = menu.aside(text::count(self.kept_games, "game"));
        }
        let mut offers = vec![
            enter.key(Key::Enter),
            Offer::new(
                "new",
                "Make a table",
                Request::Lobby(LobbyCommand::NewTable(String::new())),
            )
            .help("Make a table. The options are those of new after ssh.")
            .aliases(&["n"])
            .takes("[OPTIONS]")
            .key(Key::Char('n'))
            .shown(Place::List("new table")),
            Offer::new(
                "private",
                "Make a private table",
                Request::Lobby(LobbyCommand::NewPrivateTable),
            )
            .aside("a private one")
            .key(Key::Char('p'))
            .shown(Place::BesideList("private")),
            Offer::new(
                "bot",
                "Play the computer",
                Request::Lobby(LobbyCommand::PickBot),
            )
            .when_typed(Request::Lobby(LobbyCommand::PlayAgainst(Bot::Medium)))
            .help("Play the computer: easy, medium, hard or perfect.")
            .aliases(&["b"])
            .takes("[KIND]")
            .key(Key::Char('b'))
            .shown(Place::List("play the computer")),
            Offer::new(
                "join",
                "Type a table's code",
                Request::Lobby(LobbyCommand::Join(None)),
            )
            .takes("CODE")
            .key(Key::Char('j'))
            .shown(Place::List("code")),
            // Not S, with which a pasted invitation starts.
            Offer::on_screen(
                "Everybody's standings",
                Request::Show(Report::SharedStandings(None)),
            )
            .aside("everybody's standings")
            .key(Key::Char('e'))
            .shown(Place::BesideList("standings")),
            menu.key(Key::Char('m')).shown(Place::List("past games")),
        ];
        if self.is_guest {
            offers.push(password_key().shown(Place::BesideList("password")));
        }
        let list = Offer::new(
            "list",
            "List the tables again",
            Request::Lobby(LobbyCommand::Open),
        );
        offers.push(list.aliases(&["l", "lobby"]));
        offers
    }
}

impl Listing {
    fn join(&self) -> Request {
        Request::Lobby(LobbyCommand::Join(Some(self.code.clone())))
    }

    fn new_row(&self, own_name: Option<&str>) -> Row {
        let tone = if own_name.is_some() && self.to_move.as_deref() == own_name {
            Tone::Urgent
        } else if self.welcomes_newcomers() || own_name.is_some() {
            Tone::Strong
        } else {
            Tone::Quiet
        };
        let in_brief = |columns: usize| match (&self.winner, self.away.first(), &self.to_move) {
            (Some(name), ..) if self.guests.contains(name) => "guest won".to_string(),
            (Some(name), ..) => format!("{} won", text::shorten(name, columns - 4)),
            (_, Some(name), _) => format!("{} away", text::shorten(name, columns - 5)),
            (.., Some(name)) => format!("{} next", text::shorten(name, columns - 5)),
            _ => self.progress.name().to_string(),
        };
        let race = Cell::Race {
            names: self.players.clone(),
            scores: self.scores.clone(),
            target: self.settings.choices.target,
        };
        let state = Cell::Words(vec![self.state(own_name), in_brief(21), in_brief(10)]);
        let choice = if self.progress == Progress::Waiting {
            (self.join(), "sit here")
        } else {
            (
                Request::Lobby(LobbyCommand::Watch(Some(self.code.clone()))),
                "watch",
            )
        };
        Row {
            id: self.code.clone(),
            cells: vec![
                (Cell::new(&self.code), Tone::Quiet),
                (race, Tone::Plain),
                (state, tone),
            ],
            choice: Some(choice),
            note: text::sentence(table::rules(&self.settings)),
            hides_offers: false,
        }
    }

    fn in_words(&self, own_name: Option<&str>) -> String {
        let players = text::clip(&text::list(&self.players), 200);
        let mut words = format!(
            "{}, {}: {players}; {}",
            self.code,
            self.progress.name(),
            table::rules(&self.settings)
        );
        if !self.scores.is_empty() {
            words += &format!("; {}", self.scores_in_words());
        }
        format!("{words}; {}", self.state(own_name))
    }

    /// What it is waiting for. `own_name` is that of the reader's seat there.
    fn state(&self, own_name: Option<&str>) -> String {
        let away: Vec<&String> = self
            .away
            .iter()
            .filter(|name| Some(name.as_str()) != own_name)
            .collect();
        let filled = self.players.len();
        let missing = self.seats_wanted.unwrap_or(2).saturating_sub(filled);
        match (self.winner.as_deref(), self.to_move.as_deref()) {
            (Some(_), _) if self.progress == Progress::Over && own_name.is_some() => {
                "see the result".to_string()
            }
            (Some(name), _) if self.guests.iter().any(|guest| guest == name) => {
                format!("{name} (guest) won")
            }
            (Some(name), _) => format!("{name} won"),
            (_, Some(name)) if Some(name) == own_name => "your turn".to_string(),
            (_, Some(_)) if let [name] = away[..] => format!("{name} is away"),
            (_, Some(_)) if !away.is_empty() => format!("{} are away", away.len()),
            (_, Some(name)) => format!("{name} to move"),
            _ if !self.is_attended && own_name.is_none() => "nobody is there".to_string(),
            _ if let [name, ..] = away[..] => format!("{name} is away"),
            _ if missing == 0 => "waiting to start".to_string(),
            _ if missing == 1 => "waiting for a player".to_string(),
            _ => format!("waiting for {missing} players"),
        }
    }
}

/// The key for a guest's offer in the menu. P is taken, and other letters may start a code that is typed in the lobby.
pub fn password_key() -> Offer {
    Offer::on_screen(
        "Choose a password",
        Request::Account(AccountCommand::AskForPassword),
    )
    .aside("choose a password")
    .key(Key::Char('o'))
}

pub fn code_prompt() -> Prompt {
    Prompt::new(
        "The table's code:",
        Request::Lobby(LobbyCommand::Join(None)),
    )
}

/// The four bots, and the request that goes with each.
pub fn bot_menu(title: &str, request: fn(Bot) -> Request) -> Menu {
    let bots = [
        ('1', Bot::Easy, "a gentle start"),
        ('2', Bot::Medium, "steady"),
        ('3', Bot::Hard, "watches the score"),
        ('4', Bot::Perfect, "knows the odds"),
    ];
    let mut offers = Vec::new();
    for (digit, bot, aside) in bots {
        offers.push(
            Offer::on_screen(text::capitalise(&bot.to_string()), request(bot))
                .aside(aside)
                .key(Key::Char(digit))
                .help("Every bot throws the same dice as you."),
        );
    }
    Menu {
        suggested: 1,
        ..Menu::new(title, offers)
    }
}
