//! Talk at a table, within its limits.

use std::sync::Arc;
use std::time::{Duration, Instant};

use unicode_segmentation::UnicodeSegmentation;

use super::Room;
use crate::server::refusal::{MAX_REMARK, Refusal};
use crate::text;
use crate::view::Remark;

const MAX_REMARK_BYTES: usize = 2000;
const REMARKS_KEPT: usize = 50;

/// A player may make a remark this often, and so many at once.
const TALK_INTERVAL: Duration = Duration::from_secs(2);
const TALK_BURST: u32 = 5;

impl Room {
    pub(super) fn say(&mut self, member: usize, words: &str, now: Instant) -> Result<(), Refusal> {
        // A run of spaces could push words to the start of a line, where they might pass for a move.
        let words = text::single_spaced(words);
        if words.len() > MAX_REMARK_BYTES || words.graphemes(true).count() > MAX_REMARK {
            return Err(Refusal::RemarkTooLong);
        }
        if text::has_too_many_marks(&words) {
            return Err(Refusal::TooManyMarks);
        }
        let turn = self.record().map_or(0, |record| record.turn_count());
        let member = &mut self.members[member];
        let talk_limit = member.talk_limit.unwrap_or(now).max(now) + TALK_INTERVAL;
        if talk_limit > now + TALK_BURST * TALK_INTERVAL {
            return Err(Refusal::TooMuchTalk);
        }
        member.talk_limit = Some(talk_limit);
        self.last_remark += 1;
        let remark = Remark {
            number: self.last_remark,
            turn,
            name: member.name.clone(),
            words: text::escape(&words),
        };
        let talk = Arc::make_mut(&mut self.talk);
        talk.push(remark);
        if talk.len() > REMARKS_KEPT {
            talk.remove(0);
        }
        Ok(())
    }
}
