//! A player's own page: their sheet, what is asked of them, the table's present moment, and then all the rest.

use askama::Template;

use super::form::{self, Filled, Fold};
use super::frame::{self, Frame, Notice};
use super::maps::Spot;
use super::posted::Posted;
use super::room::Room;
use super::{maps, moment, rows, story};
use crate::engine::entry::Entry;
use crate::engine::seat_view::SeatForm;
use crate::engine::shell::whispers::FROM_GM;
use crate::engine::staging::Moment;
use crate::engine::table_view::{Content, Play};
use crate::engine::text::clip;
use crate::engine::view::{Map, Row, Tone};
use crate::host::sharing::{Edition, SeatEdition};
use crate::web::press::Issue;

/// The most bytes that each part may take of a page.
const SHEETS: usize = 14_000;
const NOW: usize = 9_000;
const WHISPERS: usize = 4_000;
const STORY: usize = 6_000;
/// The characters of a request that remind its player of it.
const REMINDER: usize = 200;

/// What every seat's page has, which is made only once.
pub struct Common<'a> {
    edition: &'a Edition,
    is_live: bool,
    map: Option<&'a Map>,
    /// The first of them is the roll that is being set up, if `is_rolling`.
    now: Vec<String>,
    is_rolling: bool,
    story: Vec<String>,
    lately: String,
}

fn present(play: &Play) -> Vec<String> {
    let stage =
        play.stage.iter().filter(|stage| !stage.panel.rows.is_empty()).map(|stage| rows::panel(&stage.panel));
    let awaited = play.awaited.iter().take(2).map(|due| Row::Item("Next".to_owned(), vec![due.clone()]));
    let rest = rows::rows(&awaited.chain(play.party.progress.iter().cloned()).collect::<Vec<_>>());
    let rest = (!rest.is_empty()).then(|| format!("<div class=\"standing\">{rest}</div>"));
    play.moment.iter().map(moment::compact).chain(stage).chain(rest).collect()
}

/// All that the table has before it, but for a map.
pub fn now(edition: &Edition) -> Vec<String> {
    match &edition.table.content {
        Content::Blank => Vec::new(),
        Content::Spotlight(panel, _) => vec![rows::panel(panel)],
        Content::Play(play) => present(play),
    }
}

/// The newest first, and no more than one beyond what a page has room for.
fn latest<'e>(entries: impl Iterator<Item = &'e Entry>, in_full: bool) -> Vec<String> {
    let mut bytes = 0;
    let told = story::by_turn(entries, in_full);
    let is_wanted = |html: &String| {
        bytes += html.len();
        bytes - html.len() <= STORY
    };
    told.take_while(is_wanted).collect()
}

impl<'a> Common<'a> {
    pub fn of(edition: &'a Edition, is_live: bool) -> Self {
        let play = if let Content::Play(play) = &edition.table.content { Some(play) } else { None };
        Self {
            edition,
            is_live,
            map: play.and_then(|play| play.stage.as_ref()?.map.as_ref()),
            now: now(edition),
            is_rolling: play.is_some_and(|play| matches!(play.moment, Some(Moment::Rolling(_)))),
            lately: play.map(|play| story::lately(&play.story)).unwrap_or_default(),
            story: match play {
                Some(play) => latest(play.story.iter(), play.in_full),
                None => latest(edition.story.iter().rev(), false),
            },
        }
    }
}

/// The links at the foot of each of a seat's pages, with the signs that must be noticed from anywhere.
#[derive(Template)]
#[template(path = "web/bar.html", config = "assets/templates/askama.toml")]
pub struct Bar {
    asked: Option<String>,
    /// If the last whisper is the GM's, a word by which the script knows whether it has been seen.
    whisper: Option<String>,
    has_seat: bool,
    handouts: usize,
}

impl Bar {
    pub fn of(edition: &Edition, seat: &SeatEdition) -> Self {
        let (view, asked) = (&seat.view, seat.view.forms.iter().filter(|form| form.is_asked));
        let is_new = view.whispers.last().is_some_and(|last| last.starts_with(FROM_GM));
        Self {
            asked: match asked.collect::<Vec<_>>()[..] {
                [] => None,
                [form] => Some(clip(&form.label, REMINDER / 2)),
                _ => Some("Your move".to_owned()),
            },
            whisper: is_new.then(|| format!("{:x}", crc32fast::hash(view.whispers.concat().as_bytes()))),
            has_seat: view.forms.iter().any(form::is_whisper),
            handouts: edition.pages.len(),
        }
    }
}

