//! A turning point on the stage. Each kind has its own name, emblem, colour and border.

use super::card::Face;
use super::rolls;
use super::words::{block, centred, proclaimed, stacked};
use crate::engine::entry::{Entry, Occasion, OccasionKind};
use crate::engine::text::fold;
use crate::engine::view::{Emblem, Tone};
use crate::layout::{Strip, pictures};
use crate::tui::dice::Size;

struct Look {
    name: &'static str,
    tone: Tone,
    ornament: &'static str,
    emblem: &'static [&'static str],
}

const EYE: [&str; 5] =
    ["  ▀▄    █    ▄▀  ", "    ▄▄▀▀▀▀▀▄▄    ", " ▄▀▀  ▄███▄  ▀▀▄ ", "  ▀▄▄ ▀███▀ ▄▄▀  ", "     ▀▀▄▄▄▀▀     "];
const GEM: [&str; 4] = ["  ▄█▀███▀█▄  ", "▄██▄█████▄██▄", " ▀█▄▀███▀▄█▀ ", "    ▀███▀    "];
const HEADSTONE: [&str; 5] =
    ["   ▄█████▄   ", "  ███▀ ▀███  ", "  ████ ████  ", "  ████▄████  ", "▄▄█████████▄▄"];
const HOURGLASS: [&str; 5] = ["▀█▀▀▀▀▀▀▀█▀", "  ▀▄   ▄▀  ", "    █▄█    ", "  ▄█████▄  ", "▄█████████▄"];

fn look(kind: OccasionKind) -> Look {
    let (name, tone, ornament, emblem): (_, _, _, &[&str]) = match kind {
        OccasionKind::Revelation => ("A REVELATION", Tone::Player(0), "*", &EYE),
        OccasionKind::Relic => ("A RELIC", Tone::Good, "◆", &GEM),
        OccasionKind::Death => ("A DEATH", Tone::Plain, "†", &HEADSTONE),
        // A full clock may be good news or bad.
        OccasionKind::Clock => ("A CLOCK IS FULL", Tone::Player(1), "●", &HOURGLASS),
        OccasionKind::Grail => ("THE GRAIL", Tone::Accent, "+", pictures::emblem(Emblem::Cup)),
        OccasionKind::Victory => ("VICTORY", Tone::Accent, "▲", pictures::emblem(Emblem::Crown)),
    };
    Look { name, tone, ornament, emblem }
}

/// Ways to set an occasion, the grandest first: the emblem's scale, the most lines of a title, and the dice.
const SETTINGS: [(usize, usize, Size); 10] = [
    (2, 12, Size::Large),
    (2, 6, Size::Large),
    (1, 6, Size::Large),
    (1, 6, Size::Boxed),
    (1, 3, Size::Boxed),
    (0, 6, Size::Boxed),
    (1, 0, Size::Boxed),
    (0, 3, Size::Boxed),
    (0, 0, Size::Boxed),
    (0, 0, Size::Text),
];

fn emblem(look: &Look, scale: usize, room: usize) -> Vec<Strip> {
    let rows = match scale {
        0 => Vec::new(),
        1 => look.emblem.iter().map(|row| (*row).to_owned()).collect(),
        _ => pictures::doubled(look.emblem),
    };
    centred(rows.into_iter().map(|row| vec![look.tone.span(row)]).collect(), room)
}

/// Whether its text outweighs its title, as an answer does its question.
fn is_answer(occasion: &Occasion) -> bool {
    occasion.kind == OccasionKind::Revelation && !occasion.text.is_empty()
}

/// Its title, and what there is to read out.
fn told(occasion: &Occasion, room: usize, lines: usize) -> [Vec<Strip>; 2] {
    let tone = look(occasion.kind).tone;
    if is_answer(occasion) {
        let large = Some(proclaimed(&occasion.text, room, lines)).filter(|large| !large.is_empty());
        let answer = large.unwrap_or_else(|| block(&[Tone::Strong.centred(&occasion.text)], room));
        return [block(&[tone.centred(&occasion.title)], room), answer];
    }
    let large =
        Some(pictures::headline(&occasion.title, tone, room, lines)).filter(|large| !large.is_empty());
    let title = large.unwrap_or_else(|| block(&[tone.centred(occasion.title.to_uppercase())], room));
    let text = (!occasion.text.is_empty()).then(|| Tone::Strong.centred(&occasion.text));
    [title, block(text.as_slice(), room)]
}

/// What is left of a sentence when the occasion's title and text have been read.
fn unsaid(sentence: String, Occasion { title, text, .. }: &Occasion) -> Option<String> {
    let words = sentence.trim_end_matches('.');
    if words == title || (!text.is_empty() && fold(&sentence).contains(&fold(text))) {
        return None;
    }
    let before = words.strip_suffix(&format!(": {title}")).map(|lead| format!("{lead}."));
    let after = sentence.strip_prefix(&format!("{title}. ")).map(str::to_owned);
    before.or(after).or(Some(sentence))
}

/// The entry's occasions, over its roll and the rest of what it says. The last of them gives the frame its look.
pub fn face(entry: &Entry, narrator: Option<&str>, offers: &[String], room: usize, height: usize) -> Face {
    let Some(look) = entry.occasions.last().map(|occasion| look(occasion.kind)) else {
        return Face::default();
    };
    let rest = |sentence: &String| {
        let sentence = Some(sentence.clone()).filter(|_| entry.passages.is_empty())?;
        entry.occasions.iter().try_fold(sentence, unsaid)
    };
    let lead = rest(&entry.text).map(|text| Tone::Plain.centred(text));
    let notes: Vec<String> = entry.notes.iter().filter_map(rest).collect();
    let offers = if entry.roll.is_some() { offers } else { &[] };
    let (lead, foot) =
        (block(lead.as_slice(), room), block(&rolls::aftermath(notes.iter(), narrator, offers), room));
    let set = |(scale, lines, size): (usize, usize, Size), airy: bool| {
        let roll = entry
            .roll
            .iter()
            .flat_map(|roll| [rolls::dice(roll, size, room, height), rolls::outcome(roll, room)]);
        let rest = stacked([lead.clone()].into_iter().chain(roll).chain([foot.clone()]), false);
        let occasions = entry.occasions.iter().flat_map(|occasion| told(occasion, room, lines));
        stacked([emblem(&look, scale, room)].into_iter().chain(occasions).chain([rest]), airy)
    };
    // An answer's letters matter more than the emblem.
    let sizes = [(2, height), (1, height), (1, height / 2), (0, height), (0, height / 2)];
    let is_large = |(_, lines): &(usize, usize)| {
        entry.occasions.iter().any(|one| is_answer(one) && !proclaimed(&one.text, room, *lines).is_empty())
    };
    let for_answer = sizes.into_iter().filter(is_large).map(|(scale, lines)| (scale, lines, Size::Boxed));
    let settings = for_answer.chain(SETTINGS).filter(|(scale, ..)| *scale < 2 || room >= 72);
    let fitting = settings.map(|setting| set(setting, true)).find(|lines| lines.len() <= height);
    let lines = fitting.unwrap_or_else(|| set((0, 0, Size::Text), false));
    Face { title: look.name.to_owned(), tone: look.tone, ornament: Some(look.ornament), lines }
}
