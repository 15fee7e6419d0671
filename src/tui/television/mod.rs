//! Drawing what the players see. Everything here may be shown: the engine has already decided that.
//!
//! `plan` shares out the room. `card` sets the moment, with `rolls`, `occasions` and `words` for its kinds, and `party`
//! and `story` fill what is left.

mod card;
pub mod invitation;
mod occasions;
mod party;
mod plan;
mod rolls;
mod story;
mod words;

use ratatui::layout::Rect;

use self::card::Card;
use self::plan::Plan;
use super::canvas::{self, Canvas, beside, cells, split_foot};
use super::panes;
use crate::engine::table_view::{Content, Play};
use crate::engine::view::{Panel, Row, Stage};
use crate::layout;

/// What an 80×24 screen has under its heading. Pages are counted for this, so that no larger screen skips a line.
const LEAST_BODY: Rect = Rect::new(0, 0, 80, 22);

/// Where one of the slot's pictures is to be drawn, and its name.
type Hung<'a> = Option<(Rect, &'a str)>;

/// Draws everything but the picture, if there is one.
pub fn draw<'a>(canvas: &mut Canvas, body: Rect, content: &'a Content) -> Hung<'a> {
    match content {
        Content::Blank => None,
        Content::Spotlight(panel, bookmark) => {
            let (card, hung) = spotlight(body, panel);
            card.draw(canvas, bookmark);
            hung
        }
        Content::Play(play) => draw_play(canvas, body, play),
    }
}

/// How many pages the GM has to turn through.
pub fn pages(content: &Content) -> usize {
    match content {
        Content::Blank => 1,
        Content::Spotlight(panel, _) => spotlight(LEAST_BODY, panel).0.pages(),
        Content::Play(play) => {
            Card::of(play, Plan::of(play, LEAST_BODY).moment).map_or(1, |card| card.pages())
        }
    }
}

/// A picture has the whole screen but for its words, which go under it if they are few, and otherwise beside it.
fn spotlight(body: Rect, panel: &Panel) -> (Card, Hung<'_>) {
    let picture =
        panel.rows.iter().find_map(|row| if let Row::Picture(name) = row { Some(name) } else { None });
    let rows: Vec<Row> = panel.rows.iter().filter(|row| !matches!(row, Row::Picture(_))).cloned().collect();
    let card = |area| Card::page(&panel.title, &rows, area);
    let Some(picture) = picture else {
        return (card(canvas::centred(body, body.width, card(body).height())), None);
    };
    let caption = cells(words::block(&rows, canvas::room(body)).len() + 2);
    let (wall, area) =
        if caption <= body.height / 4 { split_foot(body, caption) } else { beside(body, body.width / 2) };
    (card(area), Some((wall, picture)))
}

/// Nobody can scroll this screen, so a panel under an atlas or at a game's close gives up its last rows, which matter least.
fn trimmed(stage: &Stage, area: Rect) -> Stage {
    let mut stage = stage.clone();
    if stage.atlas().is_some() || stage.is_closing() {
        let map = panes::fitting_map(&stage, area).map_or(0, |size| size.height);
        let (rows, height) = (&mut stage.panel.rows, usize::from(area.height).saturating_sub(map + 2));
        while rows.len() > 1
            && (layout::lay(rows, canvas::room(area)).len() > height
                || matches!(rows.last(), Some(Row::Heading(_) | Row::Gap)))
        {
            rows.pop();
        }
    }
    stage
}

fn draw_play<'a>(canvas: &mut Canvas, body: Rect, play: &'a Play) -> Hung<'a> {
    let mut plan = Plan::of(play, body);
    if let Some(stage) = play.stage.as_ref().filter(|_| !plan.set_piece.is_empty()) {
        panes::stage(canvas, plan.set_piece, &trimmed(stage, plan.set_piece), &mut 0);
        if plan.moment.is_empty() || plan.story.height > plan.question + plan::USEFUL * 2 {
            plan.story = panes::legend_apart(canvas, stage, plan.set_piece, plan.story);
        }
    }
    party::draw(canvas, plan.party, play);
    canvas.strip(plan.roll_call, &party::roll_call(play, plan.roll_call.width.into()));
    let (story, question) = split_foot(plan.story, plan.question);
    story::draw(canvas, story, play);
    story::draw_question(canvas, question, play, plan.has_footnotes);
    let card = Card::of(play, plan.moment)?;
    card.draw(canvas, &play.bookmark);
    card::picture(play).filter(|_| !card.wall.is_empty()).map(|picture| (card.wall, picture))
}
