//! What only one of the hosts can do. A front end passes these on without looking inside.
//!
//! A command that takes something, such as a name, has a `with` that reads it as it was typed.

use pig_dice::{Bot, UnknownBot};

use crate::play::{self, Pace};

use super::Request;

/// For the host on this machine.
#[derive(Debug, Clone, PartialEq)]
pub enum LocalCommand {
    Undo,
    /// Open set-up, to start afresh.
    NewGame,
    /// Open set-up after a game. Those who stay keep their wins.
    ChangePlayers,
    /// Play again, with the head starts that make the game even.
    EvenRematch,
    SetPace(Pace),
    /// Ask whom a bot is to play for.
    PickStandIn,
    /// Let a bot play for the person of this name, or stop it.
    SwitchStandIn(String),
    /// Without an ID, it is the game played last.
    Resume(Option<String>),
    AskToDelete(Option<String>),
    Delete(String),
    /// With one name, or two and an equals sign.
    AskToRename(String),
    /// These two have the old name and the new.
    ConfirmRename(String, String),
    Rename(String, String),
    /// Do this, though it loses an unsaved game or a saved win.
    Abandon(Box<Request>),
}

/// For a server, from its lobby.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(not(feature = "serve"), allow(dead_code))]
pub enum LobbyCommand {
    /// Go to the lobby from a table, or list its tables again.
    Open,
    TakeAnySeat,
    /// With the options of `new`, as they were typed.
    NewTable(String),
    NewPrivateTable,
    PickBot,
    PlayAgainst(Bot),
    /// Without a code, these two ask for one.
    Join(Option<String>),
    Watch(Option<String>),
    /// Without one, it asks.
    GiveName(Option<String>),
}

/// For a server, at a table.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(not(feature = "serve"), allow(dead_code))]
pub enum TableCommand {
    /// Without words, it asks for them.
    Say(Option<String>),
    /// Let the guest of this name back into their seat, if one is waiting.
    LetIn(Option<String>),
    /// Take one's seat back from a bot.
    ComeBack,
    /// Let this bot play for whoever is holding up the game.
    CallBot(Bot),
    Undo,
    AskToGiveUp,
    GiveUp,
    Start,
    /// Offer a bot to somebody who is alone, to start against.
    PickOpponent,
    StartAgainst(Bot),
    PickBot,
    AddBot(Bot),
    /// Free the seat with this name.
    Remove(String),
    /// With the options as they were typed. Without any, it opens the form.
    SetRules(Option<String>),
    AllowCoach,
    ForbidCoach,
}

/// For a server, about the visitor's name.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(not(feature = "serve"), allow(dead_code))]
pub enum AccountCommand {
    AskForPassword,
    /// It has been typed once.
    NewPassword(String),
    SetPassword {
        first: String,
        again: String,
    },
    /// With the lines of a `.pub` file. Without any, it asks for them.
    AddKeys(Option<String>),
    /// Without a name, it asks for one.
    Rename(Option<String>),
}

/// For a server, from a moderator.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(not(feature = "serve"), allow(dead_code))]
pub enum ModeratorCommand {
    /// Each of these three has a table's code.
    AskToClose(String),
    Close(String),
    PickWhomToBan(String),
    /// Without anybody, this and `Unban` ask for a name.
    AskToBan(Option<Person>),
    Ban(Person),
    Unban(Option<Person>),
}

/// Whom a moderator means.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(not(feature = "serve"), allow(dead_code))]
pub enum Person {
    /// The player of this name, or if there is none a guest.
    Named(String),
    /// With the code of their table, if it has been given.
    Guest(String, Option<String>),
}

/// Why what was typed after a word does not go with it.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum ArgumentError {
    #[error("{}", crate::text::sentence(.0))]
    Bot(#[from] UnknownBot),
    #[error("{}", super::wording::not_understood(.0, "Type allow coach, or forbid coach."))]
    NotTheCoach(String),
}

