//! Sharing out the players' screen. The moment gets what it needs, the party comes next, and the story has the rest.

use ratatui::layout::Rect;

use super::card::{self, Card};
use super::{party, story, trimmed};
use crate::engine::staging::{Moment, PieceKind};
use crate::engine::table_view::{Play, is_board};
use crate::engine::view::Stage;
use crate::layout::{self, pictures};
use crate::tui::canvas::{self, beside, cells, split, split_foot};
use crate::tui::panes;

/// The least height of a pane that is worth its border.
pub const USEFUL: u16 = 4;
/// The least width of a column beside the stage.
const COLUMN: u16 = 32;
/// An area that is narrower or lower than this has room for one column only.
const TWO_COLUMNS: (u16, u16) = (60, 14);
/// From this size on, no moment needs the party's room.
const AMPLE: (u16, u16) = (120, 28);

/// The area of each part. One that is empty is left out.
#[derive(Default)]
pub struct Plan {
    /// The game's own stage: a map, a scoreboard or the like.
    pub set_piece: Rect,
    pub moment: Rect,
    pub party: Rect,
    /// One line that stands for the party when that has no pane.
    pub roll_call: Rect,
    pub story: Rect,
    /// The lines at the foot of the story's area that a board game's question takes.
    pub question: u16,
    /// The stage has no room to explain the marks on the question's answers, so the question does.
    pub has_footnotes: bool,
}

fn reaches(area: Rect, (width, height): (u16, u16)) -> bool {
    area.width >= width && area.height >= height
}

fn need(play: &Play, area: Rect) -> u16 {
    Card::of(play, area).map_or(0, |card| card.height().min(area.height))
}

/// Parts `area` into at least `kept` lines, and as many under them as the story can fill.
fn over_story(play: &Play, area: Rect, kept: u16) -> (Rect, Rect) {
    let height = story::height(play, split(area, kept).1);
    split_foot(area, if area.height.saturating_sub(kept) < USEFUL { 0 } else { height })
}

impl Plan {
    pub fn of(play: &Play, body: Rect) -> Self {
        if let Some(stage) = play.stage.as_ref().filter(|stage| is_board(stage)) {
            return Self::beside_board(play, stage, body);
        }
        let side =
            if play.stage.is_some() { (body.width / 2).min(76) } else { (body.width / 3).clamp(COLUMN, 60) };
        let (left, right) = beside(body, side);
        let wants_all = match &play.moment {
            Some(Moment::Occasion { .. } | Moment::Making(_)) => true,
            Some(Moment::Words(_)) if play.stage.is_none() => {
                card::picture(play).is_some() || Card::of(play, right).is_some_and(|card| card.pages() > 1)
            }
            _ => false,
        };
        let is_alone = play.stage.is_none() && play.party.members.is_empty();
        if is_alone || !reaches(body, TWO_COLUMNS) || (wants_all && !reaches(body, AMPLE)) {
            let (area, roll_call) = split_foot(body, (!play.party.members.is_empty()).into());
            let (moment, story) = over_story(play, area, need(play, area));
            return Self { moment, story, roll_call, ..Self::default() };
        }
        match &play.stage {
            Some(stage) => Self::beside_set_piece(play, stage, body, side),
            None => Self::beside_party(play, body, left, right),
        }
    }

    /// The story goes under the moment, under the party or under both, whichever leaves the least room unused.
    fn beside_party(play: &Play, body: Rect, left: Rect, right: Rect) -> Self {
        let (own, roster) = (need(play, right), party::height(play, left));
        let (under_moment, under_party) = (body.height - own, body.height - roster);
        // A moment is centred in its pane, so spare room suits it better than it suits the party.
        let waste = if own > roster { own - roster } else { (roster - own) / 2 };
        if under_moment.min(under_party) >= USEFUL && waste <= under_party.min(under_moment / 2) {
            let (upper, story) = over_story(play, body, own.max(roster));
            let (party, moment) = beside(upper, left.width);
            Self { party, moment, story, ..Self::default() }
        } else if under_moment >= USEFUL && (under_party < USEFUL || under_party < under_moment / 2) {
            let (moment, story) = over_story(play, right, own);
            Self { party: left, moment, story, ..Self::default() }
        } else {
            let (party, story) = over_story(play, left, roster);
            Self { party, moment: right, story, ..Self::default() }
        }
    }

