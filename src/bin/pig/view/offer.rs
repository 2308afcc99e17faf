//! One thing that can be done: a menu row, a key, a line of help and a typed word, all at once.

use super::Request;

/// Start with [`Offer::new`], and add what applies.
#[derive(Debug, Clone, PartialEq)]
pub struct Offer {
    /// What is typed in line mode. There is none for what only a screen has use for.
    pub word: Option<&'static str>,
    /// Other words that do the same.
    pub aliases: &'static [&'static str],
    /// What can be typed after the word, such as "ID", in brackets if it can be left out.
    pub takes: Option<&'static str>,
    /// Its row in a menu, and its line in the help. Without one it is in neither.
    pub label: Option<String>,
    /// A few words at the end of that row.
    pub aside: Option<String>,
    /// A sentence about it.
    pub help: Option<String>,
    pub key: Option<Key>,
    pub place: Option<Place>,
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

/// Where the screen shows an offer, besides in the help. All but the menu have its words in brief.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Menu,
    Button(&'static str),
    /// Where room is short, the last ones are left out.
    KeyBar(&'static str),
    /// In a page's list of keys.
    List(&'static str),
    /// At the end of the row before it in that list.
    BesideList(&'static str),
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

/// Which way to go through some values.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Forwards,
    Backwards,
}

impl Offer {
    pub fn new(word: &'static str, label: impl ToString, request: Request) -> Offer {
        Offer {
            word: Some(word),
            ..Offer::on_screen(label, request)
        }
    }

    /// One with no word.
    pub fn on_screen(label: impl ToString, request: Request) -> Offer {
        Offer {
            word: None,
            aliases: &[],
            takes: None,
            label: Some(label.to_string()),
            aside: None,
            help: None,
            key: None,
            place: None,
            why_not: None,
            request,
            typed_request: None,
            choice: None,
        }
    }

    /// An offer whose request is for the value after the `current` one.
    pub fn choice(label: impl ToString, values: Vec<Value>, current: usize) -> Offer {
        let choice = Choice { values, current };
        let request = choice.values[choice.next(Direction::Forwards)]
            .request
            .clone();
        Offer {
            choice: Some(choice),
            ..Offer::on_screen(label, request)
        }
    }

    pub fn word(self, word: &'static str) -> Offer {
        Offer {
            word: Some(word),
            ..self
        }
    }

    pub fn aliases(self, aliases: &'static [&'static str]) -> Offer {
        Offer { aliases, ..self }
    }

    pub fn takes(self, takes: &'static str) -> Offer {
        Offer {
            takes: Some(takes),
            ..self
        }
    }

    pub fn when_typed(self, request: Request) -> Offer {
        Offer {
            typed_request: Some(request),
            ..self
        }
    }

    pub fn help(self, help: impl ToString) -> Offer {
        Offer {
            help: Some(help.to_string()),
            ..self
        }
    }

    pub fn key(self, key: Key) -> Offer {
        Offer {
            key: Some(key),
            ..self
        }
    }

    pub fn aside(self, aside: impl ToString) -> Offer {
        Offer {
            aside: Some(aside.to_string()),
            ..self
        }
    }

    pub fn in_menu(self) -> Offer {
        self.shown(Place::Menu)
    }

    pub fn shown(self, place: Place) -> Offer {
        Offer {
            place: Some(place),
            ..self
        }
    }

    /// Leaves it its word alone, so that whoever types that is told why it is not for them.
    pub fn unlisted(self) -> Offer {
        Offer {
            label: None,
            key: None,
            place: None,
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
            place: None,
            ..self
        }
    }
}

impl Place {
    pub fn brief(self) -> Option<&'static str> {
        match self {
            Place::Menu => None,
            Place::Button(brief)
            | Place::KeyBar(brief)
            | Place::List(brief)
            | Place::BesideList(brief) => Some(brief),
        }
    }
}

impl Choice {
    pub fn value(&self) -> &Value {
        &self.values[self.current]
    }

    pub fn next(&self, direction: Direction) -> usize {
        direction.step(self.current, self.values.len())
    }
}

impl Direction {
    /// The next index among so many, going round at the ends.
    pub fn step(self, index: usize, count: usize) -> usize {
        match self {
            Direction::Forwards => (index + 1) % count,
            Direction::Backwards => (index + count - 1) % count,
        }
    }
}
