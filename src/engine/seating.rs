//! The door by which seats come in. It denies by default: a request names an offer and fills in its blanks, and nothing
//! else of it reaches a call.
//!
//! An offer's name is a hash of what its player can see, and of how often its question has been answered. So a repeat
//! or a late answer finds no offer, two players who act at once both find theirs, and no name betrays a secret action.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::audience::Audience;
use super::blanks::{self, Answers};
use super::call::Call;
use super::campaign::Campaign;
use super::entry::EntryKind;
use super::field::{Field, Kind};
use super::id::Id;
use super::reading::{Reading, Source, is_yes};
use super::refusal::{Refusal, RefusalKind, Ruled};
use super::seat::{Offer, Route};
use super::seat_view::{SeatForm, SeatView};
use super::sitter::{CalledRoll, Outlook, Sitter, refusal_in};
use super::spec::Spec;
use super::view::{Board, Preview};

/// The latest whispers that a seat is shown.
const WHISPERS: usize = 30;
/// The entries after which play has moved on from one that nobody has told of.
const UNTOLD: usize = 4;

/// An offer that a seat has taken, with its blanks filled in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Taken {
    /// The offer's name.
    pub offer: String,
    /// The offer's label, with what was filled in.
    pub summary: String,
    pub route: Route,
    /// For a roll, only the words that it adds.
    pub call: Call,
}

/// The table at one moment, from which each seat's view is worked out.
pub struct Seating<'a> {
    campaign: &'a Campaign,
    roll: Option<&'a CalledRoll>,
    board: Board,
    /// How often each command has been given: in the table's sight under `None`, and by each seat under its id.
    given: HashMap<(Option<Id>, &'a str), usize>,
}

/// An offer, read against its seat's view.
struct Filled {
    spec: Spec,
    /// The offer's own words, with any answers.
    own: Call,
    /// Those together with the words of the roll that they are for.
    call: Call,
    reading: Reading,
}

fn hash(words: &str) -> String {
    sha1_smol::Sha1::from(words).digest().to_string()[..10].to_owned()
}

/// The words of a call as a person reads them, but for the fields that are `left_out`.
fn spoken(call: &Call, fields: &[Field], left_out: impl Fn(&Field) -> bool) -> String {
    let words = |field: &Field| -> Vec<String> {
        let shown = |word: &String| match field.kind {
            Kind::Amounts(_) => amounts(field, word),
            _ => field.display(word),
        };
        call.all(field.key).iter().map(|word| format!("{}={}", field.key, shown(word))).collect()
    };
    fields.iter().filter(|field| !left_out(field)).flat_map(words).collect::<Vec<_>>().join(" ")
}

fn amounts(field: &Field, word: &str) -> String {
    let amount = |item: &str| {
        let (pick, number) = item.rsplit_once(':')?;
        Some(format!("{} {number}", field.choice(pick)?.label))
    };
    word.split(',').filter_map(amount).collect::<Vec<_>>().join(", ")
}

impl<'a> Seating<'a> {
    pub fn new(campaign: &'a Campaign, roll: Option<&'a CalledRoll>) -> Self {
        let mut given = HashMap::new();
        for step in campaign.history().steps() {
            let counters =
                step.seen_by(Audience::Players).then_some(None).into_iter().chain(step.by.map(Some));
            // A withdrawn step counts again, since taking it back has changed the question too.
            counters.for_each(|by| {
                *given.entry((by, step.verb())).or_default() += 1 + usize::from(step.withdrawn)
            });
        }
        Self { campaign, roll, board: campaign.world(Audience::Players).board(), given }
    }

    /// How often the command has been given in the table's sight.
    fn count(&self, verb: &str) -> usize {
        self.given.get(&(None, verb)).copied().unwrap_or(0)
    }

