//! What the players see, as one value. It is built from the veiled campaign alone, with the GM's controls for the
//! screen already applied, so whoever draws it has nothing to decide about secrets.

use serde::{Deserialize, Serialize};

use super::audience::Audience;
use super::call::Call;
use super::campaign::Campaign;
use super::entry::{Entry, EntryKind};
use super::field::{Field, Kind};
use super::id::Id;
use super::reading::Source;
use super::spec::Secrecy;
use super::view::{Board, Panel, Party, Preview, Span, Stage};
use super::world::SharedWorld;

/// How many entries back the story goes.
const STORY: usize = 60;

/// A roll that the GM is setting up. It is not in the campaign until it is made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PendingRoll {
    /// Who rolls, and for what.
    pub caption: String,
    pub preview: Preview,
    /// Whether the rows of the preview must all be in sight.
    #[serde(default)]
    pub has_stakes: bool,
}

impl PendingRoll {
    /// What the table may see of a form that holds `call`. A slow command's preview must be given as `worked_out`.
    pub fn of(campaign: &Campaign, call: &Call, worked_out: Option<&Preview>) -> Option<Self> {
        let world = campaign.world(Audience::Players);
        let spec = world.spec(&call.verb)?;
        match spec.secrecy {
            Secrecy::Open => {}
            Secrecy::Gm | Secrecy::Player => return None,
        }
        let reading = world.read(call, Source::Form);
        let preview = if spec.slow { worked_out.cloned() } else { world.preview(spec.name, &reading.args) };
        let preview = preview.map(|preview| match world.table().screen.is_advising() {
            true => preview.advised(),
            false => Preview { counsel: Default::default(), advice: Vec::new(), ..preview },
        });
        let names = |field: &&Field| field.shown && (field.subject || field.kind == Kind::Name);
        let word = |field: &Field| {
            let word = reading.call.get(field.key).or(field.default.first().map(String::as_str))?;
            Some(field.display(word)).filter(|word| !word.is_empty())
        };
        let words = reading.fields.iter().filter(names).filter_map(word);
        let caption = std::iter::once(world.worded(spec.title)).chain(words).collect::<Vec<_>>().join(" · ");
        preview.filter(|preview| !preview.ask.is_empty()).map(|preview| Self {
            caption,
            preview,
            has_stakes: spec.has_stakes,
        })
    }
}

/// What the GM is attending to, in sight of the table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Focus {
    pub roll: Option<PendingRoll>,
    /// The character to keep in sight.
    pub member: Option<Id>,
    /// Turns that have a brief are told in full.
    pub in_full: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TableView {
    /// The number of the evening that is open.
    pub evening: Option<i32>,
    pub scene: Option<String>,
    pub content: Content,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    Blank,
    /// A sheet or a page that the GM has put on the screen.
    Spotlight(Panel),
    Play(Box<Play>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Play {
    /// Those who are in play.
    pub party: Party,
    pub in_sight: Option<Id>,
    pub stage: Option<Stage>,
    pub roll: Option<RollView>,
    /// What the game is waiting for, the most urgent first.
    pub awaited: Vec<Span>,
    /// What could still change the last roll, or answer the pending question.
    pub offers: Vec<String>,
    /// The picture that the present scene opened with.
    pub picture: Option<String>,
    /// The latest entries, the newest first.
    pub story: Vec<Entry>,
    /// Turns that have a brief are told in full.
    pub in_full: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum RollView {
    Pending(PendingRoll),
    /// The last roll's entry, and who has the floor after it.
    Made {
        entry: Entry,
        narrator: Option<String>,
    },
}

impl TableView {
    pub fn of(campaign: &Campaign, focus: &Focus) -> Self {
        let world = campaign.world(Audience::Players);
        let table = world.table();
        let evening = table.evening.as_ref().map(|_| table.evenings);
        if table.screen.blank {
            return Self { evening, scene: None, content: Content::Blank };
        }
        let board = world.board().with_advice(table.screen.is_advising());
        let content = match spotlit(world, &board).filter(|_| focus.roll.is_none()) {
            Some(panel) => Content::Spotlight(panel),
            None => Content::Play(Box::new(play(campaign, board, focus))),
        };
        Self { evening, scene: table.scene.clone(), content }
    }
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

fn play(campaign: &Campaign, board: Board, focus: &Focus) -> Play {
    let history = campaign.history();
    let pending = focus.roll.clone().map(|mut roll| {
        if campaign.world(Audience::Players).table().screen.hide_odds {
            roll.preview.odds.clear();
            roll.preview.tables.clear();
        }
        RollView::Pending(roll)
    });
    let made = || {
        let entry = history.last_roll(Audience::Players)?;
        Some(RollView::Made { entry: entry.clone(), narrator: board.narrator_of(entry).map(str::to_owned) })
    };
    let recent = || history.entries(Audience::Players).rev().take(STORY);
    let opening = recent().find(|entry| entry.genre == EntryKind::Scene);
    let opening = opening.filter(|_| campaign.world(Audience::Players).table().scene.is_some());
    let mut party = board.party();
    party.members.retain(|member| member.number.is_some());
    Play {
        party,
        in_sight: focus.member,
        roll: pending.or_else(made),
        awaited: board.dues.iter().filter(|due| due.pressing).map(|due| due.text.clone()).collect(),
        picture: opening.and_then(|entry| entry.picture.clone()),
        story: recent().filter(|entry| entry.genre != EntryKind::Struck).cloned().collect(),
        in_full: focus.in_full,
        stage: board.stage,
        offers: board.offers,
    }
}
