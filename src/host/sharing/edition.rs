//! All that the pages show at one moment. It holds finished views, and nothing from which a secret could be read but
//! each seat's own, under that seat's link.

use std::path::PathBuf;

use crate::engine::about::About;
use crate::engine::audience::Audience;
use crate::engine::campaign::Campaign;
use crate::engine::entry::{Entry, EntryKind};
use crate::engine::notebook::PageKind;
use crate::engine::seat_view::SeatView;
use crate::engine::seating::Seating;
use crate::engine::sitter::CalledRoll;
use crate::engine::staging::RECENT;
use crate::engine::table_view::{Focus, TableView};
use crate::engine::view::Panel;
use crate::store::links::{Knock, Links, Pass, Token};

pub struct Edition {
    /// The campaign's name.
    pub name: String,
    pub about: &'static About,
    /// The slot, from which a picture that a page names is read.
    pub folder: PathBuf,
    pub table_link: Token,
    pub join_link: Token,
    pub table: TableView,
    /// The latest entries of the players' log, the newest last.
    pub story: Vec<Entry>,
    /// The handouts, clues and other pages that the players have been shown, in that order.
    pub pages: Vec<(PageKind, Panel)>,
    pub seats: Vec<SeatEdition>,
    pub knocks: Vec<Knock>,
}

pub struct SeatEdition {
    pub link: Token,
    /// Otherwise the page for joining offers it.
    pub is_held: bool,
    pub view: SeatView,
    /// What it has asked of the GM, and has no answer to yet.
    pub waiting: Vec<String>,
    /// What became of the last such thing.
    pub answer: Option<String>,
}

/// What an edition is made from. Making it takes too long for the GM's keys to wait, so this is sent to another thread.
pub struct Proof {
    pub(super) name: String,
    pub(super) folder: PathBuf,
    pub(super) campaign: Campaign,
    pub(super) focus: Focus,
    pub(super) links: Links,
    pub(super) roll: Option<CalledRoll>,
}

impl Proof {
    pub fn edition(self) -> Edition {
        let Self { name, folder, campaign, focus, links, roll } = self;
        let (seating, world) = (Seating::new(&campaign, roll.as_ref()), campaign.world(Audience::Players));
        let seat = |pass: &Pass| {
            let wishes = links.wishes.iter().filter(|wish| wish.link == pass.link);
            SeatEdition {
                link: pass.link.clone(),
                is_held: pass.is_held,
                view: seating.view(&pass.sitter),
                waiting: wishes.map(|wish| wish.taken.summary.clone()).collect(),
                answer: pass.answer.clone(),
            }
        };
        let told = campaign.history().entries(Audience::Players).rev();
        let mut story: Vec<Entry> =
            told.filter(|entry| entry.genre != EntryKind::Struck).take(RECENT).cloned().collect();
        story.reverse();
        let threads = world.threads();
        let pages = world.table().known.iter().map(|(_, page)| {
            (page.kind, Panel { title: page.name.clone(), rows: page.rows(world.about(), &threads, None) })
        });
        Edition {
            name,
            about: world.about(),
            folder,
            table: TableView::of(&campaign, &focus),
            story,
            pages: pages.collect(),
            seats: links.valid().map(seat).collect(),
            table_link: links.table,
            join_link: links.join,
            knocks: links.knocks,
        }
    }
}