    pub fn view(&self, sitter: &Sitter) -> SeatView {
        let outlook = self.outlook(sitter);
        let seat = outlook.world.seats().into_iter().find(|seat| Some(seat.id) == outlook.seat);
        let mut sheets = Vec::new();
        if let Some(seat) = &seat {
            let member = |id: &Id| self.board.members.iter().find(|member| member.id == *id);
            sheets.extend(outlook.world.in_hand(seat.id));
            sheets.extend(seat.members.iter().filter_map(member).map(|member| member.sheet.clone()));
        }
        let form = |offer| Some(self.form(&outlook, offer, &self.fill(&outlook, offer, None).ok()?, false));
        let told = self.campaign.history().entries(Audience::Gm).rev();
        let own = told.filter(|entry| entry.seat.is_some() && entry.seat == outlook.seat);
        let mut whispers: Vec<String> = own
            .filter(|entry| entry.genre != EntryKind::Struck)
            .take(WHISPERS)
            .map(|entry| entry.text.clone())
            .collect();
        whispers.reverse();
        SeatView {
            name: seat.map_or_else(|| sitter.name.clone(), |seat| seat.name),
            sheets,
            forms: outlook.offers.iter().filter_map(form).collect(),
            whispers,
        }
    }

    /// The form of the offer `name` as it has been filled in so far, with its preview and its fault.
    pub fn draft(&self, sitter: &Sitter, name: &str, answers: &Answers) -> Ruled<SeatForm> {
        let outlook = self.outlook(sitter);
        let offer = self.find(&outlook, name)?;
        let filled = self.fill(&outlook, offer, Some(answers))?;
        let fault = refusal_in(&outlook.world, &filled.reading, self.campaign);
        Ok(SeatForm { fault, ..self.form(&outlook, offer, &filled, true) })
    }

    /// Checks an answer to the offer `name`. What is to go to the GM must also be allowed as far as its seat can tell.
    pub fn take(&self, sitter: &Sitter, name: &str, answers: &Answers) -> Ruled<Taken> {
        let outlook = self.outlook(sitter);
        let offer = self.find(&outlook, name)?;
        let Filled { own, reading, .. } = self.fill(&outlook, offer, Some(answers))?;
        let is_lacking = |field: &&Field| {
            reading.args.value(field.key).is_none()
                && offer.blanks.iter().any(|blank| blank.key == field.key && blank.is_needed)
        };
        if let Some(field) = reading.fields.iter().find(is_lacking).filter(|_| reading.fault.is_none()) {
            return Err(
                Refusal::new(RefusalKind::Missing, format!("{} is missing.", field.label)).at_key(field.key)
            );
        }
        let is_own = |refusal: &Refusal| {
            refusal.field.is_some_and(|key| {
                own.get(key).is_some() || offer.blanks.iter().any(|blank| blank.key == key)
            })
        };
        let refusal = match offer.route {
            Route::AtOnce => reading.fault.clone(),
            // The rest of the roll is the GM's, and may be unfinished.
            Route::AddsToRoll | Route::MakesRoll => {
                refusal_in(&outlook.world, &reading, self.campaign).filter(is_own)
            }
            Route::Gm => refusal_in(&outlook.world, &reading, self.campaign),
        };
        refusal.map_or(Ok(()), Err)?;
        let told = |field: &Field| {
            let words = own.all(field.key);
            let words = words.iter().filter(|word| !word.is_empty()).map(|word| match field.kind {
                Kind::Flag => if is_yes(word) { "yes" } else { "no" }.to_owned(),
                Kind::Amounts(_) => amounts(field, word),
                Kind::Numbers(..) | Kind::Dice(_) => word.trim_matches([',', '/']).to_owned(),
                _ => field.display(word),
            });
            let words = words.collect::<Vec<_>>().join("; ");
            (!words.is_empty()).then(|| format!("{}: {words}", outlook.world.worded(&field.label)))
        };
        let blanks =
            reading.fields.iter().filter(|field| offer.blanks.iter().any(|blank| blank.key == field.key));
        // What the player has written matters most, and a long summary may be cut short.
        let (prose, others): (Vec<&Field>, Vec<&Field>) = blanks.partition(|field| field.kind == Kind::Text);
        let cost = offer.cost.map(|cost| outlook.world.worded(&cost(&reading.args)));
        let parts = prose.into_iter().filter_map(told).chain(cost).chain(others.into_iter().filter_map(told));
        let summary: Vec<String> = std::iter::once(offer.label.clone()).chain(parts).collect();
        Ok(Taken { offer: name.to_owned(), summary: summary.join(" · "), route: offer.route, call: own })
    }

