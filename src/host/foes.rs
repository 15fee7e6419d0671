//! A note as a foe. Its front matter has the words of the `character` command, and its numbers become words of the roll,
//! so the journal keeps the numbers that were used. A game whose foes have sheets takes them all as one word.

use std::sync::Arc;

use super::{Host, notes};
use crate::engine::about::{About, FoeNumber};
use crate::engine::audience::Audience;
use crate::engine::call::Call;
use crate::engine::document;
use crate::engine::field::Field;
use crate::engine::notebook::{FOE_NOTE, NotedFoe, PageKind};
use crate::engine::reading::Source;
use crate::engine::refusal::{Refusal, RefusalKind, Ruled};
use crate::engine::shell::prepared;
use crate::engine::text::{clean, clip, same_name};
use crate::engine::{limits, names};
use crate::notes::Note;

/// Every game that has foes gives their field this key.
const FOE: &str = "foe";

const ABILITIES: [&str; 2] = ["ability", "abilities"];

fn is_foe(about: &About, note: &Note) -> bool {
    about.foe_numbers.iter().any(|number| note.properties.get(number.arg.key()).is_some())
        || (about.ability_number().is_some() && !note.properties.all(&ABILITIES).is_empty())
}

/// Each of the note's abilities with its rating.
fn abilities(about: &About, note: &Note) -> Vec<(String, i32)> {
    let rated = |words: &str| {
        let (name, rating) = words.rsplit_once(char::is_whitespace)?;
        Some((clip(&clean(name.trim()), limits::NAME), about.ability_number()?.read(rating)?))
    };
    note.properties.all(&ABILITIES).into_iter().flat_map(|words| words.split(',')).filter_map(rated).collect()
}

impl Host {
    /// The loaded roll, if `call` makes it against the same foe. Its words stand for those that are not given.
    fn loaded(&self, call: &Call) -> Option<&Call> {
        let staged = self.campaign.world(Audience::Gm).table().staged.as_ref()?;
        let is_same_foe =
            call.get(FOE).is_none_or(|foe| staged.get(FOE).is_some_and(|own| same_name(own, foe)));
        (staged.verb == call.verb && is_same_foe).then_some(staged)
    }

    fn foe_name<'a>(&'a self, call: &'a Call) -> Option<&'a str> {
        call.get(FOE).or_else(|| self.loaded(call)?.get(FOE))
    }

    /// The note that the call's foe means. A player's character comes first, and so does a page that has numbers.
    fn foe_note(&self, call: &Call) -> Ruled<Option<Arc<Note>>> {
        let world = self.campaign.world(Audience::Gm);
        let name = self.foe_name(call).filter(|_| !world.about().foe_numbers.is_empty());
        let Some((name, folder)) = name.zip(self.notes.as_ref()) else { return Ok(None) };
        let mut rated = world
            .table()
            .pages(world.notebook())
            .map(|(_, page)| page)
            .filter(|page| page.numbers.is_some() || !page.abilities.is_empty());
        if names::called_in_part(name, &world.cast(), |member| &member.label).is_some()
            || rated.any(|page| page.kind == PageKind::Character && same_name(&page.name, name))
        {
            return Ok(None);
        }
        let index = folder.index();
        let called = index.called(name).into_iter().map(|note| index.fresh(note));
        match &called.filter(|note| is_foe(world.about(), note)).collect::<Vec<_>>()[..] {
            [] => Ok(None),
            [note] => Ok(Some(Arc::clone(note))),
            _ => notes::only(&index, name),
        }
    }