#[derive(Template)]
#[template(path = "web/phone.html", config = "assets/templates/askama.toml")]
struct Phone<'a> {
    banner: &'a str,
    edition: &'a Edition,
    seat: &'a SeatEdition,
    bar: Bar,
    sheets: String,
    /// The end of the tale, which leads up to what is asked.
    lately: &'a str,
    /// The roll that is being set up, where it stands over the form that makes it.
    roll: String,
    asked: String,
    map: String,
    /// Several forms have places on the map.
    has_rivals: bool,
    /// The forms that can be answered on the map.
    moves: String,
    now: String,
    offers: String,
    has_more_offers: bool,
    waiting: String,
    story: String,
    whisper: String,
    whispers: String,
}

/// The newest first.
pub fn whispers(seat: &SeatEdition) -> impl Iterator<Item = String> {
    let tone = |text: &str| if text.starts_with(FROM_GM) { Tone::Secret } else { Tone::Plain };
    seat.view.whispers.iter().rev().map(move |text| rows::rows(&[tone(text).row(text)]))
}

/// The live part of the seat's page, in which one form may be as it was `filled` in.
pub fn view(common: &Common, seat: &SeatEdition, filled: Option<Filled>) -> String {
    let (forms, mut room) = (&seat.view.forms, Room::of_page());
    let mut has_more_offers = false;
    let mut take_forms = |room: &mut Room, is_wanted: fn(&SeatForm) -> bool| {
        let mut taken = String::new();
        for form in forms.iter().filter(|form| is_wanted(form)) {
            let fold = form::fold(form, forms);
            let own = filled.filter(|filled| filled.form.key == form.key);
            let html = match own {
                Some(own) => {
                    form::html(own.form, own.posted, if fold == Fold::Closed { Fold::Open } else { fold })
                }
                None => form::html(form, &Posted::default(), fold),
            };
            // What a player has typed is given back however long it is.
            if room.holds(&html) || own.is_some() {
                taken += &html;
            } else {
                has_more_offers = true;
            }
        }
        taken
    };
    // The parts take their room in the order of their need, which is not their order on the page.
    let whisper = take_forms(&mut room, form::is_whisper);
    let asked = take_forms(&mut room, |form| form.is_asked && form.spots.is_empty());
    let moves = take_forms(&mut room, |form| !form.spots.is_empty());
    let is_near = |spot: &Spot| match common.map {
        // The form's own menu has the places that are further off.
        Some(Map::Atlas(atlas)) => atlas.next.contains(&spot.index) || atlas.reach.contains(&spot.index),
        _ => true,
    };
    let spots: Vec<Spot> = forms.iter().flat_map(form::spots).filter(is_near).collect();
    let map =
        common.map.map(|map| maps::tappable(map, &spots)).filter(|map| room.holds(map)).unwrap_or_default();
    let has_lately = forms.iter().any(|form| form.is_asked) && room.holds(&common.lately);
    let sheets = room.take(seat.view.sheets.iter().map(rows::panel), SHEETS, "sheet");
    let is_rolling = common.is_rolling && forms.iter().any(|form| form.is_asked && form.route.is_for_roll());
    let (roll, now) = common.now.split_at(usize::from(is_rolling));
    let (roll, now) = (room.take(roll, NOW, "now"), room.take(now, NOW, "now"));
    let answer = seat.answer.iter().map(|answer| Tone::Strong.row(clip(answer, REMINDER)));
    let waiting = seat.waiting.iter().map(|wish| Tone::Plain.item("With the GM", clip(wish, REMINDER)));
    let waiting = answer.chain(waiting).map(|row| rows::rows(&[row]));
    let waiting: String = waiting.filter(|html| room.holds(html)).collect();
    let whispers = room.take(whispers(seat), WHISPERS, "whispers");
    let offers =
        take_forms(&mut room, |form| !form.is_asked && form.spots.is_empty() && !form::is_whisper(form));
    rows::html(&Phone {
        banner: frame::banner(common.is_live),
        edition: common.edition,
        seat,
        bar: Bar::of(common.edition, seat),
        has_rivals: forms.iter().filter(|form| !form.spots.is_empty()).count() > 1,
        story: room.take(&common.story, STORY, "story"),
        sheets,
        lately: if has_lately { &common.lately } else { "" },
        roll,
        asked,
        map,
        moves,
        now,
        offers,
        has_more_offers,
        waiting,
        whisper,
        whispers,
    })
}

pub fn title(edition: &Edition, seat: &SeatEdition) -> String {
    format!("{} · {}", seat.view.name, edition.name)
}

/// The whole page, for a browser without scripts that has posted a form.
pub fn returned(
    issue: &Issue,
    seat: &SeatEdition,
    filled: Option<Filled>,
    notice: Option<&Notice>,
    unsent: &[&str],
) -> String {
    let view = view(&Common::of(&issue.edition, issue.is_live), seat, filled);
    Frame { notice, unsent, ..Frame::phone(&title(&issue.edition, seat), &view) }.html()
}
