//! What a front end can ask for, and what a host can answer.

use super::{
    AccountCommand, ArgumentError, Form, LobbyCommand, LocalCommand, ModeratorCommand, Offer,
    Report, Seating, TableCommand,
};
use crate::play::{Dice, Preferences, Settings};
use crate::practice::RoundOptions;

/// A request never says whose it is: the host knows which seats the asker plays.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(not(feature = "serve"), allow(dead_code))]
pub enum Request {
    Roll,
    Hold,
    /// What real dice showed.
    Throw(Dice),
    /// Go on after a pig, or hurry the bots.
    GoOn,
    Rematch,
    Quit,
    Menu,
    Show(Report),
    /// What can be done with the saved game that has this ID.
    GameMenu(String),
    /// Practice for one of these people.
    Practise(Vec<String>, RoundOptions),
    /// To the question of the round that is open. After the last, anything starts another round.
    Answer(String),
    Prefer(Preferences),
    /// A form that has been filled in.
    Submit(Settings, Seating),
    Local(LocalCommand),
    Lobby(LobbyCommand),
    Table(TableCommand),
    Account(AccountCommand),
    Moderator(ModeratorCommand),
}

/// What a front end is to do after a request.
#[derive(Debug, Clone, PartialEq)]
pub enum Reply {
    Done,
    /// Nothing has changed, for this reason.
    Refused(String),
    /// The same for a form, because of the seat with this index.
    SeatRefused(usize, String),
    Show(Report),
    /// Show the view's offers that belong in the menu.
    MainMenu,
    Menu(Menu),
    SetUp(Box<Form>),
    Confirm(Confirmation),
    Quit,
    /// It is done, and this is worth saying.
    Say(String),
    Ask(Prompt),
    /// Like `Refused`, and the game cannot go on for now. That is the end for a script.
    Stuck(String),
    /// The request has to wait for slow work. Its reply will come with an update.
    Later,
}

/// Why a front end has to end, in a sentence.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Fatal(pub String);

/// Some offers to choose from.
#[derive(Debug, Clone, PartialEq)]
pub struct Menu {
    pub title: String,
    pub offers: Vec<Offer>,
    /// Which of them is selected at first.
    pub suggested: usize,
    /// The menu closes by itself once the view no longer offers this.
    pub needs: Option<Request>,
}

/// A question to answer before something is lost or changed. Only a yes makes the request.
#[derive(Debug, Clone, PartialEq)]
pub struct Confirmation {
    pub title: &'static str,
    pub words: String,
    /// What a yes and a no do.
    pub answers: [&'static str; 2],
    pub request: Request,
    /// What a no asks for, unless it leaves things as they are.
    pub otherwise: Option<Request>,
}

/// A line to type. A blank one cancels.
#[derive(Debug, Clone, PartialEq)]
pub struct Prompt {
    /// What was wrong with the last answer.
    pub error: Option<String>,
    /// Something to know first.
    pub preface: Option<String>,
    pub question: &'static str,
    /// An answer that was refused, to be corrected.
    pub text: Option<String>,
    /// What is typed is not shown.
    pub is_secret: bool,
    /// It is made [`with`](Request::with) the answer.
    pub request: Request,
}

/// What line mode asks when something has become possible.
#[derive(Debug, Clone, PartialEq)]
pub struct Question {
    pub words: String,
    pub kind: QuestionKind,
    /// What a yes asks for.
    pub request: Request,
    /// A script is not asked what it cannot foresee, or needs no time for.
    pub is_for_terminal: bool,
}

/// How a [`Question`] is answered.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum QuestionKind {
    /// It gives time to read, and any line is a yes.
    Pause,
    /// A no quits.
    Again,
    /// A blank line is a yes.
    Ready,
    /// The game can go on without an answer, so it takes none that was sent ahead.
    Optional,
    /// The same, but whoever has sent any line ahead has said yes.
    Present,
}

impl Request {
    /// The same request about something, such as a row of a table or what was typed after its word.
    pub fn with(&self, typed: &str) -> Result<Request, ArgumentError> {
        Ok(match self {
            Request::Local(command) => Request::Local(command.with(typed)),
            Request::Lobby(command) => Request::Lobby(command.with(typed)?),
            Request::Table(command) => Request::Table(command.with(typed)?),
            Request::Account(command) => Request::Account(command.with(typed)),
            Request::Moderator(command) => Request::Moderator(command.with(typed)),
            Request::Show(report) => Request::Show(report.with(typed)),
            Request::Practise(_, options) => {
                Request::Practise(vec![typed.to_string()], options.clone())
            }
            Request::Roll
            | Request::Hold
            | Request::Throw(_)
            | Request::GoOn
            | Request::Rematch
            | Request::Quit
            | Request::Menu
            | Request::GameMenu(_)
            | Request::Answer(_)
            | Request::Prefer(_)
            | Request::Submit(..) => self.clone(),
        })
    }

    /// Whether it ends the program, even with a game that is not saved.
    pub fn is_quit(&self) -> bool {
        match self {
            Request::Local(LocalCommand::Abandon(request)) => request.is_quit(),
            request => *request == Request::Quit,
        }
    }
}

impl Prompt {
    pub fn new(question: &'static str, request: Request) -> Prompt {
        Prompt {
            error: None,
            preface: None,
            question,
            text: None,
            is_secret: false,
            request,
        }
    }
}

impl Fatal {
    pub fn new(why: impl ToString) -> Fatal {
        Fatal(why.to_string())
    }
}

impl Reply {
    pub fn refused(why: impl ToString) -> Reply {
        Reply::Refused(why.to_string())
    }
}

impl Question {
    pub fn new(kind: QuestionKind, words: impl ToString, request: Request) -> Question {
        Question {
            words: words.to_string(),
            kind,
            request,
            is_for_terminal: false,
        }
    }

    pub fn pause(words: &str, request: Request) -> Question {
        Question {
            is_for_terminal: true,
            ..Question::new(QuestionKind::Pause, words, request)
        }
    }
}

impl Menu {
    pub fn new(title: impl ToString, offers: Vec<Offer>) -> Menu {
        Menu {
            title: title.to_string(),
            offers,
            suggested: 0,
            needs: None,
        }
    }
}
