//! Knightly Methods of Combat, and Chivalry: what each of the two in a duel rolls.

use crate::games::camelot::rules::prelude::*;
use crate::games::camelot::state::combat::Fighter;
use crate::games::camelot::state::knight::Gear;
use crate::games::camelot::state::step::Side;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Method {
    #[default]
    Unarmed,
    Foot,
    Horse,
    Lance,
}

#[derive(Clone, Debug, Default)]
pub struct Arms {
    pub being: Being,
    pub wl: i32,
    /// The wounds that the fighter can still take.
    pub left: i32,
    /// The method of combat. Only those who fight as knights have one.
    pub method: Option<Method>,
    pub dice: usize,
    pub plus: i32,
    /// What makes up `plus`.
    pub modifiers: Vec<Modifier>,
    pub halved: bool,
    /// Wounds that a magic shield takes from each pass.
    pub absorbs: i32,
    /// The fighter has the better method or the only shield, and is using that advantage.
    pub advantaged: bool,
}

impl Arms {
    pub fn total(&self, roll: i32) -> i32 {
        (roll + self.plus).max(0) / (1 + i32::from(self.halved))
    }

    /// A roll with its working, such as "Alfred rolled 7+1 for horseback = 8".
    pub fn show(&self, roll: i32) -> String {
        let halved =
            if self.halved { format!(", halved for hunger = {}", self.total(roll)) } else { String::new() };
        format!("{} rolled {}{halved}", self.being.name, working(roll, &self.modifiers))
    }

    /// The method and the dice in words, such as "lance, 3d6+2".
    pub fn describe(&self) -> String {
        let method = self
            .method
            .map_or("", |method| ["unarmed, ", "sword on foot, ", "sword, ", "lance, "][method as usize]);
        let plus = if self.plus == 0 { String::new() } else { crate::engine::text::signed(self.plus) };
        format!("{method}{}d6{plus}{}", self.dice, if self.halved { ", halved" } else { "" })
    }
}

impl Camelot {
    fn player_in(&self, fighter: &Fighter) -> Option<&Knight> {
        fighter.being.player.map(|id| self.knight(id))
    }

    /// The gear that a fighter can use. In a tournament the host lends whatever is lacking.
    pub fn gear_of(&self, fighter: &Fighter) -> Gear {
        match self.combat.as_ref().is_some_and(|combat| combat.has(Term::Joust)) {
            true => full_gear(),
            false => self.player_in(fighter).map_or(&fighter.gear, |knight| &knight.gear).clone(),
        }
    }

    /// The best method of combat that the fighter could use.
    fn method(&self, fighter: &Fighter, disarmed: bool) -> Option<Method> {
        let (knight, gear) = (self.player_in(fighter), self.gear_of(fighter));
        if !fighter.being.is_knightly() || knight.is_some_and(|knight| knight.has(Mark::Beast)) {
            return None;
        }
        Some(match (fighter.mounted, gear.contains(&Item::Lance), gear.contains(&Item::Sword)) {
            _ if disarmed || knight.is_some_and(|knight| knight.has(Mark::NoWeapons)) => Method::Unarmed,
            (true, true, true) if fighter.prefers_sword => Method::Horse,
            (true, true, _) => Method::Lance,
            (true, _, true) => Method::Horse,
            (_, _, true) => Method::Foot,
            _ => Method::Unarmed,
        })
    }

    fn is_exposed(&self, fighter: &Fighter) -> bool {
        let bears_one =
            matches!(fighter.being.kind, Kind::Knight | Kind::King | Kind::Mad | Kind::Highwayman);
        bears_one
            && !self.gear_of(fighter).contains(&Item::Shield)
            && !self.player_in(fighter).is_some_and(|knight| knight.has(Mark::Beast))
    }

    /// What a side's first fighter rolls. If `fair` is given, it takes the place of his own choice to fight fairly or
    /// not.
    pub fn arms(&self, side: Side, fair: Option<bool>) -> Option<Arms> {
        let combat = self.combat.as_ref()?;
        let (own, foe) = (combat.front(side)?, combat.front(side.other())?);
        let disarmed = |side: Side| side == Side::Own && combat.has(Term::Unarmed);
        let (best, theirs) = (self.method(own, disarmed(side)), self.method(foe, disarmed(side.other())));
        let peers = best.is_some() && theirs.is_some();
        let fair = peers && fair.unwrap_or(combat.duel.stances[side as usize].fair);
        let method = if fair { best.min(theirs) } else { best };
        let only_shield = self.is_exposed(foe) && !self.is_exposed(own);
        let (knight, gear, kind) = (self.player_in(own), self.gear_of(own), own.being.kind);
        let (mut dice, riding) = match (method, kind) {
            (Some(method), _) => [(1, 0), (2, 0), (2, 1), (3, 0)][method as usize],
            (_, Kind::Monster | Kind::Devil) => (3, 0),
            (_, Kind::Hermit | Kind::Druid | Kind::Lady | Kind::Enchantress) => (1, 0),
            _ => (2, i32::from(own.mounted && knight.is_none())),
        };
        let cp = knight.map_or(own.being.cp, |knight| knight.cp);
        let stamina = self.plays(Rule::Stamina) && (method.is_some() || kind == Kind::Crew);
        let mut modifiers = vec![
            (riding, "horseback"),
            (2 * i32::from(self.is_exposed(foe) && !(fair && only_shield)), "a foe with no shield"),
            (if stamina { cp / 60 } else { 0 }, "stamina"),
        ];
        let mut arms = Arms {
            being: own.being.clone(),
            wl: own.being.wl(),
            left: own.being.wl() - own.wounds,
            method,
            ..Arms::default()
        };
        if let Some(knight) = knight {
            let sword = matches!(method, Some(Method::Foot | Method::Horse));
            modifiers.extend([
                (if sword { knight.mark(Mark::MagicSword) } else { 0 }, "the magic sword"),
                ((knight.has(Mark::Charger) && method > Some(Method::Foot)).into(), "the charger"),
                (self.bears_grail(knight.id).into(), "the Grail"),
                ((knight.has(Mark::Token) && combat.has(Term::Joust)).into(), "the token"),
            ]);
            if foe.being.kind == Kind::Devil {
                modifiers.push((-knight.vl(), "VL"));
                dice += usize::from(knight.charges().any(|being| being.kind == Kind::Hermit));
            }
            (arms.wl, arms.left) = (knight.wl(), knight.wl() - knight.wounds);
            arms.halved = knight.has(Mark::Fasting) || knight.has(Mark::NoFood);
            arms.absorbs = if gear.contains(&Item::Shield) { knight.mark(Mark::MagicShield) } else { 0 };
        }
        Some(Arms {
            dice,
            plus: total(0, &modifiers),
            modifiers,
            advantaged: peers && !fair && (best > theirs || only_shield),
            ..arms
        })
    }

    pub fn both_arms(&self) -> Option<[Arms; 2]> {
        Some([self.arms(Side::Own, None)?, self.arms(Side::Foe, None)?])
    }

    /// Whether the duel is decided by wounds in three passes.
    pub fn is_short(&self) -> bool {
        self.combat.as_ref().is_some_and(|combat| {
            combat.has(Term::Challenge) || (combat.has(Term::Joust) && self.plays(Rule::ShortJousts))
        })
    }
}
