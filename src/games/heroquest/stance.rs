//! How one side comes to its target number, and what stands in the way of its acting.

use super::character::Character;
use super::dice::{Side, share};
use super::hero::{Ability, Harm, UNLISTED};
use super::influence::{self, Effect, Influence};
use super::modifiers::{Keys, Manner, Occasion};
use super::{HeroQuest, Turn, genre, tiers};
use crate::engine::args::Args;
use crate::engine::refusal::Ruled;
use crate::engine::text::listed;
use crate::engine::view::{Row, Tone};

/// The name of a side that is nobody in particular, in a simple contest and in a long one.
pub const RESISTANCE: &str = "Resistance";
pub const THE_RESISTANCE: &str = "The resistance";

/// A name as it stands inside a sentence.
pub fn spoken(name: &str) -> &str {
    if [RESISTANCE, THE_RESISTANCE].contains(&name) { "the resistance" } else { name }
}

/// One side of a roll, with the working that led to its target number.
#[derive(Clone, Default)]
pub struct Stance {
    pub side: Side,
    /// Who the log says rolls. It is `None` where the Narrator does.
    pub roller: Option<String>,
    /// The ability that the working starts from, such as "Hurl Object".
    ability: String,
    terms: Vec<(i32, String)>,
    /// What is on the sheet but was not counted.
    unused: Vec<String>,
    /// The states that keep this side from acting, each with its refusal.
    bars: Vec<(Harm, String)>,
    objections: Vec<String>,
    /// The veil is down and its rating is the Narrator's secret, so its numbers mean nothing.
    pub unknown: bool,
}

impl Stance {
    /// A side with no sheet, and with this rating if it is known.
    pub fn bare(name: &str, rating: Option<i32>) -> Self {
        Self { side: Side::bare(name, 0), ..Self::default() }.rated(rating)
    }

    pub fn resistance(rating: Option<i32>) -> Self {
        Self::bare(RESISTANCE, rating)
    }

    /// The same stance from the rating that the Narrator has set, if it is known.
    pub fn rated(mut self, rating: Option<i32>) -> Self {
        self.unknown = rating.is_none();
        let rating = rating.unwrap_or(UNLISTED);
        self.side.target += rating - self.side.rating;
        self.side.rating = rating;
        self
    }

    pub fn add(mut self, amount: i32, why: impl ToString) -> Self {
        self.side.target += amount;
        self.terms.extend((amount != 0).then(|| (amount, why.to_string())));
        self
    }

    pub fn object(mut self, broken: bool, reason: impl ToString) -> Self {
        self.objections.extend(broken.then(|| reason.to_string()));
        self
    }

    /// Lets it act in spite of this state.
    pub fn despite(mut self, harm: Harm) -> Self {
        self.bars.retain(|(own, _)| *own != harm);
        self
    }

    pub fn is_able(&self) -> bool {
        self.bars.is_empty() && self.objections.is_empty()
    }

    /// Refuses whatever the rules say against this side's acting.
    pub fn require_able(&self, turn: &mut Turn) -> Ruled {
        let worst = self.bars.iter().max_by_key(|(harm, _)| *harm).map(|(_, reason)| reason);
        let mut reasons = worst.into_iter().chain(&self.objections);
        reasons.try_for_each(|reason| turn.forbid(true, reason))
    }

    /// Adds the modifiers that need no sheet.
    pub fn modified(mut self, args: &Args, keys: &Keys) -> Self {
        let (specific, stretch) = (args.get(keys.specific).unwrap_or(0), args.flag(keys.stretch));
        self.side.manner = Manner { ability: self.side.ability, specific, stretch, ..Manner::default() };
        if stretch {
            self.side.cap = Some(self.side.cap.unwrap_or(4).min(2));
        }
        self.add(args.get(keys.modifier).unwrap_or(0), "situation")
            .add(specific, "specificity")
            .add(if stretch { -6 } else { 0 }, "stretch")
    }

    pub fn of(game: &HeroQuest, who: &Character, args: &Args, keys: &Keys, occasion: Occasion) -> Self {
        let ability = keys.chosen(args).and_then(|id| who.sheet.ability(id));
        let with = args.get(keys.with).and_then(|id| who.sheet.ability(id));
        let mut stance =
            Self::using(game, &occasion.actor(who, keys.chosen(args)), ability, with).modified(args, keys);
        stance.side.manner.steady = args.flag(keys.steady);
        stance = stance.boosted(game, who, args, keys, occasion);
        let applied = args.list(keys.applies);
        for one in influence::all(game, who, &keys.used(args), occasion) {
            match applied.contains(&one.id) {
                true => stance = stance.under(who, one),
                false => stance.unused.push(one.label()),
            }
        }
        stance
    }

