//! The chronicle: a campaign's log in chapters, with its sheets, to take home.

pub mod blocks;
mod chart;
mod html;
mod markdown;
mod past;
pub mod prose;
pub mod vault;

use std::path::Path;

use self::blocks::Block;
use crate::engine::audience::Audience;
use crate::engine::bookkeeping;
use crate::engine::campaign::Campaign;
use crate::engine::choice::{Choice, Pick};
use crate::engine::entry::{Entry, EntryKind};
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::text::{capital, clip, count, listed, printable};
use crate::engine::view::{Board, Member, Panel};
use crate::engine::world::SharedWorld;
use crate::engine::{names, notebook};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[value(alias = "markdown")]
    Md,
    Html,
    /// A folder of linked notes
    Vault,
}

/// How much of the campaign is written. By default it is all of it.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct Part {
    /// Only this evening, with the sheets as they stood at its end
    #[arg(long, value_name = "N")]
    pub evening: Option<usize>,
    /// Leave out the recaps and the bookkeeping: corrections, adjustments, attendance and the like
    #[arg(long)]
    pub story: bool,
    /// Only this character's sheet, on one page
    #[arg(long, value_name = "NAME")]
    pub sheet: Option<String>,
}

/// One evening, or with none the whole campaign.
impl From<Option<usize>> for Part {
    fn from(evening: Option<usize>) -> Self {
        Self { evening, ..Self::default() }
    }
}

struct Chapter<'a> {
    /// 0 for what came before the first evening.
    number: usize,
    /// The entry that opened the evening.
    opening: Option<&'a Entry>,
    date: String,
    /// The entries after the opening, bookkeeping and all.
    entries: Vec<&'a Entry>,
    /// What is printed.
    blocks: Vec<Block<'a>>,
}

impl Chapter<'_> {
    fn title(&self) -> &str {
        self.opening.map_or("Beginnings", |entry| entry.text.trim_end_matches('.'))
    }
}

struct Chronicle<'a> {
    title: &'a str,
    subtitle: String,
    credit: &'static str,
    board: Board,
    chapters: Vec<Chapter<'a>>,
    pages: Vec<Panel>,
    chart: Option<chart::Chart>,
}

/// The chapters that the first `steps` of the history make.
fn chapters<'a>(campaign: &'a Campaign, steps: usize, audience: Audience, part: &Part) -> Vec<Chapter<'a>> {
    let about = campaign.world(audience).about();
    let mut chapters: Vec<Chapter> = Vec::new();
    // In a story of several evenings, a recap would only tell the chapter before it again.
    let is_retold = |chapters: &[Chapter]| {
        part.story && part.evening.is_none() && chapters.last().is_some_and(|last| last.number > 0)
    };
    for step in &campaign.history().steps()[..steps] {
        for entry in step.entries(audience).filter(|entry| entry.genre != EntryKind::Struck) {
            let opens = past::opens(step) && !entry.secret;
            let blocks = if opens && is_retold(&chapters) {
                Vec::new()
            } else if opens {
                blocks::opening(entry)
            } else if past::closes(step) && !entry.secret {
                blocks::closing(entry)
            } else if bookkeeping::holds(about, step, entry) {
                vec![blocks::bookkeeping(entry)]
            } else {
                blocks::story(entry)
            };
            match chapters.last_mut().filter(|_| !opens) {
                Some(chapter) => {
                    chapter.entries.push(entry);
                    chapter.blocks.extend(blocks);
                }
                None => chapters.push(Chapter {
                    number: chapters.last().map_or(0, |last| last.number) + usize::from(opens),
                    opening: opens.then_some(entry),
                    date: crate::store::local(step.at, "%-d %B %Y"),
                    entries: if opens { Vec::new() } else { vec![entry] },
                    blocks,
                }),
            }
        }
    }
    for chapter in &mut chapters {
        chapter.blocks = blocks::gathered(std::mem::take(&mut chapter.blocks), part.story);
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

/// The one of the party whom `name` means, as a command would take it.
pub fn member<'a>(members: &'a [Member], name: &str) -> Ruled<&'a Member> {
    let choice =
        |member: &Member| Choice { number: member.number, ..Choice::new(Pick::Id(member.id), &member.name) };
    let choices: Vec<Choice<Pick>> = members.iter().map(choice).collect();
    let id = names::find(name, &choices).map_err(|reason| Refusal::input(capital(&reason)))?.value.id();
    Ok(members.iter().find(|member| Some(member.id) == id).expect("each choice is a member"))
}