    /// The words that the call's foe gives its fields, by their keys, if that foe is a note.
    fn foe_words(&self, call: &Call) -> Ruled<Vec<(&'static str, String)>> {
        let Some(note) = self.foe_note(call)? else { return Ok(Vec::new()) };
        let about = self.campaign.world(Audience::Gm).about();
        let fields = self.campaign.read(call, Source::Line, Audience::Gm).fields;
        let unreadable = |number: &FoeNumber, word: &str| {
            let (key, word) = (number.arg.key(), clip(word, 20));
            Refusal::input(format!("{} has \"{key}: {word}\", which is not a number.", note.path()))
                .at_key(FOE)
        };
        let read = |number: &FoeNumber| {
            let word = note.properties.get(number.arg.key());
            word.map(|word| number.read(word).ok_or_else(|| unreadable(number, word))).transpose()
        };
        if fields.iter().any(|field| field.is(FOE_NOTE)) {
            let number = |place: usize| read(&about.foe_numbers[place]).map(Option::unwrap_or_default);
            let foe = NotedFoe {
                called: self.foe_name(call).unwrap_or_default().to_owned(),
                note: note.path().to_owned(),
                numbers: (number(0)?, number(1)?),
                abilities: abilities(about, &note),
            };
            return Ok(vec![(FOE_NOTE.key(), document::inline("note", &document::compact(&foe)))]);
        }
        let mut words = Vec::new();
        for number in about.foe_numbers {
            let field = number.given_as.iter().find_map(|key| fields.iter().find(|field| field.key == *key));
            let is_open = |field: &&Field| {
                let is_replaced = fields
                    .iter()
                    .any(|other| other.rival == Some(field.key) && call.get(other.key).is_some());
                let is_loaded = self.loaded(call).is_some_and(|roll| roll.get(field.key).is_some());
                // What a prepared roll need not keep is looked up when it is rolled.
                field.useless.is_none()
                    && !is_replaced
                    && !is_loaded
                    && (field.required || !prepared::prepares(call))
            };
            let Some(field) = field.filter(is_open) else { continue };
            let own = if call.get(field.key).is_none() { read(number)? } else { None };
            let value = own.or((field.required && field.default.is_empty()).then_some(0));
            words.extend(value.map(|value| (field.key, number.write(value))));
        }
        Ok(words)
    }

    /// The call with the present numbers of the note that is its foe, wherever it gives none itself. A form that the
    /// players can see gets none.
    pub fn with_foe(&self, call: &Call, audience: Audience) -> Ruled<Call> {
        let mut call = call.clone();
        for (key, word) in if audience == Audience::Gm { self.foe_words(&call)? } else { Vec::new() } {
            if key == FOE_NOTE.key() || call.get(key).is_none() {
                call.set(key, vec![word]);
            }
        }
        Ok(call)
    }

    /// The words that the GM's secrets or notes would give the field `key`, such as a hidden foe's numbers.
    pub fn noted(&self, call: &Call, key: &str) -> Vec<String> {
        let from_note = self.foe_words(call).unwrap_or_default().into_iter().find(|(own, _)| *own == key);
        let opposed = self.with_foe(call, Audience::Gm).unwrap_or_else(|_| call.clone());
        from_note.map_or_else(|| self.campaign.noted(&opposed, key), |(_, word)| vec![word])
    }

    /// Words a refusal for the players as if the foe had no note, since it could quote the note's numbers.
    pub(super) fn without_foe(&self, call: &Call, refusal: Refusal) -> Refusal {
        if refusal.announces.is_some() {
            return refusal;
        }
        let reading = self.campaign.read(call, Source::Line, Audience::Players);
        let public = self.campaign.dry_run(&reading, Audience::Players).1;
        public.or((refusal.kind == RefusalKind::Dice).then_some(refusal)).unwrap_or_else(Refusal::veiled)
    }

    pub(super) fn suggest_foes(&self, call: &Call, fields: &mut [Field]) {
        let about = self.campaign.world(Audience::Gm).about();
        let Some(foe) = fields.iter_mut().find(|field| field.key == FOE && field.names_one) else { return };
        let Some(index) = self.notes(Audience::Gm) else { return };
        let foes =
            index.notes.iter().filter(|note| is_foe(about, note)).map(|note| index.label(note).to_owned());
        let new: Vec<String> = foes.filter(|name| !foe.ideas.contains(name)).collect();
        foe.ideas.extend(new);
        for (key, word) in self.foe_words(call).unwrap_or_default() {
            fields
                .iter_mut()
                .filter(|field| field.key == key)
                .for_each(|field| field.default = vec![word.clone()]);
        }
    }
}
