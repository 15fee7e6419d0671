//! What a rule works with while it reduces one action: a copy of the state, dice and the log.

use std::ops::{Deref, DerefMut};

use super::arg::{Arg, Faces};
use super::dice::{Dice, Draw};
use super::entry::{Entry, EntryKind, EntryNumbers, Occasion, OccasionKind, Passage, Roll};
use super::highlights::{Highlight, Weight, quoting};
use super::id::Id;
use super::notation::{self, Fault, Notation, Term, Thrown};
use super::refusal::{Refusal, RefusalKind, Ruled};
use super::state::{Facts, State};
use super::text::{count, sentence};

/// Where an action's dice come from when the table gave none.
#[derive(Clone, Debug, Default)]
pub enum DiceSource {
    #[default]
    Generator,
    /// A replay: these dice, or a refusal.
    Recorded(Vec<Draw>),
    /// A replay with the GM's leave to drop spare dice and roll missing ones.
    Refit(Vec<Draw>),
}

/// Everything about an action that is not in its call.
#[derive(Clone, Debug, Default)]
pub struct Context {
    pub revision: u64,
    pub numbers: EntryNumbers,
    /// Seconds of play since the last public action.
    pub played: u32,
    pub dice: DiceSource,
    /// A form is only asking whether the action would be refused.
    pub is_dry_run: bool,
}

/// What an action leaves in the log: at most one entry for each audience.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    pub public: Option<Entry>,
    pub secret: Option<Entry>,
    pub draws: Vec<Draw>,
    pub indelible: bool,
}

pub struct Turn<G: Facts> {
    pub state: State<G>,
    pub(super) outcome: Outcome,
    pub(super) overruled: Vec<String>,
    context: Context,
    force: bool,
    ids_made: u64,
}

impl<G: Facts> Deref for Turn<G> {
    type Target = State<G>;

    fn deref(&self) -> &State<G> {
        &self.state
    }
}

impl<G: Facts> DerefMut for Turn<G> {
    fn deref_mut(&mut self) -> &mut State<G> {
        &mut self.state
    }
}

impl<G: Facts> Turn<G> {
    pub(super) fn new(state: State<G>, context: Context, force: bool) -> Self {
        Self { state, outcome: Outcome::default(), overruled: Vec::new(), context, force, ids_made: 0 }
    }

    /// Refuses if a rule is `broken`, unless the GM has forced the action.
    pub fn forbid(&mut self, broken: bool, reason: impl Into<String>) -> Ruled {
        match (broken, self.force) {
            (false, _) => {}
            (true, true) => self.overruled.push(reason.into()),
            (true, false) => return Err(Refusal::new(RefusalKind::Rule, reason)),
        }
        Ok(())
    }

    /// Whether the result will be thrown away, so that work which cannot end in a refusal may be left out.
    pub fn is_dry_run(&self) -> bool {
        self.context.is_dry_run
    }

    /// Makes this one action indelible, although its command is not always so.
    pub fn make_indelible(&mut self) {
        self.outcome.indelible = true;
    }

    pub fn new_id(&mut self) -> Id {
        self.ids_made += 1;
        Id::new(self.context.revision, self.ids_made)
    }

    /// The number of this action's public entry.
    pub fn entry_number(&self) -> u32 {
        self.context.numbers.public
    }

    /// Tells the table. The first sentence heads the entry, and later ones are its notes.
    pub fn tell(&mut self, text: impl AsRef<str>) {
        self.write(false, EntryKind::Event, sentence(text.as_ref()));
    }

    /// What this action has told the table so far.
    pub fn told(&self) -> Option<&Entry> {
        self.outcome.public.as_ref()
    }

    /// Tells the table some sentences of one player's turn. Where the `passage` begins is filled in here.
    pub fn tell_passage(&mut self, passage: Passage, sentences: &[String]) {
        let from = self.outcome.public.as_ref().map_or(0, |entry| entry.notes.len() + 1);
        sentences.iter().for_each(|text| self.tell(text));
        if let Some(entry) = self.outcome.public.as_mut().filter(|_| !sentences.is_empty()) {
            entry.passages.push(Passage { from, ..passage });
        }
    }

