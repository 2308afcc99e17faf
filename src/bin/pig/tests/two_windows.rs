//! Two windows on one saved game, which are used in any order.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::select;

use super::support::{after, local_host, seeded, settings};
use crate::local::LocalHost;
use crate::play::{Dice, Entry, Moment};
use crate::saves::Store;
use crate::view::{Fatal, Host, LocalCommand, Needs, Reply, Request, Seating};

const UNDO: Request = Request::Local(LocalCommand::Undo);

/// What is done in a window.
#[derive(Debug, Clone)]
enum Step {
    Press(Request),
    /// Close it, and open another on the game played last.
    ResumeLast,
    /// The same, on the first game.
    ResumeFirst,
}

fn any_step() -> impl Strategy<Value = (usize, Step)> {
    let press = |request| Just(Step::Press(request));
    let step = prop_oneof![
        5 => press(Request::Throw(Dice(6, None))),
        1 => press(Request::Throw(Dice(1, None))),
        4 => press(Request::Hold),
        5 => press(UNDO),
        2 => press(Request::Rematch),
        2 => Just(Step::ResumeLast),
        1 => Just(Step::ResumeFirst),
    ];
    (0..2usize, step)
}

/// Does as a front end does, and says yes to any question.
fn ask(host: &mut LocalHost, request: Request, now: Moment) -> Result<(), Fatal> {
    if let Reply::Confirm(question) = host.request(request, now)? {
        host.request(question.request, now)?;
    }
    host.update(&Needs::default(), now).map(drop)
}

fn open(store: &Store, args: &str, request: Request, now: Moment) -> LocalHost {
    let (mut host, _) = local_host(settings(args), Some(store.clone()));
    ask(&mut host, request, now).unwrap();
    host
}

/// The game that a window shows as saved, by its ID.
fn shown(host: &LocalHost) -> Option<(String, Vec<Entry>)> {
    let current = host.current.as_ref()?;
    assert_eq!(current.warning, None);
    let entries = current.the_match.record().entries().to_vec();
    Some((current.id()?.to_string(), entries))
}

fn on_disk(store: &Store) -> BTreeMap<String, Vec<Entry>> {
    let games = store.games().unwrap().map(Result::unwrap);
    games
        .map(|game| (game.id, game.record.entries().to_vec()))
        .collect()
}

fn is_all_taken_back(entries: &[Entry]) -> bool {
    2 * entries.iter().filter(|entry| entry.is_move()).count() == entries.len()
}

proptest! {
    #![proptest_config(seeded(150))]

    /// An undo is an entry like any other, so what was saved only ever grows.
    #[test]
    fn no_move_that_was_shown_as_saved_is_lost(
        wins in select(&["", "--wins 1", "--wins 3"]),
        steps in prop::collection::vec(any_step(), 0..40),
    ) {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::at(folder.path());
        let args = format!("-p Ann -p Bob --dice real --target 5 {wins}");
        let submit = Request::Submit(settings(&args), Seating::default());
        let mut host = open(&store, &args, submit, after(0));
        ask(&mut host, Request::Throw(Dice(6, None)), after(0)).unwrap();
        let first = store.last().unwrap();
        let mut saved = BTreeMap::from_iter(shown(&host));
        let mut windows = [Some(host), None];

        for (time, (index, step)) in (1..).zip(steps) {
            let (window, now) = (&mut windows[index], after(1000 * time));
            let resume = |id| Some(open(&store, "", Request::Local(LocalCommand::Resume(id)), now));
            match (step, window.as_mut()) {
                (Step::ResumeFirst, _) => *window = resume(Some(first.clone())),
                (Step::ResumeLast, _) | (_, None) => *window = resume(None),
                (Step::Press(request), Some(host)) => {
                    let (was_shown, is_undo) = (shown(host), request == UNDO);
                    if let Err(why) = ask(host, request, now) {
                        prop_assert!(why.0.contains("went on elsewhere"), "{why}");
                        *window = None;
                    } else if let Some((id, entries)) = was_shown.filter(|_| is_undo)
                        && shown(host).is_some_and(|(shown_id, _)| shown_id != id)
                    {
                        // It has gone back into the game before, from one with no move left.
                        prop_assert!(is_all_taken_back(&entries));
                        prop_assert_eq!(saved.remove(&id), Some(entries));
                    }
                }
            }
            if let Some((id, entries)) = window.as_ref().and_then(shown) {
                let earlier = saved.insert(id, entries.clone()).unwrap_or_default();
                prop_assert!(entries.starts_with(&earlier), "{earlier:?} became {entries:?}");
            }
            prop_assert_eq!(&on_disk(&store), &saved);
        }
    }
}
