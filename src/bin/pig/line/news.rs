//! Finding what is new in a view.

use super::narrator::{self, Narrator};
use super::{Source, advice};
use crate::view::print::{self, Style};
use crate::view::{GameView, Greeting, View, wording};

/// How much one person has heard.
#[derive(Default)]
pub struct News {
    /// With the number of the game that it is telling.
    narrator: Option<(u32, Narrator)>,
    /// The lines of the banner and of the page that were true at the last look.
    facts: Vec<String>,
    last_remark: Option<u64>,
    last_bell: Option<(u32, usize)>,
}

impl News {
    pub fn has_greeted(&self, view: &View) -> bool {
        let told = self.narrator.as_ref().map(|(number, _)| *number);
        told.is_some() && told == view.game().map(|game| game.number)
    }

    pub fn find(&mut self, view: &View, source: Source) -> Vec<String> {
        // Such a page is printed whole, with its question.
        if view.page().is_some_and(|page| page.typed.is_some()) {
            *self = News::default();
            return Vec::new();
        }

        let mut lines = self.new_facts(view);
        if let Some(game) = view.game() {
            // What follows from a result comes after it.
            let is_result = game.record().is_over() && self.has_greeted(view);
            let afterwards = if is_result {
                std::mem::take(&mut lines)
            } else {
                Vec::new()
            };
            if !self.has_greeted(view) {
                lines.extend(self.greet(game, view, source));
            }
            if let Some((_, narrator)) = &mut self.narrator {
                lines.extend(narrator.news(game));
            }
            lines.extend(afterwards);
        }

        let newest = view.remarks.last().map_or(0, |remark| remark.number);
        let heard = self.last_remark.replace(newest).unwrap_or(newest);
        for remark in view
            .shown_remarks()
            .iter()
            .filter(|remark| remark.number > heard)
        {
            lines.push(format!("\t(talk) {}", wording::remark(remark)));
        }
        lines
    }

    pub fn is_time_to_ring(&mut self, view: &View) -> bool {
        let turn = view.game().and_then(|game| game.bell_turn());
        turn.is_some() && std::mem::replace(&mut self.last_bell, turn) != turn
    }

    /// Each is told when it becomes true.
    fn new_facts(&mut self, view: &View) -> Vec<String> {
        let mut facts = view
            .banner
            .map_or(Vec::new(), |banner| banner.facts.clone());
        if let Some(page) = view.page() {
            facts.push(page.title.clone());
            facts.extend(print::lines(page, Style::Spoken { has_numbers: true }));
            facts.push(page.footer.clone());
        }
        let known = std::mem::replace(&mut self.facts, facts.clone());
        facts.retain(|fact| !known.contains(fact));
        facts
    }

    fn greet(&mut self, game: GameView, view: &View, source: Source) -> Vec<String> {
        // Whoever was there before the game hears all of it, however fast it has gone.
        let record = match game.greeting {
            Greeting::NewGame | Greeting::Rematch => game.record().at_start(),
            Greeting::Joining | Greeting::Returning => game.record().clone(),
        };
        let is_first = self.narrator.is_none();
        self.narrator = Some((game.number, Narrator::new(&record)));

        let mut lines = narrator::greeting(&record, game.greeting);
        if source.is_terminal() && is_first {
            lines.extend(advice::introduction(&record));
        }
        if view.preferences.tutor && game.greeting != Greeting::Rematch {
            lines.extend(wording::coach::no_lessons(&record).map(|why| format!("\t{why}")));
        }
        lines
    }
}
