//! `amend` and `strike`: correcting an earlier action while later dice and text stay.
//!
//! A later action that the correction makes impossible is never changed without the GM's word, which
//! the fields `overrule`, `refit`, `faces` and `drop` give.

use serde::Deserialize;

use super::call::Call;
use super::campaign::Campaign;
use super::entry::Entry;
use super::field::{Field, Kind};
use super::history::{Audience, Step, StepKind};
use super::reading::{Args, Reading, Source};
use super::record::{Act, Event};
use super::refusal::{Ground, Refusal, Ruled};
use super::replay::{self, Replayed};
use super::text::{clip, listed};
use super::view::{Preview, Row, Tone};
use super::world::Shared;

/// The place of a step, and the state before it.
pub type Rewound = (usize, Ruled<Shared>);

const OWN_KEYS: [&str; 5] = ["entry", "overrule", "refit", "faces", "drop"];

#[derive(Deserialize)]
struct Decisions {
    #[serde(default)]
    overrule: String,
    #[serde(default)]
    refit: String,
    #[serde(default)]
    drop: String,
    #[serde(default)]
    faces: Vec<(u32, String)>,
}

struct Target {
    place: usize,
    entry: Entry,
    act: Act,
    before: Shared,
    gm_only: bool,
}

fn target(campaign: &Campaign, call: &Call, audience: Audience) -> Ruled<Target> {
    let (history, present) = (campaign.history(), campaign.world(Audience::Gm));
    let tag = call.get("entry").unwrap_or_default();
    let missing = || Refusal::input(format!("There is no entry {}.", clip(tag, 20))).at("entry");
    let (place, entry) = history.find(audience, tag).ok_or_else(missing)?;
    let step = &history.steps()[place];
    let act = history.act(step);
    if step.kind != StepKind::Act {
        return Err(Refusal::input(format!("Entry {tag} is itself a correction. Amend the original again.")));
    }
    if call.verb == "amend" && present.spec(&act.call.verb).is_some_and(|spec| spec.private) {
        return Err(Refusal::input(format!(
            "Entry {tag} is a player's own secret. Undo it, and do it again."
        )));
    }
    let gm_only = present.spec(&act.call.verb).is_some_and(|spec| spec.gm_only);
    if gm_only && audience == Audience::Players {
        return Err(Refusal::veiled());
    }
    let mut cache = campaign.rewound.borrow_mut();
    cache.take_if(|(cached, _)| *cached != place);
    let (_, before) = cache.get_or_insert_with(|| {
        (
            place,
            if step.is_words() {
                Ok(present.clone())
            } else {
                replay::state_before(campaign, present, place)
            },
        )
    });
    let before =
        before.clone().map_err(|refusal| if audience == Audience::Gm { refusal } else { Refusal::veiled() });
    Ok(Target { place, entry: entry.clone(), act, before: before?, gm_only })
}

/// The fields are those of the action behind the entry, with its words for defaults.
pub fn read(campaign: &Campaign, call: &Call, source: Source, audience: Audience) -> Reading {
    let target = target(campaign, call, audience);
    let original = target.as_ref().ok().filter(|_| call.verb == "amend").map(|target| {
        (
            &target.act.call,
            if audience == Audience::Gm { target.before.clone() } else { target.before.veiled() },
        )
    });
    let describe = |args: &Args| {
        let mut fields = vec![Field::new("entry", "Entry", Kind::Name, "Its number in the log.").subject()];
        if let Some((old, world)) = &original {
            fields.extend(world.fields(&old.verb, args).into_iter().map(|field| prefilled(field, old, call)));
        }
        fields.extend(decision_fields());
        fields
    };
    let mut reading = Reading::new(call, source, &describe);
    if let (Err(refusal), Some(_)) = (&target, reading.call.get("entry")) {
        reading.fault = Some(refusal.clone());
    }
    reading
}

fn prefilled(mut field: Field, old: &Call, amendment: &Call) -> Field {
    let replaced = field.rival.is_some_and(|rival| amendment.get(rival).is_some());
    if old.get(field.key).is_some() && !replaced {
        field.default = old.all(field.key);
    }
    field.shown |= old.get(field.key).is_some();
    field.shown &= !matches!(field.kind, Kind::Document(_));
    Field { subject: false, pinned: false, verbatim: false, suggested: None, ..field }
}

fn decision_fields() -> [Field; 4] {
    let entries = |key, label: &str, help| Field::new(key, label, Kind::Name, help);
    [
        entries("overrule", "Overrule", "Later entries to keep although a rule now forbids them.").extra('^'),
        entries(
            "refit",
            "Refit dice",
            "Entries that keep their dice, dropping spare ones and rolling any missing.",
        )
        .extra('~'),
        Field::new("faces", "New dice", Kind::Rated, "A later entry and its new faces: 14 3,7,0.")
            .repeats()
            .extra('#'),
        entries("drop", "Strike too", "Later entries to strike out as well.").extra('&'),
    ]
}

struct Conflict {
    tag: String,
    secret: bool,
    refusal: Refusal,
}

