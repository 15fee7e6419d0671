//! What a correction comes to: its preview, and the entries that it leaves in the log.

use super::plan::{self, Conflict, Plan};
use super::{AMEND, STRIKE, Target, read, rewind};
use crate::engine::arg::{Arg, joined};
use crate::engine::audience::Audience;
use crate::engine::call::Call;
use crate::engine::campaign::Campaign;
use crate::engine::entry::{Entry, EntryKind, EntryNumbers};
use crate::engine::reading::{Reading, Source};
use crate::engine::record::{Act, Event};
use crate::engine::refusal::{Refusal, RefusalKind, Ruled};
use crate::engine::text::{clip, count, listed};
use crate::engine::view::{Advice, Labelled, Preview, Row, Tone};
use crate::engine::world::SharedWorld;

/// The most entries that are named one by one.
const NAMED: usize = 20;

impl Conflict {
    /// The field that settles it in the likeliest way.
    fn remedy(&self) -> Arg<String> {
        match self.refusal.kind {
            RefusalKind::Rule => plan::OVERRULE,
            RefusalKind::Dice => plan::REFIT,
            RefusalKind::Input | RefusalKind::Missing | RefusalKind::Lapsed | RefusalKind::Claim => {
                plan::DROP
            }
        }
    }

    fn explained(&self, audience: Audience) -> String {
        let tag = &self.tag;
        let reason = match self.gm_only && audience == Audience::Players {
            true => "The reason is behind the veil.",
            false => &self.refusal.reason,
        };
        match self.refusal.kind {
            RefusalKind::Rule => format!(
                "Entry {tag} would break a rule: {reason} Overrule it (overrule={tag}), or strike it too (drop={tag})."
            ),
            RefusalKind::Dice => format!(
                "Entry {tag} would need different dice: {reason} Refit its dice (refit={tag}), give new dice (faces=\"{tag} …\"), or strike it too (drop={tag})."
            ),
            _ => format!("Entry {tag} would be impossible: {reason} Strike it too (drop={tag})."),
        }
    }
}

/// A sentence for each of the first `most` conflicts, and one for the rest.
fn explained(conflicts: &[Conflict], most: usize, audience: Audience) -> Vec<String> {
    let mut sentences: Vec<String> = conflicts.iter().take(most).map(|one| one.explained(audience)).collect();
    if conflicts.len() > most {
        sentences.push(format!(
            "{} a decision. The word all settles every one of a kind, as in {}=all.",
            count(conflicts.len() - most, "more entry needs", "more entries need"),
            conflicts[most].remedy().key()
        ));
    }
    sentences
}

/// "Arain's virtue: 3 → 2."
fn effects(present: &SharedWorld, corrected: &SharedWorld) -> Vec<String> {
    let old = present.figures();
    let moved = |now: Labelled| {
        let was = old.iter().find(|was| was.label == now.label)?;
        (*was != now).then(|| format!("{}: {} → {}.", now.label, was.text, now.text))
    };
    corrected.figures().into_iter().filter_map(moved).collect()
}

fn headline(entry: &Entry, amendment: &Reading, with_words: bool) -> String {
    let tag = entry.tag();
    if amendment.call.is_to(STRIKE) {
        return format!("Entry {tag} is struck out.");
    }
    let short = plan::changed_fields(amendment).filter(|field| with_words && !field.kind.is_text());
    let words = short.map(|field| {
        let word = amendment.call.get(field.key).filter(|word| !word.is_empty()).unwrap_or("none");
        format!("{} {}", field.label.to_lowercase(), clip(&field.display(word), 30))
    });
    match listed(words, "and") {
        words if words.is_empty() => format!("Entry {tag} is corrected."),
        words => format!("Entry {tag} is corrected to {words}."),
    }
}