    pub fn is_offered(&self, sitter: &Sitter, name: &str) -> bool {
        self.find(&self.outlook(sitter), name).is_ok()
    }

    /// Whether the question of the offer `name` is still open, whatever else its seat has done since.
    pub fn is_open(&self, sitter: &Sitter, name: &str) -> bool {
        let question = |name: &str| name.rsplit_once('-').map(|(question, _)| question.to_owned());
        self.view(sitter).forms.iter().any(|form| question(&form.name) == question(name))
    }

    fn is_handed(&self) -> bool {
        self.roll.is_some_and(|roll| roll.is_handed)
    }

    fn outlook(&self, sitter: &Sitter) -> Outlook {
        let mut outlook = self.campaign.outlook(sitter, self.roll);
        for offer in &mut outlook.offers {
            offer.is_asked &= offer.tells_of.is_none_or(|entry| self.awaits_telling(entry));
        }
        outlook
    }

    /// Whether nobody has narrated since this public entry, and play has not moved on.
    fn awaits_telling(&self, number: u32) -> bool {
        let entries = self.campaign.history().entries(Audience::Players).rev();
        let since: Vec<_> = entries.take_while(|entry| entry.number > number).take(UNTOLD).collect();
        self.roll.is_none()
            && since.len() < UNTOLD
            && since.iter().all(|entry| entry.genre != EntryKind::Narration)
    }

