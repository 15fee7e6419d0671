//! The chronicle: a campaign's log in chapters, with its sheets, to take home.

mod chart;
mod html;
mod markdown;
mod prose;
pub mod vault;

use std::path::Path;

use crate::engine::audience::Audience;
use crate::engine::campaign::Campaign;
use crate::engine::entry::{Entry, EntryKind};
use crate::engine::notebook;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::text::count;
use crate::engine::view::{Board, Panel};
use crate::engine::world::SharedWorld;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[value(alias = "markdown")]
    Md,
    Html,
    /// A folder of linked notes
    Vault,
}

struct Chapter<'a> {
    /// 0 for what came before the first evening.
    number: usize,
    /// The entry that opened the evening.
    opening: Option<&'a Entry>,
    date: String,
    entries: Vec<&'a Entry>,
}

impl Chapter<'_> {
    fn title(&self) -> &str {
        self.opening.map_or("Beginnings", |entry| entry.text.trim_end_matches('.'))
    }
}

struct Chronicle<'a> {
    title: &'a str,
    /// The slot's folder, which has its pictures.
    slot: &'a Path,
    subtitle: String,
    credit: &'static str,
    board: Board,
    chapters: Vec<Chapter<'a>>,
    pages: Vec<Panel>,
    chart: Option<chart::Chart>,
}

fn chapters(campaign: &Campaign, audience: Audience) -> Vec<Chapter<'_>> {
    let mut chapters: Vec<Chapter> = Vec::new();
    for step in campaign.history().steps() {
        for entry in step.entries(audience).filter(|entry| entry.genre != EntryKind::Struck) {
            let opens = entry.genre == EntryKind::Evening && !step.withdrawn;
            match chapters.last_mut().filter(|_| !opens) {
                Some(chapter) => chapter.entries.push(entry),
                None => chapters.push(Chapter {
                    number: chapters.last().map_or(0, |last| last.number) + usize::from(opens),
                    opening: opens.then_some(entry),
                    date: crate::store::local(step.at, "%-d %B %Y"),
                    entries: if opens { Vec::new() } else { vec![entry] },
                }),
            }
        }
    }
    chapters
}

/// Each notebook page that `world` holds.
pub fn pages(world: &SharedWorld) -> Vec<Panel> {
    let (book, threads) = (world.notebook(), world.threads());
    let panel = |(id, page): (_, &notebook::Page)| Panel {
        title: format!(
            "{} ({}{})",
            page.name,
            page.kind.word(),
            if book.hidden.contains_key(&id) { ", hidden" } else { "" }
        ),
        rows: page.rows(world.about(), &threads, book.asides.get(&id)),
    };
    world.table().pages(book).map(panel).collect()
}

/// The whole campaign, or the recap of one evening.
pub fn render(
    name: &str,
    slot: &Path,
    campaign: &Campaign,
    audience: Audience,
    evening: Option<usize>,
    format: Format,
) -> Ruled<String> {
    let world = campaign.world(audience);
    let (board, mut chapters) = (world.board(), chapters(campaign, audience));
    let evenings = chapters.last().map_or(0, |last| last.number);
    let mut subtitle = format!("A chronicle of {}", world.about().title);
    if let Some(evening) = evening {
        if !(1..=evenings).contains(&evening) {
            let played = count(evenings, "evening", "evenings");
            return Err(Refusal::input(format!("There is no evening {evening}: {name} has had {played}.")));
        }
        chapters.retain(|chapter| chapter.number <= evening);
        subtitle = format!("{}: the recap of evening {evening}", world.about().title);
    }
    let chart = chart::Chart::of(&board, &chapters);
    chapters.retain(|chapter| evening.is_none_or(|evening| chapter.number == evening));
    if audience == Audience::Gm {
        subtitle += ", with the GM's secrets";
    }
    let pages = if evening.is_none() { pages(world) } else { Vec::new() };
    let chronicle = Chronicle {
        title: name,
        slot,
        subtitle,
        credit: world.about().credit,
        board,
        chapters,
        pages,
        chart,
    };
    Ok(crate::engine::text::printable(&match format {
        Format::Md => markdown::write(&chronicle),
        Format::Html => html::write(&chronicle),
        Format::Vault => {
            return Err(Refusal::input(
                "A vault is the whole chronicle, in a folder. Give -o DIR, and ask for no part.",
            ));
        }
    }))
}