    /// The party goes under a set piece that leaves room for all its names.
    fn beside_set_piece(play: &Play, stage: &Stage, body: Rect, side: u16) -> Self {
        let column = beside(body, side).0;
        let emblem = stage.emblem.map_or(0, |emblem| pictures::emblem(emblem).len() + 1);
        let own = cells(layout::lay(&stage.panel.rows, canvas::room(column)).len() + emblem + 2);
        let has_party = body.height.saturating_sub(own) >= cells(play.party.members.len() + 3);
        let (area, roll_call) = split_foot(body, (!has_party).into());
        let (left, right) = beside(area, side);
        let roster = if has_party { party::height(play, split(left, own).1) } else { 0 };
        let (kept, filled) = (need(play, right), own.saturating_add(roster));
        // The story goes under the moment alone, unless that leaves more room unused beside it than it saves.
        let saved = filled.min(area.height).saturating_sub(kept);
        let (left, moment, story) = if saved >= USEFUL.max(area.height.saturating_sub(filled)) {
            let (moment, story) = over_story(play, right, kept);
            (left, moment, story)
        } else {
            let (upper, story) = over_story(play, area, kept.max(filled));
            let (left, moment) = beside(upper, side);
            (left, moment, story)
        };
        let (set_piece, party) = split_foot(left, roster);
        Self { set_piece, moment, party, roll_call, story, ..Self::default() }
    }

    /// The board stays the stage. The moment lies over the story, above the question that is waiting.
    fn beside_board(play: &Play, stage: &Stage, body: Rect) -> Self {
        // A grid takes all that the story can spare, so that its tokens are large.
        let most =
            if stage.grid().is_some() { body.width.saturating_sub(COLUMN) } else { body.width * 2 / 3 };
        let width = match stage.is_closing() {
            _ if !reaches(body, TWO_COLUMNS) => 0,
            // The close of a game leaves room for the story only on a large screen, or when something is being read out.
            true if play.moment.is_none() && !reaches(body, AMPLE) => body.width,
            true => body.width * 3 / 5,
            false => panes::fitting_map(stage, beside(body, most).0).map_or(0, panes::framed_width),
        };
        let (set_piece, column) = beside(body, width);
        // A recap that would be paged beside the board has the whole screen, until play goes on.
        let is_recap = matches!(&play.moment, Some(Moment::Words(piece)) if piece.kind == PieceKind::Evening);
        let asked = story::question_height(play, column, false).min(column.height / 4);
        if is_recap && Card::of(play, split_foot(column, asked).0).is_some_and(|card| card.pages() > 1) {
            return Self { moment: body, ..Self::default() };
        }
        let has_footnotes = trimmed(stage, set_piece).panel.rows.len() < stage.panel.rows.len();
        // The options give way to words that are being read out, and otherwise the story gives way to them.
        let most = (column.height - need(play, column)).max(column.height / 4);
        let question = story::question_height(play, column, has_footnotes).min(most);
        let (free, _) = split_foot(column, question);
        let own = need(play, free);
        let (moment, rest) =
            split(column, if own > 0 && free.height - own < USEFUL { free.height } else { own });
        let spare = rest.height - question;
        let has_party = spare >= AMPLE.1 && play.party.members.iter().any(|member| !member.assets.is_empty());
        let (party, story) =
            split(rest, if has_party { party::height(play, split(rest, spare / 2).0) } else { 0 });
        Self { set_piece, moment, party, story, question, has_footnotes, ..Self::default() }
    }
}