    fn using(game: &HeroQuest, actor: &Character, ability: Option<&Ability>, with: Option<&Ability>) -> Self {
        let sheet = &*actor.sheet;
        let first = ability.map_or(UNLISTED, |ability| ability.rating);
        let mut stance =
            Self::bare(actor.name(), Some(with.map_or(first, |with| share(first + with.rating, 1, 2))));
        let called = |ability: &Ability| if actor.is_part() { ability.name.clone() } else { ability.title() };
        stance.ability = match (ability, with) {
            (_, Some(with)) => format!(
                "{} and {} together at",
                ability.map_or("no ability".to_owned(), called),
                called(with)
            ),
            (Some(ability), None) if ability.id != sheet.id => called(ability),
            (None, None) if !sheet.is_supporting() => "an untrained".to_owned(),
            _ => String::new(),
        };
        stance.roller = (!sheet.is_supporting())
            .then(|| if actor.is_singular() { actor.name() } else { &sheet.name }.to_owned());
        let side = &mut stance.side;
        side.hero = Some(sheet.id).filter(|_| !sheet.is_supporting());
        side.character = Some(actor.id()).filter(|id| !actor.is_hero() && *id != Default::default());
        side.ability = ability.map(|ability| ability.id);
        side.cap = match ability {
            Some(item) if item.backfires => Some(-4),
            _ => ability
                .and_then(|ability| genre::framework(game, &ability.name)?.degree_cap)
                .map(|cap| cap as i32 + 1),
        };
        stance
    }

    /// An incremental augment is a tenth of the target number that its ability would have by itself.
    fn boosted(
        mut self,
        game: &HeroQuest,
        who: &Character,
        args: &Args,
        keys: &Keys,
        occasion: Occasion,
    ) -> Self {
        let (ids, mut bonus) = (args.list(keys.boost), 0);
        for ability in ids.iter().filter_map(|id| who.sheet.ability(*id)) {
            let owner = occasion.actor(who, Some(ability.id));
            let owner = if ability.is_follower() { who.sheet.owner(ability.id) } else { owner };
            let alone = keys.usual(game, Some(&owner), Some(ability.id), Occasion::Preliminary);
            let alone = Self::of(game, &owner, &alone, keys, Occasion::Preliminary);
            bonus += (alone.side.target.max(0) + 5) / 10;
            self.bars.extend(alone.bars.into_iter().filter(|_| ability.is_follower()));
            self = self.object(
                ability.is_found(),
                format!("{} must be bought as an ability before it can augment.", ability.name),
            );
        }
        self.side.manner.boost.clone_from(&ids);
        self.object(!ids.is_empty() && !game.options.incremental, "This series uses dramatic augments.")
            .add(bonus, "augments")
    }

    fn under(mut self, who: &Character, one: Influence) -> Self {
        match one.effect {
            Effect::State(harm, bearer) => self.suffer(&who.sheet.owner(bearer), harm),
            Effect::Failure => {
                self.objections.push(format!("{} cannot succeed against {}.", who.name(), one.name))
            }
            Effect::Barred(reason) => self.objections.push(reason.to_owned()),
            Effect::None => {}
        }
        self.side.boons.push(one.id);
        self.side.manner.added.extend((!one.related).then_some(one.id));
        self.add(one.amount, one.name)
    }

    fn suffer(&mut self, bearer: &Character, harm: Harm) {
        let (name, word) = (bearer.name(), harm.word());
        self.side.injured |=
            harm == Harm::Injured && !(self.side.manner.steady && bearer.roused() >= Some(3));
        let reason = match harm {
            Harm::Dazed => format!("Being dazed, {name} can only defend against a foe who acts first."),
            Harm::Injured if bearer.roused().is_none() => {
                format!("Being injured, {name} must first win a contest of wherewithal.")
            }
            Harm::Unconscious | Harm::Dying | Harm::Dead => {
                match bearer.states().any(|state| state.harm == harm && bearer.is_covered_by(&state.on)) {
                    true => format!("While {word}, {name} cannot act."),
                    false => format!("As regards that ability {name} counts as {word}, and cannot use it."),
                }
            }
            Harm::Hurt | Harm::Impaired | Harm::Injured => return,
        };
        self.bars.push((harm, reason));
    }

    /// The rating that the working starts from, such as "Hurl Object 7W".
    fn basis(&self) -> String {
        format!("{} {}", self.ability, tiers::write(self.side.rating)).trim_start().to_owned()
    }

    /// What the log says that this side rolls. A concealed rating goes unsaid.
    pub fn rolled(&self) -> Option<String> {
        (!self.side.concealed).then(|| self.basis())
    }

    /// How the log names this side as the opposition, such as "Bruno (Hurl Object 7W)".
    pub fn billing(&self) -> String {
        match (spoken(&self.side.name), self.rolled()) {
            (_, Some(rating)) if self.side.name == RESISTANCE => format!("a resistance of {rating}"),
            (name, Some(basis)) => format!("{name} ({basis})"),
            (name, None) => name.to_owned(),
        }
    }

    pub fn rows(&self) -> Vec<Row> {
        let mut words = if self.unknown { "at a secret rating".to_owned() } else { self.basis() };
        for (amount, why) in &self.terms {
            words += &format!(" {} {} {why}", if *amount < 0 { "−" } else { "+" }, amount.abs());
        }
        if !self.terms.is_empty() && !self.unknown {
            words += &format!(" = {}", tiers::write(self.side.target));
        }
        let notes = [
            (self.side.injured, "; injured, a bump down"),
            (self.side.cap > Some(0), "; victory capped"),
            (self.side.cap.is_some_and(|cap| cap < 0), "; it will backfire"),
            (self.side.target <= 0 && !self.unknown, "; a complete defeat"),
        ];
        words.extend(notes.iter().filter(|note| note.0).map(|note| note.1));
        let unused = (!self.unused.is_empty())
            .then(|| Tone::Dim.row(format!("Not counted: {}", listed(&self.unused, "and"))));
        [Tone::Plain.item(&self.side.name, words)].into_iter().chain(unused).collect()
    }
}
