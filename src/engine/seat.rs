//! A player's place at the table, and what a game offers them there.
//!
//! A seat can do nothing but what it is offered, so the offers are both a phone's menu and its permission.

use serde::{Deserialize, Serialize};

use super::arg::Arg;
use super::args::Args;
use super::call::Call;
use super::choice::{Choice, Choosable, Pick};
use super::id::Id;
use super::spec::Spec;
use super::text::same_name;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seat {
    /// It stays the same for as long as the game knows that this is the same player.
    pub id: Id,
    /// The player's name, or else the character's. No two seats share one.
    pub name: String,
    /// The members of the party whose sheets are this player's own, the main one first.
    pub members: Vec<Id>,
}

/// A character who is or was in play, in a game that records who plays each.
pub struct Played<'a> {
    pub id: Id,
    pub name: &'a str,
    /// It is empty if no player is named.
    pub player: &'a str,
    pub is_gone: bool,
}

impl Seat {
    /// A seat for each player with a character in play, and one for each such character who names no player. A
    /// player's seat has the id of their first character, so it outlasts that character.
    pub fn by_player(all: &[Played]) -> Vec<Self> {
        let mut seats: Vec<Self> = Vec::new();
        for one in all.iter().filter(|one| !one.is_gone) {
            let is_named = !one.player.is_empty();
            let first =
                all.iter().find(|other| is_named && same_name(other.player, one.player)).unwrap_or(one);
            if let Some(seat) = seats.iter_mut().find(|seat| seat.id == first.id) {
                seat.members.push(one.id);
                continue;
            }
            let mut name = if is_named { one.player } else { one.name }.to_owned();
            let is_taken = |name: &str| {
                all.iter().any(|other| !other.is_gone && same_name(other.player, name))
                    || seats.iter().any(|seat| same_name(&seat.name, name))
            };
            while !is_named && is_taken(&name) {
                name.push_str(" (character)");
            }
            seats.push(Self { id: first.id, name, members: vec![one.id] });
        }
        seats
    }

    /// An offer for one of its members, who is named in the label if the seat has several.
    pub fn for_member(&self, name: &str, offer: Offer) -> Offer {
        match self.members.len() {
            1 => offer,
            _ => Offer { label: format!("{name}: {}", offer.label), ..offer },
        }
    }
}

/// Somebody who asks what they may do.
pub struct Asker<'a> {
    /// A newcomer has none. The GM has admitted them, and they have yet to make a character.
    pub seat: Option<Id>,
    pub name: &'a str,
    /// The command of the roll that the GM is setting up, with what the table knows of its words.
    pub(super) roll: Option<(&'a str, Args)>,
}

impl Asker<'_> {
    /// The words of the roll that is being set up, if it is one of this command. Any of them may still be missing.
    pub fn roll(&self, spec: Spec) -> Option<&Args> {
        self.roll.as_ref().filter(|(verb, _)| *verb == spec.name).map(|(_, args)| args)
    }
}

/// What becomes of an offer that is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Route {
    /// The book leaves it to the player.
    AtOnce,
    /// It needs the GM's judgment.
    Gm,
    /// Its words go into the roll that is being set up, if the GM agrees.
    AddsToRoll,
    /// Its words complete the roll that is being set up, and make it. It waits for the GM only while the GM still has
    /// the roll's form open.
    MakesRoll,
}

impl Route {
    /// Whether the GM must agree. A roll `is_handed` over once the GM has finished setting it up.
    pub fn needs_gm(self, is_handed: bool) -> bool {
        match self {
            Self::AtOnce => false,
            Self::Gm | Self::AddsToRoll => true,
            Self::MakesRoll => !is_handed,
        }
    }

    pub fn is_for_roll(self) -> bool {
        matches!(self, Self::AddsToRoll | Self::MakesRoll)
    }
}

/// A field that the player fills in.
#[derive(Clone, Debug, Default)]
pub struct Blank {
    pub key: &'static str,
    /// The only ones of the field's choices that are open to this seat.
    pub among: Option<Vec<Pick>>,
    /// Choices that this seat reads under another label than the field's.
    pub relabelled: Vec<Choice<Pick>>,
    /// The only one of the field's numbers or pools that is this seat's.
    pub part: Option<Part>,
    /// The highest number that this seat may give.
    pub most: Option<i32>,
    /// How many faces this seat's pool has. It is checked even where the rest of the roll is unfinished or secret.
    pub faces: Option<i32>,
    /// It stands in for help that was written for the GM.
    pub help: Option<&'static str>,
    /// The GM may leave it empty, but a player may not.
    pub is_needed: bool,
    /// It is in sight, though the GM's form folds it away.
    pub is_unfolded: bool,
    /// It stands in for the field's label.
    pub label: Option<&'static str>,
    /// What stands over each box of a pair of numbers.
    pub headings: &'static [&'static str],
    /// The preview says what to write here, so it comes first.
    pub follows_preview: bool,
}

/// One place in a field that holds a number or a pool for each of several who roll together.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    pub place: usize,
    pub of: usize,
}

impl Part {
    /// The word that holds `own` in this place. Its other places are empty, so the roll keeps what it has there.
    pub fn word(self, own: &str, separator: &str) -> String {
        (0..self.of)
            .map(|place| if place == self.place { own } else { "" })
            .collect::<Vec<_>>()
            .join(separator)
    }
}