    /// Tells the table, and keeps it for the evening's recap.
    pub fn announce(&mut self, text: impl AsRef<str>) {
        self.remember(Weight::Notable, &text);
        self.tell(text);
    }

    /// Keeps a sentence for the evening's recap, and for those who are away. It must hold only what the table is told.
    pub fn remember(&mut self, weight: Weight, text: impl AsRef<str>) {
        let highlight = Highlight::new(weight, &sentence(text.as_ref()), self.entry_number());
        self.state.table.remember(highlight);
    }

    /// Takes what an earlier entry told out of the recap, since it no longer holds.
    pub fn retract(&mut self, entry: u32) {
        self.state.table.memory.forget(|highlight| highlight.entry == entry);
    }

    /// Tells the `news`, quotes any `text`, marks the occasion and keeps both for the recap. With no text, the news is
    /// what there is to read out, unless the title has said it.
    pub fn proclaim(&mut self, kind: OccasionKind, title: impl Into<String>, news: &str, text: &str) {
        self.tell(news);
        self.quote(text);
        self.remember(Weight::of(kind), quoting(news, text));
        let title = title.into();
        let words = if text.is_empty() && title != news { sentence(news) } else { text.to_owned() };
        self.mark(kind, title, words);
    }

    /// Makes an occasion of what the table has just been told.
    pub fn mark(&mut self, kind: OccasionKind, title: impl Into<String>, text: impl Into<String>) {
        if let Some(entry) = &mut self.outcome.public {
            entry.occasions.push(Occasion { kind, title: title.into(), text: text.into() });
        }
    }

    /// Adds the words that a rule invited, if any were given.
    pub fn quote(&mut self, text: &str) {
        if !text.is_empty() {
            self.write(false, EntryKind::Narration, format!("“{text}”"));
        }
    }

    /// Tells the GM alone.
    pub fn tell_gm(&mut self, text: impl AsRef<str>) {
        self.write(true, EntryKind::Event, sentence(text.as_ref()));
    }

    pub fn write(&mut self, secret: bool, genre: EntryKind, text: String) {
        let (slot, number) = match secret {
            false => (&mut self.outcome.public, self.context.numbers.public),
            true => (&mut self.outcome.secret, self.context.numbers.secret),
        };
        match slot {
            Some(entry) => entry.notes.push(text),
            None => *slot = Some(Entry { number, secret, genre, text, ..Entry::default() }),
        }
    }

    /// Attaches dice to the entry that this action has begun.
    pub fn show(&mut self, roll: Roll) {
        if let Some(entry) = self.outcome.public.as_mut().or(self.outcome.secret.as_mut()) {
            entry.roll = Some(roll);
        }
    }

    /// The same for the dice of a free roll.
    pub fn show_thrown(&mut self, notation: &Notation, thrown: Vec<Thrown>) {
        let outcome = notation.outcome(&thrown);
        self.show(Roll {
            pools: thrown.into_iter().map(|thrown| thrown.pool).collect(),
            outcome,
            ..Roll::default()
        });
    }

    /// One pool: the faces `typed` into the field of `arg`, or else the program's.
    pub fn roll(&mut self, arg: Arg<Faces>, pool: DiceRequest, typed: Option<Vec<u8>>) -> Ruled<Vec<u8>> {
        let key = arg.key();
        let recorded = self.recorded_faces(key);
        let given = typed.map(|faces| faces.into_iter().map(u16::from).collect()).or(recorded);
        let may_roll = match self.context.dice {
            DiceSource::Generator => given.is_none(),
            DiceSource::Recorded(_) => false,
            DiceSource::Refit(_) => true,
        };
        let mut faces = given.unwrap_or_default();
        if may_roll {
            let dice = self.generator(pool.secret);
            faces.resize_with(pool.dice, || dice.roll_wide(pool.sides.into()));
        }
        if faces.len() != pool.dice {
            return Err(wrong_count(key, &pool, faces.len()));
        }
        if let Some(face) = faces.iter().find(|face| !(1..=u16::from(pool.sides)).contains(face)) {
            return Err(
                Refusal::new(RefusalKind::Dice, format!("A d{} has no face {face}.", pool.sides)).at_key(key)
            );
        }
        self.outcome.draws.push(Draw::Faces(key.to_owned(), faces.clone()));
        // No face is above `pool.sides`, so each fits in a byte.
        Ok(faces.into_iter().map(|face| face as u8).collect())
    }