/// The entries by which the log tells of the correction.
fn entries(target: &Target, amendment: &Reading, plan: &Plan, world: &SharedWorld) -> Vec<Entry> {
    let EntryNumbers { public, secret } = target.campaign.history().next_numbers();
    let effects = effects(target.campaign.world(Audience::Gm), world);
    let in_public = !effects.is_empty() || plan.changed.iter().any(|entry| !entry.secret);
    let notes = |secret: bool| plan.unplaced.iter().filter(move |e| e.secret == secret).map(Entry::to_string);
    let mut entries = Vec::new();
    if in_public {
        let later = |struck: bool, heading: &str| {
            let fits = |entry: &&Entry| !entry.secret && (entry.genre == EntryKind::Struck) == struck;
            let tags =
                plan.changed.iter().filter(fits).map(Entry::tag).filter(|tag| *tag != target.entry.tag());
            Some(listed(tags.take(NAMED), "and"))
                .filter(|tags| !tags.is_empty())
                .map(|tags| format!("{heading}: {tags}."))
        };
        let notes = effects.into_iter().chain(notes(false));
        let notes = notes.chain(later(false, "Also changed")).chain(later(true, "Also struck out"));
        let text = match target.entry.secret {
            true => "The GM makes a correction.".to_owned(),
            false => headline(target.entry, amendment, !target.gm_only),
        };
        entries.push(Entry { number: public, text, notes: notes.collect(), ..Entry::default() });
    }
    let along = plan.along.iter().map(|entry| format!("With it went {}: {entry}", entry.tag()));
    let notes: Vec<String> = notes(true).chain(along).collect();
    if !in_public || !notes.is_empty() {
        let text = headline(target.entry, amendment, true);
        entries.push(Entry { number: secret, secret: true, text, notes, ..Entry::default() });
    }
    entries
}

/// The journal's event for an amendment, and the state that it leads to.
pub fn prepare(campaign: &Campaign, call: &Call, audience: Audience) -> Ruled<(Event, SharedWorld)> {
    rewind(campaign, call, audience);
    let reading = read(campaign, call, Source::Line, audience).complete()?;
    if call.is_to(AMEND) && plan::changed_fields(&reading).next().is_none() {
        return Err(Refusal::input("Nothing is changed. Give a new value for one of its fields."));
    }
    let target = Target::of(campaign, &reading.call, audience)?;
    let (plan, world) = plan::make(&target, &reading, audience)?;
    if !plan.conflicts.is_empty() {
        let forceable = plan.conflicts.iter().all(|conflict| conflict.refusal.kind == RefusalKind::Rule);
        let kind = if forceable { RefusalKind::Rule } else { RefusalKind::Input };
        return Err(Refusal::new(kind, explained(&plan.conflicts, 5, audience).join(" ")));
    }
    let entries = entries(&target, &reading, &plan, &world);
    Ok((Event::Amend(Act { call: reading.call, entries, ..Act::default() }, plan.rewrites), world))
}

/// The part of the preview that needs no replay.
pub fn standing_entry(campaign: &Campaign, call: &Call, audience: Audience) -> Option<Preview> {
    let entry = Target::of(campaign, call, audience).ok()?.entry;
    Some(Preview::of(vec![Row::Heading("As it stands".to_owned()), Tone::Plain.item(entry.tag(), entry)]))
}

/// What the correction would change. It replays the campaign, which takes time.
pub fn preview(campaign: &Campaign, call: &Call, audience: Audience) -> Option<Preview> {
    rewind(campaign, call, audience);
    let reading = read(campaign, call, Source::Form, audience);
    let (mut preview, target) =
        (standing_entry(campaign, call, audience)?, Target::of(campaign, call, audience).ok()?);
    if reading.fault.is_some() {
        return Some(preview);
    }
    let rows = &mut preview.rows;
    let (plan, world) = match plan::make(&target, &reading, audience) {
        Ok(made) => made,
        Err(refusal) => {
            rows.extend([Row::Gap, Tone::Bad.row(refusal.reason)]);
            return Some(preview);
        }
    };
    if !plan.conflicts.is_empty() {
        rows.extend([Row::Gap, Row::Heading("For you to decide".to_owned())]);
        rows.extend(
            explained(&plan.conflicts, NAMED, audience).into_iter().map(|words| Tone::Bad.row(words)),
        );
        for arg in [plan::OVERRULE, plan::REFIT, plan::DROP] {
            let open = plan.conflicts.iter().filter(|conflict| conflict.remedy().key() == arg.key());
            let tags: Vec<&str> = open.map(|conflict| conflict.tag.as_str()).collect();
            if !tags.is_empty() {
                let tags = if tags.len() > NAMED { vec![plan::ALL] } else { tags };
                preview.advice.push(Advice::new(arg, joined(call.word(arg).into_iter().chain(tags))));
            }
        }
        return Some(preview);
    }
    rows.extend([Row::Gap, Row::Heading("What changes".to_owned())]);
    let length = rows.len();
    rows.extend(effects(campaign.world(Audience::Gm), &world).into_iter().map(|one| Tone::Accent.row(one)));
    let visible = plan.changed.iter().filter(|entry| audience == Audience::Gm || !entry.secret);
    rows.extend(visible.take(30).map(|entry| Tone::Plain.item(entry.tag(), entry)));
    if rows.len() == length {
        rows.push(Tone::Dim.row("Nothing yet."));
    }
    Some(preview)
}