impl Conflict {
    /// The field that settles it in the likeliest way.
    fn remedy(&self) -> &'static str {
        match self.refusal.ground {
            Ground::Rule => "overrule",
            Ground::Dice => "refit",
            Ground::Input | Ground::Missing | Ground::Claim => "drop",
        }
    }

    fn explained(&self, audience: Audience) -> String {
        if self.secret && audience == Audience::Players {
            return Refusal::veiled().reason;
        }
        let (tag, reason) = (&self.tag, &self.refusal.reason);
        match self.refusal.ground {
            Ground::Rule => {
                format!(
                    "Entry {tag} would break a rule: {reason} Overrule it (overrule={tag}), or strike it too (drop={tag})."
                )
            }
            Ground::Dice => format!(
                "Entry {tag} would need different dice: {reason} Refit its dice (refit={tag}), give new dice (faces=\"{tag} …\"), or strike it too (drop={tag})."
            ),
            _ => format!("Entry {tag} would be impossible: {reason} Strike it too (drop={tag})."),
        }
    }
}

struct Plan {
    target: Target,
    world: Shared,
    rewrites: Vec<(u64, Act)>,
    /// Entries whose words change, in their new form.
    changed: Vec<Entry>,
    unplaced: Vec<Entry>,
    conflicts: Vec<Conflict>,
}

fn plan(campaign: &Campaign, reading: &Reading, audience: Audience) -> Ruled<Plan> {
    let (history, call) = (campaign.history(), &reading.call);
    let decisions: Decisions = reading.args.typed()?;
    let target = target(campaign, call, audience)?;
    let steps = &history.steps()[target.place..];
    let words_only = steps[0].is_words();
    let mut corrected = Some(corrected(target.act.clone(), reading));
    let mut world = target.before.clone();
    let (mut rewrites, mut changed, mut unplaced, mut conflicts) = (vec![], vec![], vec![], vec![]);
    for step in if words_only { &steps[..1] } else { steps } {
        let old = history.act(step);
        let is_target = corrected.is_some();
        let mut act = corrected.take().unwrap_or_else(|| old.clone());
        let refit = decisions.direct(step, &mut act);
        let mut result = replay::again(history, step, &world, act.clone(), refit);
        if result.as_ref().is_err_and(|r| r.ground == Ground::Rule)
            && (call.force || names(&decisions.overrule, step))
        {
            act.call.force = true;
            result = replay::again(history, step, &world, act.clone(), refit);
        }
        let Replayed { world: next, act, unplaced: more } = match result {
            Ok(replayed) => replayed,
            Err(refusal) if is_target && refusal.ground != Ground::Dice => return Err(refusal),
            Err(refusal) => {
                let secret = world.spec(&act.call.verb).is_none_or(|spec| spec.gm_only);
                // An action without an entry, such as moving the spotlight, is not worth a question.
                conflicts.extend(old.entries.first().map(|e| Conflict { tag: e.tag(), secret, refusal }));
                replay::again(history, step, &world, Act { struck: true, ..act }, false)?
            }
        };
        let reworded = act.entries.iter().zip(&old.entries).filter(|(a, b)| a.to_string() != b.to_string());
        changed.extend(reworded.map(|(new, _)| new.clone()));
        unplaced.extend(more);
        if act != old || is_target {
            rewrites.push((step.revision, act));
        }
        world = if words_only { world } else { next };
    }
    Ok(Plan { target, world, rewrites, changed, unplaced, conflicts })
}

fn corrected(mut act: Act, amendment: &Reading) -> Act {
    act.struck = amendment.call.verb == "strike";
    for field in changed_fields(amendment) {
        act.call.set(field.key, amendment.call.all(field.key));
        act.call.remove(field.rival.unwrap_or_default());
        act.dice.retain(|draw| draw.key() != field.key && Some(draw.key()) != field.rival);
    }
    act
}

fn changed_fields(amendment: &Reading) -> impl Iterator<Item = &Field> {
    let given = |field: &&Field| !OWN_KEYS.contains(&field.key) && amendment.call.get(field.key).is_some();
    amendment.fields.iter().filter(given)
}

fn names(list: &str, step: &Step) -> bool {
    let mut tags = list.split([',', ' ']);
    tags.any(|tag| step.entries(Audience::Gm).any(|entry| entry.tag().eq_ignore_ascii_case(tag)))
}

impl Decisions {
    /// Applies what the GM decided about this step, and says whether its dice may be refitted.
    fn direct(&self, step: &Step, act: &mut Act) -> bool {
        act.struck |= names(&self.drop, step);
        if let Some((_, faces)) = self.faces.iter().find(|(number, _)| names(&number.to_string(), step)) {
            act.call.set("dice", vec![faces.clone()]);
            act.call.remove("successes");
        }
        names(&self.refit, step)
    }
}

impl Plan {
    /// "Arain's virtue: 3 → 2."
    fn effects(&self, present: &Shared) -> Vec<String> {
        let (old, new) = (present.figures(), self.world.figures());
        let value =
            |all: &[(String, String)], name: &str| all.iter().find(|(n, _)| n == name).map(|f| f.1.clone());
        let moved = new.iter().filter_map(|(name, now)| {
            value(&old, name).filter(|was| was != now).map(|was| format!("{name}: {was} → {now}."))
        });
        moved.collect()
    }