    /// Every pool of a free roll: the faces `typed` into the field of `arg`, or else the program's. Each pool is
    /// recorded as one draw, which includes its rerolls and explosions.
    pub fn roll_notation(
        &mut self,
        arg: Arg<String>,
        notation: &Notation,
        secret: bool,
        typed: Option<&str>,
    ) -> Ruled<Vec<Thrown>> {
        let mut rolled = 0;
        let thrown = match typed {
            Some(faces) => notation::read_faces(notation, faces),
            None => {
                notation.terms.iter().map(|term| self.throw(arg.key(), term, secret, &mut rolled)).collect()
            }
        };
        let thrown = thrown.map_err(|refusal| refusal.at(arg))?;
        let draws = thrown.iter().map(|pool| Draw::Faces(arg.key().to_owned(), pool.drawn.clone()));
        self.outcome.draws.extend(draws);
        Ok(thrown)
    }

    /// One pool of a free roll, from its recorded faces and then from the generator. `rolled` counts the roll's dice.
    fn throw(&mut self, key: &str, term: &Term, secret: bool, rolled: &mut usize) -> Ruled<Thrown> {
        let mut recorded = self.recorded_faces(key).unwrap_or_default().into_iter();
        let (is_exact, before) = (matches!(self.context.dice, DiceSource::Recorded(_)), *rolled);
        let dice = self.generator(secret);
        let thrown = term.throw(rolled, |cause| match recorded.next() {
            Some(face) => Ok(face),
            None if is_exact => Err(Fault::TooFew(term.die, cause)),
            None => Ok(dice.roll_wide(term.die.sides())),
        });
        let thrown = match thrown {
            Ok(_) if is_exact && recorded.len() > 0 => Err(Fault::TooMany(recorded.len())),
            thrown => thrown,
        };
        thrown.map_err(|fault| fault.refusal(&term.handful(), term.least(), *rolled - before))
    }

    fn generator(&mut self, secret: bool) -> &mut Dice {
        if secret { &mut self.state.secrets.dice } else { &mut self.state.dice }
    }

    /// Records that the table counted this pool's successes itself, in place of the field of `arg`.
    pub fn counted(&mut self, arg: Arg<Faces>, pool: DiceRequest) -> Ruled {
        let key = arg.key();
        if let Some(Draw::Counted(_, before)) = self.recorded(key)
            && before != pool.dice
            && matches!(self.context.dice, DiceSource::Recorded(_))
        {
            return Err(wrong_count(key, &pool, before));
        }
        self.outcome.draws.push(Draw::Counted(key.to_owned(), pool.dice));
        Ok(())
    }

    fn recorded_faces(&mut self, key: &str) -> Option<Vec<u16>> {
        match self.recorded(key)? {
            Draw::Faces(_, faces) => Some(faces),
            Draw::Counted(..) => None,
        }
    }

    fn recorded(&mut self, key: &str) -> Option<Draw> {
        let (DiceSource::Recorded(draws) | DiceSource::Refit(draws)) = &mut self.context.dice else {
            return None;
        };
        Some(draws.remove(draws.iter().position(|draw| draw.key() == key)?))
    }
}

/// The dice that a rule asks for.
pub struct DiceRequest<'a> {
    pub roller: &'a str,
    pub dice: usize,
    pub sides: u8,
    pub secret: bool,
}

fn wrong_count(key: &'static str, pool: &DiceRequest, given: usize) -> Refusal {
    let reason = format!("{} rolls {}, not {given}.", pool.roller, count(pool.dice, "die", "dice"));
    Refusal::new(RefusalKind::Dice, reason).at_key(key)
}
