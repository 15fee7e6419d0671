//! The steps that the charts are written in, and that a game in progress is a stack of.
//!
//! Saves hold these by name, so a variant may be added but never renamed. Unless it says otherwise, a step
//! is about its frame's knight, "them" is the leader of the party met, and "the errand" is its frame's.

use serde::{Deserialize, Serialize};

use super::cards::{Being, Kind};
use super::errand::Source;
use super::knight::Item;
use super::marks::Mark;
use super::scenario::Rule;
use crate::engine::id::Id;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Frame {
    pub who: Id,
    /// The serial of the errand that it belongs to, or 0.
    pub errand: u32,
    pub step: Step,
}

pub type Steps = Vec<Step>;

/// A throw or an answer that a waiting step has been given. It is kept until the step can finish.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Input {
    Faces(Vec<u8>),
    Answer(String),
}

#[rustfmt::skip]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Step {
    // `script.rs`: words, charts, branches and bookkeeping
    Say(String), Run(String), Roll(String), RollAt(String, i32), Row(String, i32), Dictate(Id, String), Again(String),
    If(Cond, Steps, Steps), When(Cond, Steps), Offer(String, Steps, Steps), Choose(String, Vec<(String, String, Steps)>),
    Each(Steps), Later(Steps), Morrow(Steps), Idle(Count, String), Result(Outcome),
    Gain(i32, i32), Set(Mark, i32), Raise(Mark, i32), Sicken(usize, i32), Bleed(usize, i32),
    // `rules/day.rs` and `rules/birth.rs`
    Setup, Born, Die, Round, RoundEnd, Turn, Dawn, Act, Dusk,
    // `rules/travel.rs`, `rules/arrival.rs` and `rules/sea.rs`
    SetOut, Travel(i32, Option<String>), Stride(String, bool), Tarry, Enter, Explore, Encounter, Place(Site), Expel,
    Wreck, Maroon, DriveBack, FairWind,
    // `rules/castles.rs`
    Knock, Admit, Received, OpenHome, OpenCamelot, Outlaw, Storm, Enfeoff, Exile(Site), Banish, Repeal,
    // `rules/meeting.rs`
    Meet(Sort), Band(Sort, Count), Also(Sort, Count), Foes(Sort, Count), Disperse, Greet(Vec<Being>), Face, Avoidable(Steps), React(i32),
    Befriend, Snub, Cherish, Favoured, Plea(String, Steps), Aided, Perish, Defy(Steps),
    // `rules/company.rs` and `rules/gear.rs`
    Join, Comrade, Enlist, Adopt, Hire, Faithful, Dismiss, Scatter, Retain,  Sane, CureCharge, Farewell,
    Give(Item), Lose(Item), Rob, Equip, Unstash, Gift(Mark, String), Present(Id),
    // `rules/service.rs`
    Court(i32), Seduce, Succumb(i32), LoseLady(i32), Bereaved, LoseLord(i32), Fealty, SummonLord, SummonLady, Seized, Insult,
    Swear, Vow(Mark), Forswear, Appoint(Mark), Betray, Elope, PickCoast,
    // `rules/magic.rs`
    Wizard, Enchant, Transform, Bereave, Madden, Sleep, Poison(i32), Heal, Scourge, Cleanse, Bless, Lift(Mark), Faerie(i32), Bounty(i32), FaerieDay,
    // `rules/prison.rs`
    Imprison, Appeal, Ordeal(Vec<Term>), Release(Kit), Liberate, LockUp,
    // `rules/errands.rs` and `rules/adventures.rs`
    Adventure(Source), Assign(String, Source), Task(String, Steps), Charge(String), Propose(String), Consider, Proclaim(String), Undertake, Resume(String),
    Begin(u32), Bring(Sort),  Onward(String), Recall, Cheapen(i32), Appraise, Tally, Persevere, Succeed, Fail, Close,
    // `rules/audience.rs` and `rules/requests.rs`
    Audience, Dare, Bestow(Request), Petition(Request, Access), Boon, AskArthur, Grant, Knighting,
    // `rules/rivals.rs`, `rules/grail.rs`, `rules/tournaments.rs` and `rules/knaves.rs`
    Follow, Confront(Id, Intent), SeekGrail, LoseGrail, Tourney(i32, i32, i32, Steps), Ladder(Vec<Being>), Laurels(Vec<Id>, i32, i32, Steps),
    Villainy(Mark), Abduct, Immure, Ransom(String), Relent, Seize, Occupy, Retake, Usurp, Usurped, Evict, Backslide, Uncurse, Repent, Redeem, Judge,
    // `combat`
    Fight(Vec<Term>), Engage, Orders(Side), Pass, Event, Mishap(Side, Mishap), Desert, Parley, Reinforce, Aftermath(Outcome),
    Sentence(Being, bool), Slay(Being), Vanquished(Being, Vec<Term>), Fate, Feud, Garrison, GuardLady,
}