    fn headline(&self, amendment: &Reading, with_words: bool) -> String {
        let tag = self.target.entry.tag();
        if amendment.call.verb == "strike" {
            return format!("Entry {tag} is struck out.");
        }
        let short = changed_fields(amendment).filter(|field| with_words && !field.kind.is_text());
        let words = short.map(|field| {
            let word = amendment.call.get(field.key).filter(|word| !word.is_empty()).unwrap_or("none");
            format!("{} {}", field.label.to_lowercase(), clip(&field.display(word), 30))
        });
        match listed(words, "and") {
            words if words.is_empty() => format!("Entry {tag} is corrected."),
            words => format!("Entry {tag} is corrected to {words}."),
        }
    }
}

/// The journal's event for an amendment, and the state that it leads to.
pub fn prepare(campaign: &Campaign, call: &Call, audience: Audience) -> Ruled<(Event, Shared)> {
    let reading = read(campaign, call, Source::Line, audience).complete()?;
    if call.verb == "amend" && changed_fields(&reading).next().is_none() {
        return Err(Refusal::input("Nothing is changed. Give a new value for one of its fields."));
    }
    let plan = plan(campaign, &reading, audience)?;
    if let Some(first) = plan.conflicts.first() {
        let reasons: Vec<String> = plan.conflicts.iter().take(5).map(|c| c.explained(audience)).collect();
        let forceable = plan.conflicts.iter().all(|conflict| conflict.refusal.ground == Ground::Rule);
        return Err(Refusal::new(
            if forceable { first.refusal.ground } else { Ground::Input },
            reasons.join(" "),
        ));
    }
    let (public, secret) = campaign.history().next_numbers();
    let mut entries = Vec::new();
    let effects = plan.effects(campaign.world(Audience::Gm));
    let in_public = !effects.is_empty() || plan.changed.iter().any(|entry| !entry.secret);
    let notes = |secret: bool| plan.unplaced.iter().filter(move |e| e.secret == secret).map(Entry::to_string);
    if in_public {
        let later = plan.changed.iter().filter(|e| !e.secret && e.tag() != plan.target.entry.tag());
        let later = Some(listed(later.take(20).map(Entry::tag), "and")).filter(|tags| !tags.is_empty());
        let notes =
            effects.into_iter().chain(notes(false)).chain(later.map(|tags| format!("Also changed: {tags}.")));
        let text = match plan.target.entry.secret {
            true => "The GM makes a correction.".to_owned(),
            false => plan.headline(&reading, !plan.target.gm_only),
        };
        entries.push(Entry { number: public, text, notes: notes.collect(), ..Entry::default() });
    }
    if !in_public || notes(true).next().is_some() {
        let (text, notes) = (plan.headline(&reading, true), notes(true).collect());
        entries.push(Entry { number: secret, secret: true, text, notes, ..Entry::default() });
    }
    let own = Act { call: reading.call, entries, ..Act::default() };
    Ok((Event::Amend(own, plan.rewrites), plan.world))
}

pub fn preview(campaign: &Campaign, reading: &Reading, audience: Audience) -> Option<Preview> {
    let was = target(campaign, &reading.call, audience).ok()?.entry;
    let mut preview =
        Preview::of(vec![Row::Heading("As it stands".to_owned()), Tone::Plain.item(was.tag(), &was)]);
    if reading.fault.is_some() {
        return Some(preview);
    }
    let rows = &mut preview.rows;
    let plan = match plan(campaign, reading, audience) {
        Ok(plan) => plan,
        Err(refusal) => {
            rows.extend([Row::Gap, Tone::Bad.row(refusal.reason)]);
            return Some(preview);
        }
    };
    if !plan.conflicts.is_empty() {
        rows.extend([Row::Gap, Row::Heading("For you to decide".to_owned())]);
        rows.extend(plan.conflicts.iter().map(|conflict| Tone::Bad.row(conflict.explained(audience))));
        let open = || plan.conflicts.iter().filter(|conflict| audience == Audience::Gm || !conflict.secret);
        for key in ["overrule", "refit", "drop"].into_iter().filter(|key| open().any(|c| c.remedy() == *key))
        {
            let tags = open().filter(|c| c.remedy() == key).map(|c| c.tag.as_str());
            preview.advice.push((key, super::field::joined(reading.call.get(key).into_iter().chain(tags))));
        }
        return Some(preview);
    }
    rows.extend([Row::Gap, Row::Heading("What changes".to_owned())]);
    let length = rows.len();
    rows.extend(
        plan.effects(campaign.world(Audience::Gm)).into_iter().map(|effect| Tone::Accent.row(effect)),
    );
    let visible = plan.changed.iter().filter(|entry| audience == Audience::Gm || !entry.secret);
    rows.extend(visible.take(30).map(|entry| Tone::Plain.item(entry.tag(), entry)));
    if rows.len() == length {
        rows.push(Tone::Dim.row("Nothing yet."));
    }
    Some(preview)
}
