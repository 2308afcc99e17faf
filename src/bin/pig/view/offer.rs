//! One thing that can be done: a menu row, a key, a line of help and a typed word, all at once.

use super::Request;

/// Start with [`Offer::new`], and add what applies.
#[derive(Debug, Clone, PartialEq)]
pub struct Offer {
    /// What is typed in line mode. It is blank for what only a screen has use for.
    pub word: &'static str,
    /// Other words that do the same.
    pub aliases: &'static [&'static str],
    /// What can be typed after the word, such as "ID", in brackets if it can be left out.
    pub takes: &'static str,
    /// Its row in a menu, and its line among the keys. Without one it is in no help.
    pub label: String,
    /// A few words at the end of that row.
    pub aside: String,
    /// A sentence about it.
    pub help: String,
    pub key: Option<Key>,
    pub place: Place,
    /// Its words on a button or in the key bar.
    pub brief: &'static str,
    /// Why it cannot be done now.
    pub why_not: Option<String>,
    pub request: Request,
    /// What the word alone asks for, if that is something else.
    pub typed_request: Option<Request>,
    pub choice: Option<Choice>,
}

/// The keys that an offer can have.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Key {
    /// A small letter or a digit.
    Char(char),
    Enter,
    Remove,
}

/// Where the screen shows an offer, besides in the help.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Nowhere,
    Menu,
    Button,
    KeyBar,
    /// The same, but it is left out where room is short.
    KeyBarIfRoom,

    /// In a page's list of keys.
    List,
    /// At the end of the row before it in that list.
    BesideList,
    /// In that list, or in a small window in the key bar.
    ListOrKeyBar,
}

/// The values of an offer that changes something.
#[derive(Debug, Clone, PartialEq)]
pub struct Choice {
    pub values: Vec<Value>,
    pub current: usize,
}

/// One value of a [`Choice`].
#[derive(Debug, Clone, PartialEq)]
pub struct Value {
    pub name: &'static str,
    /// What line mode says once it has been chosen.
    pub news: String,
    pub request: Request,
}

impl Offer {
    pub fn new(word: &'static str, label: impl ToString, request: Request) -> Offer {
        Offer {
            word,
            aliases: &[],
            takes: "",
            label: label.to_string(),
            aside: String::new(),
            help: String::new(),
            key: None,
            place: Place::Nowhere,
            brief: "",
            why_not: None,
            request,
            typed_request: None,
            choice: None,
        }
    }

    /// An offer of the host's own command with this word.
    pub fn command(word: &'static str, label: impl ToString) -> Offer {
        Offer::new(word, label, Request::command(word))
    }

    /// An offer whose request is for the value after the `current` one.
    pub fn choice(
        word: &'static str,
        label: impl ToString,
        values: Vec<Value>,
        current: usize,
    ) -> Offer {
        let choice = Choice { values, current };
        let mut offer = Offer::new(
            word,
            label,
            choice.values[choice.next(true)].request.clone(),
        );
        offer.choice = Some(choice);
        offer
    }

    pub fn aliases(self, aliases: &'static [&'static str]) -> Offer {
        Offer { aliases, ..self }
    }

    pub fn takes(self, takes: &'static str) -> Offer {
        Offer { takes, ..self }
    }

    pub fn when_typed(self, request: Request) -> Offer {
        Offer {
            typed_request: Some(request),
            ..self
        }
    }

    pub fn help(self, help: impl ToString) -> Offer {
        Offer {
            help: help.to_string(),
            ..self
        }
    }

    pub fn key(self, key: Key) -> Offer {
        Offer {
            key: Some(key),
            ..self
        }
    }

    pub fn in_menu(self) -> Offer {
        self.shown(Place::Menu, "")
    }

    pub fn shown(self, place: Place, brief: &'static str) -> Offer {
        Offer {
            place,
            brief,
            ..self
        }
    }

    /// Refuses it if there is a reason to.
    pub fn unless_some(self, why: Option<&str>) -> Offer {
        self.unless(why.is_some(), why.unwrap_or_default())
    }

    /// Refuses it if this is so. It is then shown nowhere.
    pub fn unless(self, is_so: bool, why: impl ToString) -> Offer {
        if !is_so || self.why_not.is_some() {
            return self;
        }
        Offer {
            why_not: Some(why.to_string()),
            place: Place::Nowhere,
            ..self
        }
    }
}

impl Choice {
    pub fn value(&self) -> &Value {
        &self.values[self.current]
    }

    /// The index of the next value or the one before, going round at the ends.
    pub fn next(&self, forwards: bool) -> usize {
        let count = self.values.len();
        let step = if forwards { 1 } else { count - 1 };
        (self.current + step) % count
    }
}