    fn find<'o>(&self, outlook: &'o Outlook, name: &str) -> Ruled<&'o Offer> {
        let is_named = |offer: &&Offer| {
            self.fill(outlook, offer, None).is_ok_and(|filled| self.names(outlook, offer, &filled).1 == name)
        };
        outlook.offers.iter().find(is_named).ok_or_else(|| {
            Refusal::new(
                RefusalKind::Lapsed,
                "That has been answered already, or play has moved on. Nothing more was done.",
            )
        })
    }

    /// The offer's lasting key, and its name. `unfilled` must have no answers in it.
    fn names(&self, outlook: &Outlook, offer: &Offer, unfilled: &Filled) -> (String, String) {
        let (verb, fields) = (offer.call.verb.as_str(), &unfilled.reading.fields);
        let keys: Vec<&str> = offer.blanks.iter().map(|blank| blank.key).collect();
        let pinned = spoken(&offer.call, fields, |field| keys.contains(&field.key));
        let key = hash(&format!("{verb} {pinned} {keys:?} {:?} {}", offer.route, offer.about));
        // A player who makes a roll agrees to all of it. One who adds to it does not mind what others add.
        let roll = self.roll.filter(|_| offer.route.is_for_roll()).map(|roll| {
            let words =
                spoken(&roll.public, fields, |field| offer.route == Route::AddsToRoll && !field.subject);
            (self.count(verb), words)
        });
        let own = outlook.seat.and_then(|seat| self.given.get(&(Some(seat), verb)));
        let lapses: Vec<usize> = offer.lapses_with.iter().map(|verb| self.count(verb)).collect();
        // Undo lowers the counts, so without this an old name could come to stand for another question.
        let undos = (!lapses.is_empty()).then(|| self.campaign.history().public_undos());
        let stamp = hash(&format!("{lapses:?} {undos:?} {roll:?} {}", offer.question));
        (key.clone(), format!("{key}-{stamp}-{}", own.unwrap_or(&0)))
    }

    /// Reads the offer with the `answers` to its blanks, in the order of its fields, since each may shape the next.
    fn fill(&self, outlook: &Outlook, offer: &Offer, answers: Option<&Answers>) -> Ruled<Filled> {
        let world = &outlook.world;
        let spec = world.spec(&offer.call.verb).ok_or_else(|| Refusal::input("That is not offered."))?;
        let base = self
            .roll
            .filter(|_| offer.route.is_for_roll())
            .map(|roll| (roll, world.read(&roll.public, Source::Form)));
        let read = |own: Call| {
            let call = match &base {
                Some((roll, reading)) => blanks::merged(&roll.public, &own, &reading.fields),
                None => own.clone(),
            };
            Filled { spec, reading: world.read(&call, Source::Form), own, call }
        };
        let mut filled = read(offer.call.clone());
        let Some(answers) = answers else { return Ok(filled) };
        let blank = |key: &str| offer.blanks.iter().find(|blank| blank.key == key);
        if answers.iter().any(|(key, _)| blank(key.split_once(':').map_or(key, |(key, _)| key)).is_none()) {
            return Err(Refusal::input("That form has no such field."));
        }
        let mut fault = None;
        for place in 0..filled.reading.fields.len() {
            let field = filled.reading.fields.get(place).filter(|field| blanks::is_fillable(field));
            let Some((field, blank)) = field.and_then(|field| Some((field, blank(field.key)?))) else {
                continue;
            };
            // A field that the page did not have yet keeps its start, unless that might be a choice that is not open.
            if blank.among.is_none()
                && answers.iter().all(|(key, _)| key.split(':').next() != Some(field.key))
            {
                continue;
            }
            // An earlier answer may have changed this field's choices, so the form must still come back with the new ones.
            let words = blanks::words(field, blank, answers).or_else(|refusal| {
                fault.get_or_insert(refusal);
                blanks::words(field, blank, &[])
            })?;
            let mut own = filled.own.clone();
            own.set(field.key, words);
            filled = read(own);
        }
        filled.reading.fault = fault.or(filled.reading.fault);
        Ok(filled)
    }

    fn form(&self, outlook: &Outlook, offer: &Offer, filled: &Filled, is_answered: bool) -> SeatForm {
        let Filled { spec, call, reading, .. } = filled;
        let world = &outlook.world;
        let unfilled = is_answered.then(|| self.fill(outlook, offer, None).ok()).flatten();
        let (key, name) = self.names(outlook, offer, unfilled.as_ref().unwrap_or(filled));
        let field = |field: &Field| {
            let blank = offer.blanks.iter().find(|blank| blank.key == field.key)?;
            let field = blanks::for_page(field, blank, call, reading);
            Some(Field { label: world.worded(&field.label).into(), ..field })
        };
        let after_preview = offer.blanks.iter().find(|blank| blank.follows_preview).map(|blank| blank.key);
        // The stage shows a roll that is being set up, with no more of its odds than the table may have.
        let has_preview = (is_answered || offer.is_asked || after_preview.is_some())
            && !spec.slow
            && !offer.route.is_for_roll();
        let preview = has_preview.then(|| world.preview(spec.name, &reading.args)).flatten().map(|preview| {
            let Preview { ask, rows, odds, tables, route, .. } = preview;
            let ask = if ask == offer.label { String::new() } else { ask };
            let plain = Preview { ask, rows, route, ..Preview::default() };
            if world.table().screen.hide_odds { plain } else { Preview { odds, tables, ..plain } }
        });
        SeatForm {
            key,
            name,
            label: offer.label.clone(),
            verb: spec.name,
            help: offer.help.clone(),
            deed: offer.deed,
            cost: offer.cost.map(|cost| world.worded(&cost(&reading.args))),
            route: offer.route,
            needs_gm: offer.route.needs_gm(self.is_handed()),
            is_asked: offer.is_asked,
            fields: reading
                .fields
                .iter()
                .filter(|field| blanks::is_fillable(field))
                .filter_map(field)
                .collect(),
            spots: offer.spots.clone(),
            piece: offer.piece.clone(),
            preview,
            after_preview,
            fault: None,
        }
    }
}