impl LocalCommand {
    pub fn with(&self, typed: &str) -> LocalCommand {
        let typed = typed.to_string();
        match self {
            Self::PickStandIn => Self::SwitchStandIn(typed),
            Self::Resume(_) => Self::Resume(Some(typed)),
            Self::AskToDelete(_) => Self::AskToDelete(Some(typed)),
            Self::AskToRename(_) => Self::AskToRename(typed),
            Self::ConfirmRename(old, _) => Self::ConfirmRename(old.clone(), typed),
            Self::Undo
            | Self::NewGame
            | Self::ChangePlayers
            | Self::EvenRematch
            | Self::SetPace(_)
            | Self::SwitchStandIn(_)
            | Self::Delete(_)
            | Self::Rename(..)
            | Self::Abandon(_) => self.clone(),
        }
    }
}

impl LobbyCommand {
    pub fn with(&self, typed: &str) -> Result<LobbyCommand, ArgumentError> {
        Ok(match self {
            Self::NewTable(_) => Self::NewTable(typed.to_string()),
            Self::PickBot => Self::PlayAgainst(play::parse_bot(typed)?),
            Self::Join(_) => Self::Join(Some(typed.to_string())),
            Self::Watch(_) => Self::Watch(Some(typed.to_string())),
            Self::GiveName(_) => Self::GiveName(Some(typed.to_string())),
            Self::Open | Self::TakeAnySeat | Self::NewPrivateTable | Self::PlayAgainst(_) => {
                self.clone()
            }
        })
    }
}

impl TableCommand {
    pub fn with(&self, typed: &str) -> Result<TableCommand, ArgumentError> {
        Ok(match self {
            Self::Say(_) => Self::Say(Some(typed.to_string())),
            Self::CallBot(_) => Self::CallBot(play::parse_bot(typed)?),
            Self::PickBot => Self::AddBot(play::parse_bot(typed)?),
            Self::Remove(_) => Self::Remove(typed.to_string()),
            Self::SetRules(_) => Self::SetRules(Some(typed.to_string())),
            Self::AllowCoach | Self::ForbidCoach => {
                match crate::text::fold(typed).trim_start_matches("the ") {
                    "coach" | "tutor" => self.clone(),
                    _ => return Err(ArgumentError::NotTheCoach(typed.to_string())),
                }
            }
            Self::LetIn(_)
            | Self::ComeBack
            | Self::Undo
            | Self::AskToGiveUp
            | Self::GiveUp
            | Self::Start
            | Self::PickOpponent
            | Self::StartAgainst(_)
            | Self::AddBot(_) => self.clone(),
        })
    }
}

impl AccountCommand {
    pub fn with(&self, typed: &str) -> AccountCommand {
        let typed = typed.to_string();
        match self {
            Self::AskForPassword => Self::NewPassword(typed),
            Self::NewPassword(first) => Self::SetPassword {
                first: first.clone(),
                again: typed,
            },
            Self::AddKeys(_) => Self::AddKeys(Some(typed)),
            Self::Rename(_) => Self::Rename(Some(typed)),
            Self::SetPassword { .. } => self.clone(),
        }
    }
}

impl ModeratorCommand {
    pub fn with(&self, typed: &str) -> ModeratorCommand {
        match self {
            Self::AskToClose(_) => Self::AskToClose(typed.to_string()),
            Self::PickWhomToBan(_) => Self::PickWhomToBan(typed.to_string()),
            Self::AskToBan(_) => Self::AskToBan(Some(Person::parse(typed))),
            Self::Unban(_) => Self::Unban(Some(Person::parse(typed))),
            Self::Close(_) | Self::Ban(_) => self.clone(),
        }
    }
}

impl Person {
    /// "Ann", or as lists mark a guest, "Ann (guest)".
    pub fn parse(typed: &str) -> Person {
        match typed.trim().strip_suffix(" (guest)") {
            Some(name) => Person::Guest(name.to_string(), None),
            None => Person::Named(typed.trim().to_string()),
        }
    }

    #[cfg(feature = "serve")]
    pub fn name(&self) -> &str {
        match self {
            Person::Named(name) | Person::Guest(name, _) => name,
        }
    }
}