/// What a title adds for the GM.
fn edition(audience: Audience) -> &'static str {
    if audience == Audience::Gm { ", with the GM's secrets" } else { "" }
}

/// The count of steps up to the end of the evening, or of all of them.
fn extent(name: &str, campaign: &Campaign, evening: Option<usize>) -> Ruled<usize> {
    let steps = campaign.history().steps();
    let Some(evening) = evening else { return Ok(steps.len()) };
    past::end_of(campaign, evening).ok_or_else(|| {
        let played = count(steps.iter().filter(|step| past::opens(step)).count(), "evening", "evenings");
        Refusal::input(format!("There is no evening {evening}: {name} has had {played}."))
    })
}

const NO_SHEETS: &str =
    "The sheets of that evening are missing, because damage to the journal has cut them off.";

impl<'a> Chronicle<'a> {
    fn of(name: &'a str, campaign: &'a Campaign, audience: Audience, part: &Part) -> Ruled<Self> {
        let (about, steps) = (campaign.world(audience).about(), extent(name, campaign, part.evening)?);
        let world = past::world(campaign, steps, audience);
        let board = world.as_ref().map(|world| world.board()).unwrap_or_default();
        let mut chapters = chapters(campaign, steps, audience, part);
        let chart = chart::Chart::of(&board, &chapters);
        chapters.retain(|chapter| match part.evening {
            Some(evening) => chapter.number == evening,
            None => chapter.number > 0 || !chapter.blocks.is_empty(),
        });
        let mut subtitle = match part.evening {
            Some(evening) => format!("{}: the recap of evening {evening}", about.title),
            None => format!("A chronicle of {}", about.title),
        };
        subtitle += edition(audience);
        if world.is_none() {
            subtitle += &format!(". {NO_SHEETS}");
        }
        let pages = world.filter(|_| part.evening.is_none()).map(|world| pages(&world)).unwrap_or_default();
        Ok(Self { title: name, subtitle, credit: about.credit, board, chapters, pages, chart })
    }
}

/// One character, on a page of their own.
struct Sheet {
    panel: Panel,
    subtitle: String,
    credit: &'static str,
}

impl Sheet {
    fn of(
        name: &str,
        campaign: &Campaign,
        audience: Audience,
        evening: Option<usize>,
        who: &str,
    ) -> Ruled<Self> {
        let world = past::world(campaign, extent(name, campaign, evening)?, audience);
        let world = world.ok_or_else(|| Refusal::input(NO_SHEETS))?;
        let when = evening.map(|evening| format!(" at the end of evening {evening}")).unwrap_or_default();
        let members = world.board().members;
        let found = member(&members, who).map_err(|_| {
            let choice = match listed(members.iter().map(|member| &member.name), "or") {
                names if names.is_empty() => "It has no characters.".to_owned(),
                names => format!("Choose {names}."),
            };
            Refusal::input(format!(
                "“{}” is not the name of one sheet in {name}{when}. {choice}",
                clip(who, 40)
            ))
        })?;
        let subtitle = format!("{} · {name}{when}{}", world.about().title, edition(audience));
        Ok(Self { panel: found.sheet.clone(), subtitle, credit: world.about().credit })
    }
}

/// A part of the campaign as one file. The `slot` is the folder that has its pictures.
pub fn render(
    name: &str,
    slot: &Path,
    campaign: &Campaign,
    audience: Audience,
    part: impl Into<Part>,
    format: Format,
) -> Ruled<String> {
    let part = part.into();
    let sheet = |who| Sheet::of(name, campaign, audience, part.evening, who);
    let chronicle = || Chronicle::of(name, campaign, audience, &part);
    Ok(printable(&match (format, part.sheet.as_deref()) {
        (Format::Md, Some(who)) => markdown::write_sheet(&sheet(who)?),
        (Format::Html, Some(who)) => html::write_sheet(&sheet(who)?, slot),
        (Format::Md, None) => markdown::write(&chronicle()?),
        (Format::Html, None) => html::write(&chronicle()?, slot),
        (Format::Vault, Some(_)) => {
            return Err(Refusal::input("A sheet is one page. Give --format md or --format html."));
        }
        (Format::Vault, None) => return Err(Refusal::input("A vault is a folder. Give -o DIR.")),
    }))
}