#[derive(Clone, Debug)]
pub struct Offer {
    /// A few words for its button, such as "Spend a point".
    pub label: String,
    /// What the player should know before filling it in. A command's own help is written for the GM.
    pub help: String,
    /// What its button says, where the label is too long for that.
    pub deed: Option<&'static str>,
    /// Says what it costs as it is filled in, to the player and to the GM.
    pub cost: Option<fn(&Args) -> String>,
    /// Its words are pinned, except that a word for a blank is only where that blank starts. An offer for the roll that
    /// is being set up holds only the words that it adds.
    pub call: Call,
    pub blanks: Vec<Blank>,
    pub route: Route,
    /// Play is waiting for it, so its form stands open under the sheet.
    pub is_asked: bool,
    /// The public entry that it would tell of. It is asked only until somebody narrates, or play moves on.
    pub tells_of: Option<u32>,
    /// The commands which end its question, whoever gives them. An answer that comes after one of those does nothing.
    pub lapses_with: Vec<&'static str>,
    /// Public words that tell its question from the next one like it. An answer to other words does nothing.
    pub question: String,
    /// What tells it from another offer with the same call and blanks, such as the trait that it names.
    pub about: String,
    /// Places on the stage's map that can be tapped, by index, each with the word that it gives the first blank.
    pub spots: Vec<(usize, String)>,
    /// The word of the piece on that map which chooses this offer when it is tapped.
    pub piece: String,
}

impl Offer {
    pub fn new(label: impl Into<String>, call: Call) -> Self {
        Self {
            label: label.into(),
            help: String::new(),
            deed: None,
            cost: None,
            tells_of: None,
            call,
            blanks: Vec::new(),
            route: Route::AtOnce,
            is_asked: false,
            lapses_with: Vec::new(),
            question: String::new(),
            about: String::new(),
            spots: Vec::new(),
            piece: String::new(),
        }
    }

    /// Lets the player fill in this field.
    pub fn open<T>(mut self, arg: Arg<T>) -> Self {
        self.blanks.push(Blank { key: arg.key(), ..Blank::default() });
        self
    }

    /// Lets the player choose for this field, but only `among` these.
    pub fn open_among<T, C: Choosable>(mut self, arg: Arg<T>, among: impl IntoIterator<Item = C>) -> Self {
        let among = among.into_iter().map(|choice| choice.pick()).collect();
        self.blanks.push(Blank { key: arg.key(), among: Some(among), ..Blank::default() });
        self
    }

    /// Gives the blank that was opened last its own help.
    pub fn explained(mut self, help: &'static str) -> Self {
        self.blanks.last_mut().into_iter().for_each(|blank| blank.help = Some(help));
        self
    }

    /// Gives the choices of the blank that was opened last these labels.
    pub fn relabelled<C: Choosable>(mut self, choices: impl IntoIterator<Item = Choice<C>>) -> Self {
        if let Some(blank) = self.blanks.last_mut() {
            blank.relabelled = choices.into_iter().map(Choice::mixed).collect();
        }
        self
    }

    /// This and the methods down to `shaped` shape the blank that was opened last.
    pub fn part(self, part: Part) -> Self {
        self.shaped(|blank| blank.part = Some(part))
    }

    pub fn at_most(self, most: i32) -> Self {
        self.shaped(|blank| blank.most = Some(most))
    }

    pub fn faces(self, faces: i32) -> Self {
        self.shaped(|blank| blank.faces = Some(faces))
    }

    pub fn needed(self) -> Self {
        self.shaped(|blank| blank.is_needed = true)
    }

    pub fn unfolded(self) -> Self {
        self.shaped(|blank| blank.is_unfolded = true)
    }

    pub fn titled(self, label: &'static str) -> Self {
        self.shaped(|blank| blank.label = Some(label))
    }

    pub fn headed(self, headings: &'static [&'static str]) -> Self {
        self.shaped(|blank| blank.headings = headings)
    }

    pub fn after_preview(self) -> Self {
        self.shaped(|blank| blank.follows_preview = true)
    }

    fn shaped(mut self, shape: impl FnOnce(&mut Blank)) -> Self {
        shape(self.blanks.last_mut().expect("a blank is opened before it is shaped"));
        self
    }

    pub fn about(self, about: impl ToString) -> Self {
        Self { about: about.to_string(), ..self }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: help.into(), ..self }
    }

    pub fn deed(self, deed: &'static str) -> Self {
        Self { deed: Some(deed), ..self }
    }

    pub fn cost(self, cost: fn(&Args) -> String) -> Self {
        Self { cost: Some(cost), ..self }
    }

    pub fn asked_to_tell_of(self, entry: u32) -> Self {
        Self { tells_of: Some(entry), ..self.asked() }
    }

    pub fn piece(self, piece: &str) -> Self {
        Self { piece: piece.to_owned(), ..self }
    }

    pub fn route(self, route: Route) -> Self {
        Self { route, ..self }
    }

    pub fn asked(self) -> Self {
        Self { is_asked: true, ..self }
    }

    pub fn lapses_with(self, commands: &[Spec]) -> Self {
        Self { lapses_with: commands.iter().map(|spec| spec.name).collect(), ..self }
    }

    pub fn question(self, question: impl ToString) -> Self {
        Self { question: question.to_string(), ..self }
    }

    pub fn spots(self, spots: Vec<(usize, String)>) -> Self {
        Self { spots, ..self }
    }
}