#[rustfmt::skip]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cond {
    Not(Box<Cond>), Any(Vec<Cond>), All(Vec<Cond>),
    /// These conditions roll dice. Their text says what the knight is trying to do.
    Luck(String), Finds(String), Virtue(String), Prays, TheyPray,
    /// The most virtuous of the knight and his men-at-arms prays.
    Intercedes,
    /// How the last fight, appeal or attempt ended. `Held` is a win, or a fight broken off.
    Won, Held, Beaten, Avoided,
    Has(Mark), Plays(Rule), At(String), AtSite(String), Spent(String), Tries(i32),
    Serving, HasLord, HasMascot, HasDwarf, HasFaithfulDwarf, NoComrades, Captive, Pirate, Desecrated,
    Met(Kind), MetPlayer, MetArthur, Friendly, Unescorted, ServesThem, AtTheirHome,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    #[default]
    Undecided,
    Won,
    Lost,
    Fled,
    Parted,
    Avoided,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Count {
    N(i32),
    /// A d6, or a d2 or d3 read from one.
    D(i32),
    /// The total of this many d6s, plus a number.
    Sum(usize, i32),
    /// The number of knights in the acting knight's party.
    Party,
}

/// The kind of card or chit to draw.
#[rustfmt::skip]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Sort {
    Knight, Arthurian, Common,
    /// A knight of VL 6 or worse.
    Wicked,
    /// Both are Arthurian knights if they defend Camelot or Arthur. A `Champion` has also never met the acting knight
    /// in a challenge.
    Garrison, Champion,
    King, Arthur, Lady,
    /// A `Gentlewoman` is a lady who is no enchantress. A `Wanton` is a lady of VL 6 or worse.
    Gentlewoman, Wanton,
    Mad, Highwayman, Raider, Hermit, Druid, Dwarf, Animal, Monster, Devil, Brigand, Watchman, Ship,
    Chit(Kind, String, i32),
    /// `Same` is a copy of the leader of the party met. `Owner` is the owner of the castle where the knight is.
    Same, Owner,
}

/// Where to put something.
#[rustfmt::skip]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Site {
    #[default]
    Here,
    Named(String), OneOf(Vec<String>),
    Local, LocalRoyal, LocalCastle(Sort),
    /// These are rolled on the deployment charts. `Elsewhere` is a countryside of another land, and `Abroad` is a
    /// royal castle outside Logres.
    Countryside, Elsewhere, Wilds, NewCastle(Sort), Royal, Abroad, Rebel, Haven, Raided, Shrine, AnyCoast,
    /// Each of these is the nearest place of its kind.
    Border, Asylum, Shelter, OwnCastle,
    Homeland, Lord, Lady, Liege, TheirHome, TheirLord,
    /// The place that the person met wants to be escorted to.
    Destination,
}

#[rustfmt::skip]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Request {
    Service, Quest, Heal, Lift, Unbind, Absolve, Pardon, Dwarf, Men, Join, Favour, Token, Equip, Adventure, Castle, Escort, Shelter,
    Pilgrimage, Appeal, Welcome,
}

/// What stands between a knight and the answer to his request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Access {
    /// The knight must first gain an audience with the castle's owner.
    Castle,
    /// The knight has an audience, but the lady has yet to react to his suit.
    Hostess,
    Present,
}

/// What a prisoner leaves with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kit {
    Own,
    Kept,
    Nothing,
    Afoot,
    Full,
}

/// What one player's knight wants of another's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Intent {
    Challenge,
    ForLady,
    Attack,
    Trick,
    Pray,
    Subdue,
    Lead,
    Leave,
}

/// A condition of one combat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Term {
    Challenge,
    Joust,
    /// The knight began the fight, and so must fight fairly.
    Begun,
    /// The errand's award takes the place of the usual ones.
    Deed,
    /// The combat counts as lost if the knight himself falls, even if his side wins.
    Personal,
    Alone,
    Unarmed,
    Afoot,
    /// The foes are on horseback, whatever their kind.
    Riders,
    Unpaid,
    /// The combat earns no CP.
    Inglorious,
    Escapable,
    /// The foes are the party met, without its leader.
    Escort,
    /// The party met fights on the knight's side.
    Allied,
    /// The foe attacks the knight's horse first.
    Steed,
    MascotFirst,
    DwarfFirst,
    /// The knight does not decide the fate of those whom he beats.
    Sparing,
    /// These three say what a defeat brings: nothing, prison or death.
    Harmless,
    Jail,
    Deadly,
    Boarding,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    Own,
    Foe,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Own, Self::Foe];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mishap {
    ShieldBroken,
    WeaponBroken,
    HorseKilled,
    Unhorsed,
}

impl Step {
    pub fn run(script: &str) -> Self {
        Self::Run(script.to_owned())
    }

    pub fn roll(chart: &str) -> Self {
        Self::Roll(chart.to_owned())
    }

    pub fn on_win(steps: impl Into<Steps>) -> Self {
        Self::When(Cond::Won, steps.into())
    }
}
