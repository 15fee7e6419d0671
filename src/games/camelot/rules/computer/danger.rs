//! The chance of winning a fight that has not begun, and what losing it would cost.

use super::*;
use crate::games::camelot::rules::combat::arms::Arms;
use crate::games::camelot::rules::combat::odds;
use crate::games::camelot::state::charts::BOOK;

/// The last blow on a fighter is partly wasted, so each further fighter in a line is worth this many more wounds.
const WASTE: i32 = 2;

/// A line of foes, taken as one fighter with all their wound levels.
#[derive(Clone, Copy, Default)]
pub struct Threat {
    pub foes: i32,
    pub wl: i32,
    /// Whether any of them rolls three dice, as a monster or a mounted knight does.
    pub heavy: bool,
    /// Whether a knight whom they beat is slain.
    pub deadly: bool,
}

impl Threat {
    /// So many foes whose cards or chits are face down, at about the average of their deck. Monsters are put higher,
    /// since the worst are far worse than the average.
    pub fn unseen(sort: &Sort, foes: i32) -> Self {
        let (wl, heavy, deadly) = match sort {
            Sort::Chit(kind, _, wl) => (*wl, *kind == Kind::Monster, *kind == Kind::Monster),
            Sort::Monster | Sort::Devil => (16, true, true),
            Sort::Mad => (10, false, true),
            Sort::Animal => (4, false, true),
            Sort::Brigand | Sort::Raider | Sort::Highwayman => (4, false, false),
            Sort::Arthurian | Sort::King | Sort::Owner => (15, true, false),
            Sort::Common | Sort::Wicked => (7, true, false),
            Sort::Knight | Sort::Garrison | Sort::Champion => (10, true, false),
            _ => (1, false, false),
        };
        Self { foes, wl: wl * foes, heavy, deadly }
    }

    /// A line of knights whose numbers are known.
    pub fn knights(levels: impl Iterator<Item = i32>) -> Self {
        levels.map(|wl| Self { foes: 1, wl, heavy: true, deadly: false }).fold(Self::default(), Self::and)
    }

    /// The foes that these steps call up.
    pub fn of(steps: &[Step]) -> Self {
        let one = |step: &Step| match step {
            Foes(sort, Count::N(foes)) => Self::unseen(sort, *foes),
            Foes(sort, _) => Self::unseen(sort, 3),
            Meet(sort @ (Sort::Monster | Sort::Mad)) => Self::unseen(sort, 1),
            Step::Run(script) => BOOK.scripts.get(script).map(|steps| Self::of(steps)).unwrap_or_default(),
            _ => Self::default(),
        };
        steps.iter().map(one).fold(Self::default(), Self::and)
    }

    fn and(self, other: Self) -> Self {
        Self {
            foes: self.foes + other.foes,
            wl: self.wl + other.wl,
            heavy: self.heavy || other.heavy,
            deadly: self.deadly || other.deadly,
        }
    }
}

/// The wound levels of a knight and of each knight who fights for him.
pub fn line(knight: &Knight) -> impl Iterator<Item = i32> {
    [knight.wl() - knight.wounds].into_iter().chain(knight.comrades.iter().chain(&knight.men).map(Being::wl))
}

impl Mind<'_> {
    /// The chance that the knight and his followers beat `threat`.
    pub fn odds(self, threat: Threat) -> f64 {
        if threat.foes == 0 {
            return 1.0;
        }
        let (me, own) = (self.me, Threat::knights(line(self.me)));
        let has = |item: Item| me.gear.contains(&item) && !me.has(Mark::NoWeapons);
        let mounted = (has(Item::Horse) && has(Item::Lance)) || own.foes > 1;
        let dice = 1 + usize::from(mounted || has(Item::Sword)) + usize::from(mounted);
        let left = |side: Threat| side.wl + WASTE * (side.foes - 1);
        // A lance seldom lasts through a long fight against beasts or brigands, which takes about 1 from each roll.
        let worn = own.foes == 1 && mounted && (threat.deadly || threat.foes > 2);
        let ours = Arms { left: left(own), dice, plus: -i32::from(worn), ..Arms::default() };
        let theirs = Arms { left: left(threat), dice: 2 + usize::from(threat.heavy), ..Arms::default() };
        odds::duel(&ours, &theirs)
    }

    /// What death would take from the knight, in points: all that he has gained, his standing with Arthur, and the
    /// ride back from a new homeland.
    pub fn stake(self) -> f64 {
        let start = self.game.scenario.as_ref().map_or(0, |scenario| scenario.cp + scenario.vp);
        f64::from((self.me.cp + self.me.vp - start).max(0) + 8 * self.me.mark(Mark::Merit) + 20)
    }

    /// What a defeat by `threat` is likely to cost, in points. A knight who wins may be cruel, but seldom kills.
    pub fn loss(self, threat: Threat) -> f64 {
        if threat.deadly { self.stake() } else { 4.0 + self.stake() / 15.0 }
    }
}
