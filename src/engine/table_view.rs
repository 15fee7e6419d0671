//! What the players see, as one value. It is built from the veiled campaign alone, with the GM's controls for the
//! screen already applied, so whoever draws it has nothing to decide about secrets.

use serde::{Deserialize, Serialize};

use super::audience::Audience;
use super::campaign::Campaign;
use super::entry::{Entry, OccasionKind};
use super::id::Id;
use super::pending::{PendingRoll, PendingSheet};
use super::staging::{self, Moment, Piece, PieceKind};
use super::view::{Board, Panel, Party, Span, Stage};
use super::world::SharedWorld;

/// How far the GM has paged through a long text. Screens differ in size, so each takes it as a share of its own lines.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bookmark {
    /// The [`Content::subject`] that it lies in.
    pub subject: String,
    /// Counted from 0.
    pub page: usize,
    pub pages: usize,
}

/// What the GM is attending to, in sight of the table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Focus {
    pub roll: Option<PendingRoll>,
    pub sheet: Option<PendingSheet>,
    /// Whom the form that is being filled in is about.
    pub members: Vec<Id>,
    /// Turns that have a brief are told in full.
    pub in_full: bool,
    pub bookmark: Bookmark,
    /// The link at which players join, while the GM is inviting them.
    pub invitation: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TableView {
    /// The number of the evening that is open.
    pub evening: Option<i32>,
    pub scene: Option<String>,
    pub content: Content,
    /// A link to show as a code to scan and as an address, in front of the content.
    pub invitation: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    Blank,
    /// A sheet or a page that the GM has put on the screen.
    Spotlight(Panel, Bookmark),
    Play(Box<Play>),
}

impl Content {
    /// Tells one text from the next, so that each is shown from its beginning.
    pub fn subject(&self) -> String {
        match self {
            Self::Blank => String::new(),
            Self::Spotlight(panel, _) => format!("spotlight {}", panel.title),
            Self::Play(play) => {
                let first = play.moment.as_ref().and_then(|moment| moment.entries().first());
                first.map(|number| format!("entry {number}")).unwrap_or_default()
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Play {
    /// Those who are in play. It holds advice only if the GM has chosen to show that.
    pub party: Party,
    /// Those whom the GM's form is about, or else whose turn it is, or else whom the moment is about.
    pub acting: Vec<Id>,
    pub stage: Option<Stage>,
    /// In a board game there is none for as long as the board and the story tell everything.
    pub moment: Option<Moment>,
    pub bookmark: Bookmark,
    /// What the game is waiting for, the most urgent first.
    pub awaited: Vec<Span>,
    /// What could still change the last roll, or answer the pending question.
    pub offers: Vec<String>,
    /// The latest entries that the moment does not tell, the newest first. Bookkeeping is left out.
    pub story: Vec<Entry>,
    /// Turns that have a brief are told in full.
    pub in_full: bool,
}

impl TableView {
    pub fn of(campaign: &Campaign, focus: &Focus) -> Self {
        let world = campaign.world(Audience::Players);
        let table = world.table();
        let evening = table.evening.as_ref().map(|_| table.evenings);
        if table.screen.blank {
            return Self {
                evening,
                scene: None,
                content: Content::Blank,
                invitation: focus.invitation.clone(),
            };
        }
        let board = world.board().with_advice(table.screen.is_advising());
        let pending = pending(world, &board, focus);
        let mut content = match spotlit(world, &board).filter(|_| pending.is_none()) {
            Some(panel) => Content::Spotlight(panel, Bookmark::default()),
            None => Content::Play(Box::new(play(campaign, board, pending, focus))),
        };
        if content.subject() == focus.bookmark.subject {
            match &mut content {
                Content::Blank => {}
                Content::Spotlight(_, bookmark) => bookmark.clone_from(&focus.bookmark),
                Content::Play(play) => play.bookmark.clone_from(&focus.bookmark),
            }
        }
        Self { evening, scene: table.scene.clone(), content, invitation: focus.invitation.clone() }
    }
}

/// Whether a map or the close of a game holds the stage, so that any moment goes beside it.
pub fn is_board(stage: &Stage) -> bool {
    stage.map.is_some() || stage.is_closing()
}

/// What the GM is setting up. A board game's question is no moment, since one is nearly always waiting.
fn pending(world: &SharedWorld, board: &Board, focus: &Focus) -> Option<Moment> {
    let mut roll = focus.roll.clone().filter(|_| !board.stage.as_ref().is_some_and(is_board));
    roll.iter_mut().filter(|_| world.table().screen.hide_odds).for_each(PendingRoll::hide_odds);
    roll.map(Moment::Rolling).or_else(|| focus.sheet.clone().map(Moment::Making))
}

fn spotlit(world: &SharedWorld, board: &Board) -> Option<Panel> {
    let id = world.table().screen.spotlight?;
    let sheet = board.members.iter().find(|member| member.id == id).map(|member| member.sheet.clone());
    let page = world.table().known.iter().find(|(known, _)| *known == id).map(|(_, page)| page);
    sheet.or(page.map(|page| Panel {
        title: page.name.clone(),
        rows: page.rows(world.about(), &world.threads(), None),
    }))
}

/// Whether the moment says more than the board and the story beside it do.
fn adds_to(stage: &Stage, moment: &Moment) -> bool {
    match moment {
        Moment::Words(piece) => piece.kind != PieceKind::Event,
        Moment::Rolled { entry, .. } => entry.passages.is_empty(),
        Moment::Occasion { entry, .. } => {
            !(stage.is_closing() && entry.occasions.iter().any(|one| one.kind == OccasionKind::Victory))
        }
        Moment::Rolling(_) | Moment::Making(_) => true,
    }
}

fn play(campaign: &Campaign, board: Board, pending: Option<Moment>, focus: &Focus) -> Play {
    let world = campaign.world(Audience::Players);
    let moment = pending.or_else(|| staging::latest(campaign, &board));
    let moment = match board.stage.as_ref().filter(|stage| is_board(stage)) {
        Some(stage) => moment.filter(|moment| adds_to(stage, moment)),
        None => moment.or_else(|| {
            let (title, rows) = (world.about().title.to_owned(), board.premise.rows.clone());
            Some(Moment::Words(Piece {
                kind: PieceKind::Premise,
                title,
                rows,
                picture: None,
                entries: Vec::new(),
            }))
        }),
    };
    let story = staging::story(campaign, &board, moment.as_ref());
    let mut party = board.party();
    party.members.retain(|member| member.number.is_some());
    let mut acting = focus.members.clone();
    acting.retain(|id| party.members.iter().any(|member| member.id == *id));
    // Once the evening is closed, nobody is waited for.
    let is_over = moment.as_ref().is_some_and(Moment::is_farewell);
    if acting.is_empty() && !is_over {
        acting = match (&moment, board.acting) {
            (Some(Moment::Rolling(roll)), _) if !roll.who.is_empty() => roll.who.clone(),
            (_, Some(id)) => vec![id],
            (Some(moment), None) => staging::concerned(campaign, &board, moment),
            (None, None) => Vec::new(),
        };
    }
    Play {
        party,
        acting,
        moment,
        bookmark: Bookmark::default(),
        awaited: board
            .dues
            .iter()
            .filter(|due| due.pressing && !is_over)
            .map(|due| due.text.clone())
            .collect(),
        story,
        in_full: focus.in_full,
        stage: board.stage,
        offers: if is_over { Vec::new() } else { board.offers },
    }
}
