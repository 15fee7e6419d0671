//! One duel: a player's orders, and the passes.

use super::arms::{Arms, Method};
use super::odds;
use crate::games::camelot::rules::prelude::*;
use crate::games::camelot::state::step::{Mishap, Side};

#[derive(Clone, Copy, Default)]
enum Order {
    #[default]
    Straight,
    OnePass,
    Press,
    TakeUpArms,
    ChangeWeapon,
    Send(usize),
    Pick,
    Flee,
    Yield,
}

impl Camelot {
    /// The chance that a side wins the duel. If `fair` is given, it takes the place of that side's own choice to
    /// fight fairly or not.
    pub fn prospects(&self, side: Side, fair: Option<bool>) -> Option<f64> {
        let (own, foe, duel) =
            (self.arms(side, fair)?, self.arms(side.other(), None)?, &self.combat.as_ref()?.duel);
        let lead = duel.stances[side as usize].dealt - duel.stances[side.other() as usize].dealt;
        Some(if self.is_short() {
            odds::challenge(&own, &foe, lead, 3 - duel.passes)
        } else {
            odds::duel(&own, &foe)
        })
    }
}

impl Run<'_> {
    /// A luck test in combat. With Limited Luck, a knight must wait some passes between two tests, and the fewer CP
    /// he has the longer he waits.
    pub(super) fn battle_luck(&mut self, id: Id, what: &str) -> Flow<bool> {
        let knight = self.knight(id);
        if knight.has(Mark::LuckSpent) {
            self.say(format!("{} has no luck left {what}", knight.name));
            return Ok(false);
        }
        let wait = if self.plays(Rule::LimitedLuck) { 3 - (knight.cp - 1) / 100 } else { 0 };
        self.knight_mut(id).set(Mark::LuckSpent, wait);
        self.being(id, |run| run.luck(what, 0))
    }

    /// Knightly Methods of Combat: the option to change between lance and sword. A lance is plainly better unless the
    /// sword is magic or the lance cursed, so only then is it offered.
    fn other_weapon(&self, side: Side, me: &Knight) -> Option<Opt> {
        if !(me.has(Mark::MagicSword) || me.has(Mark::BrittleLance)) || self.combat.as_ref()?.has(Term::Joust)
        {
            return None;
        }
        let mut changed = Camelot::clone(self);
        changed.combat.as_mut()?.sides[side as usize].first_mut()?.prefers_sword ^= true;
        let opt = match (self.arms(side, None)?.method?, changed.arms(side, None)?.method?) {
            (Method::Lance, Method::Horse) => Opt::new("sword", "Draw his sword"),
            (Method::Horse, Method::Lance) => Opt::new("lance", "Take up his lance"),
            _ => return None,
        };
        Some(Opt { chance: changed.prospects(side, None), ..opt })
    }

    fn orders_open(&self, side: Side, me: &Knight, foe: &Being) -> Vec<(Opt, Order)> {
        let combat = self.combat.clone().unwrap_or_default();
        let (sport, fresh) =
            (combat.has(Term::Challenge) || combat.has(Term::Joust), side == Side::Own && !combat.duel.begun);
        let odds = |opt: Opt, fair: Option<bool>| Opt { chance: self.prospects(side, fair), ..opt };
        let mut ways = vec![
            (odds(Opt::new("fight", "Fight on"), None), Order::Straight),
            (Opt::new("pass", "One pass"), Order::OnePass),
        ];
        let bound = side == Side::Own && combat.has(Term::Begun) && !me.has(Mark::Knave);
        if combat.duel.stances[side as usize].fair
            && !bound
            && self.arms(side, Some(false)).is_some_and(|arms| arms.advantaged)
        {
            let label =
                if me.has(Mark::Knave) { "Press his advantage" } else { "Press his advantage, for no award" };
            ways.push((
                odds(Opt::new("press", label).breaks(Mark::FightFair, true), Some(false)),
                Order::Press,
            ));
        }
        ways.extend(self.other_weapon(side, me).map(|opt| (opt, Order::ChangeWeapon)));
        if me.has(Mark::NoWeapons) && me.gear.contains(&Item::Sword) {
            ways.push((Opt::new("arm", "Take up arms").breaks(Mark::NoWeapons, true), Order::TakeUpArms));
        }
        for kind in [Kind::Animal, Kind::Brigand, Kind::Crew]
            .into_iter()
            .filter(|kind| fresh && !(*kind == Kind::Animal && combat.urged))
        {
            let found = combat.reserve.iter().enumerate().find(|(_, fighter)| fighter.being.kind == kind);
            ways.extend(found.map(|(place, fighter)| {
                (Opt::new("send", format!("Send in {}", fighter.being.billing())), Order::Send(place))
            }));
        }
        // A pirate's crew fights first, unless he prefers otherwise.
        let crew = |order: &Order| matches!(order, Order::Send(place) if combat.reserve[*place].being.kind == Kind::Crew);
        ways.sort_by_key(|(_, order)| !crew(order));
        if fresh
            && !sport
            && !combat.picked
            && combat.sides[1].iter().any(|other| other.being != *foe)
            && foe.player.is_none()
        {
            ways.push((Opt::new("pick", "Pick another opponent").chance(luck_chance(me, 0)), Order::Pick));
        }
        if combat.duel.shaken && !foe.is_knightly() && side == Side::Own {
            ways.push((
                Opt::new("flee", "Flee, and be deserted")
                    .chance(luck_chance(me, 0))
                    .breaks(Mark::NeverAvoid, true)
                    .attempt(),
                Order::Flee,
            ));
        }
        if foe.is_knightly()
            || matches!(
                foe.kind,
                Kind::Brigand | Kind::Watchman | Kind::Highwayman | Kind::Raider | Kind::Crew
            )
        {
            ways.push((Opt::new("yield", "Yield").breaks(Mark::NeverYield, true), Order::Yield));
        }
        ways
    }

    /// Asks a player what his knight does, unless he has said to fight on. At a disadvantage he first appeals
    /// to his foe's chivalry, since that costs nothing.
    pub fn orders(&mut self, side: Side) -> Flow {
        let (Some(own), Some(foe)) = (self.arms(side, None), self.arms(side.other(), None)) else {
            self.then(self.combat.is_some().then_some(Engage));
            return Ok(());
        };
        let next = if side == Side::Own && foe.being.player.is_some() { Orders(Side::Foe) } else { Pass };
        let Some(me) =
            own.being.player.map(|id| self.knight(id).clone()).filter(|knight| !knight.has(Mark::Mad))
        else {
            self.then([next]);
            return Ok(());
        };
        if foe.advantaged
            && foe.being.player.is_none()
            && !std::mem::replace(&mut self.fray().stance(side.other()).asked, true)
        {
            self.fray().stance(side.other()).fair = self.check(
                &foe.being,
                &[],
                ["agrees to fight on equal terms", "will not give up the advantage"],
            )?;
            self.then([Orders(side)]);
            return Ok(());
        }
        let order = match self.fray().stance(side).straight {
            true => Order::Straight,
            false => {
                let (ways, question) = (
                    self.orders_open(side, &me, &foe.being),
                    format!("{} against {}.", me.name, foe.being.name),
                );
                self.being(me.id, |run| run.choose(Topic::Combat, question, ways))?
            }
        };
        let then = match order {
            Order::Straight | Order::OnePass => {
                self.fray().stance(side).straight = matches!(order, Order::Straight);
                next
            }
            Order::Press => {
                self.say(format!("{} presses his advantage", me.name));
                self.fray().stance(side).fair = false;
                Orders(side)
            }
            Order::TakeUpArms => Orders(side),
            Order::ChangeWeapon => {
                self.fray().sides[side as usize][0].prefers_sword ^= true;
                Orders(side)
            }
            Order::Send(place) => self.send(me.id, place)?,
            Order::Pick => self.pick_opponent(me.id)?,
            Order::Flee if self.battle_luck(me.id, "to get away")? => Aftermath(Outcome::Fled),
            Order::Flee => {
                self.fray().duel.shaken = false;
                Orders(side)
            }
            Order::Yield => {
                self.say(format!("{} yields", me.name));
                self.fell(side);
                Engage
            }
        };
        self.then([then]);
        Ok(())
    }

    /// Sends in a fighter from the reserve, and returns the next step. Mascot Combat: a mascot goes into the first
    /// duel at once, and into later ones only on a luck test.
    fn send(&mut self, id: Id, place: usize) -> Flow<Step> {
        let combat = self.fray();
        if combat.reserve[place].being.kind == Kind::Animal && combat.duels > 0 {
            combat.urged = true;
            if !self.battle_luck(id, "to urge his mascot on")? {
                return Ok(Orders(Side::Own));
            }
        }
        let combat = self.fray();
        let fighter = combat.reserve.remove(place);
        combat.sides[0].insert(0, fighter);
        Ok(Engage)
    }

    fn pick_opponent(&mut self, id: Id) -> Flow<Step> {
        self.fray().picked = true;
        if self.battle_luck(id, "to pick his opponent")? {
            let ways = self.fray().sides[1]
                .iter()
                .enumerate()
                .map(|(place, fighter)| (Opt::new("foe", fighter.being.billing()), place))
                .collect();
            let place = self.being(id, |run| run.choose(Topic::Other, "Which opponent?", ways))?;
            self.fray().sides[1][..=place].rotate_right(1);
            return Ok(if place == 0 { Orders(Side::Own) } else { Engage });
        }
        Ok(Orders(Side::Own))
    }

    pub fn pass(&mut self) -> Flow {
        let Some(arms) = self.both_arms() else { return self.orders(Side::Own) };
        let (mut rolls, mut broke) = ([0; 2], false);
        for (roll, arms) in rolls.iter_mut().zip(&arms) {
            *roll =
                self.dice_of(arms.being.player, arms.dice, &format!("for the blow of {}", arms.being.name))?;
        }
        let totals = [0, 1].map(|at| arms[at].total(rolls[at]));
        self.knights.iter_mut().for_each(|knight| knight.raise(Mark::LuckSpent, -1));
        let duel = &mut self.fray().duel;
        (duel.begun, duel.shaken) = (true, false);
        duel.stances.iter_mut().zip(&arms).for_each(|(stance, arms)| stance.foul |= arms.advantaged);
        arms.iter()
            .filter(|arms| arms.advantaged)
            .filter_map(|arms| arms.being.player)
            .for_each(|id| self.being(id, Self::drop_grail));
        let score = format!("{}; {}", arms[0].show(rolls[0]), arms[1].show(rolls[1]));
        let loser = if totals[0] > totals[1] { Side::Foe } else { Side::Own };
        match totals[0] == totals[1] {
            true => self.say(format!(
                "{} ({score})",
                self.vary(&["Neither gives way", "The blows cancel out", "They are evenly matched"])
            )),
            false => self.wound(loser, &arms, (totals[0] - totals[1]).abs(), &score)?,
        }
        for side in Side::BOTH {
            broke |= self.splinter(side, &arms[side as usize], rolls[side as usize])?;
        }
        let calm = self.fray().has(Term::Joust) || self.me().aboard;
        let steps = match () {
            () if self.devil_departs(&arms)? || self.is_decided(broke) => vec![Engage],
            () if totals[0] == totals[1] && !calm => vec![Event, Orders(Side::Own)],
            () => vec![Orders(Side::Own)],
        };
        self.then(steps);
        Ok(())
    }

    fn wound(&mut self, side: Side, both: &[Arms; 2], lead: i32, score: &str) -> Flow {
        let (arms, striker) = (&both[side as usize], &both[side.other() as usize]);
        let (wounds, name) = ((lead - arms.absorbs).max(0), &arms.being.name);
        let credit =
            striker.being.player.or(self.fray().front(side.other()).and_then(|fighter| fighter.owner));
        let hurt = count(wounds, "wound", "wounds");
        let score = match arms.absorbs {
            0 => score.to_owned(),
            absorbs => format!("{score}; −{absorbs} for the magic shield"),
        };
        let verb = self.vary(&["takes", "suffers", "is dealt"]);
        self.fray().duel.passes += 1;
        if let Some(id) = arms.being.player.filter(|_| striker.being.kind == Kind::Devil) {
            self.say(format!("The devil strikes at {name}'s soul ({score})"));
            if !self.being(id, |run| run.virtue(1, "to withstand it", &[]))? {
                self.fray().duel.poisoned += 1;
                self.being(id, |run| run.poison(1));
            }
            return Ok(());
        }
        if side == Side::Own && self.fray().steed > 0 {
            self.fray().steed -= wounds;
            self.say(format!("{name}'s horse takes {hurt} ({score})"));
            return if self.fray().steed <= 0 { self.mishap(Side::Own, Mishap::HorseKilled) } else { Ok(()) };
        }
        self.fray().stance(side.other()).dealt += wounds;
        let fighter = &mut self.fray().sides[side as usize][0];
        fighter.hurt_by.extend(credit.filter(|id| wounds > 0 && !fighter.hurt_by.contains(id)));
        match arms.being.player {
            Some(id) => self.knight_mut(id).wounds += wounds,
            None => fighter.wounds += wounds,
        }
        match arms.left - wounds {
            left @ 1.. => self.say(format!("{name} {verb} {hurt}, with {left} left ({score})")),
            _ => self.say(format!("{name} {verb} {hurt}, and falls ({score})")),
        }
        Ok(())
    }

    /// Breaking Lances: breaks the lance if the roll calls for it. In a joust it is replaced, and earns 1 CP. Returns
    /// whether a lance was lost, which ends a challenge.
    fn splinter(&mut self, side: Side, arms: &Arms, roll: i32) -> Flow<bool> {
        let has = |mark: Mark| arms.being.player.is_some_and(|id| self.knight(id).has(mark));
        let brittle = if has(Mark::BrittleLance) { 10..=12 } else { 11..=11 };
        if arms.method != Some(Method::Lance) || has(Mark::TrueLance) || !brittle.contains(&roll) {
            return Ok(false);
        }
        if self.fray().has(Term::Joust) {
            self.say(format!("{} shivers his lance", arms.being.name));
            arms.being.player.into_iter().for_each(|id| self.being(id, |run| run.gain(1, 0)));
            return Ok(false);
        }
        self.shatter(side, Item::Lance)?;
        Ok(true)
    }

    /// Devils: a devil leaves when its poison has done enough, and the knight is paid for the wounds that he gave it.
    /// Returns whether it has left.
    fn devil_departs(&mut self, arms: &[Arms; 2]) -> Flow<bool> {
        let standing =
            self.arms(Side::Foe, None).is_some_and(|devil| devil.being.kind == Kind::Devil && devil.left > 0);
        let (Some(id), poisoned) = (arms[0].being.player.filter(|_| standing), self.fray().duel.poisoned)
        else {
            return Ok(false);
        };
        if self.knight(id).wl() > 1
            && (poisoned == 0
                || self.world_dice(1, &format!("for the devil to leave, on {poisoned} or less"))? > poisoned)
        {
            return Ok(false);
        }
        self.say("The devil laughs, and is gone");
        let combat = self.fray();
        let dealt = combat.stance(Side::Own).dealt;
        combat.earned.push((id, dealt, dealt));
        combat.sides[1].remove(0);
        combat.parted = true;
        Ok(true)
    }

    /// Ends the duel if somebody has fallen, or is ahead at the end of a challenge. Returns whether the duel is over.
    pub(super) fn is_decided(&mut self, lance_broke: bool) -> bool {
        let Some(arms) = self.both_arms() else { return true };
        let (short, duel) = (self.is_short(), self.fray().duel.clone());
        let down = Side::BOTH.into_iter().find(|side| arms[*side as usize].left <= 0);
        let lead = duel.stances[0].dealt - duel.stances[1].dealt;
        let complete = down.is_some() || duel.passes >= 3 || lance_broke;
        let behind = (short && complete && lead != 0).then_some(if lead > 0 { Side::Foe } else { Side::Own });
        if lance_broke && short {
            self.fray().duel.passes = 3;
        }
        // A fighter who falls while he is ahead on wounds wins the challenge, but his opponent is still paid for
        // felling him.
        if let Some(felled) = down.filter(|felled| behind == Some(felled.other())) {
            self.award(felled);
        }
        behind.or(down).map(|loser| self.fell(loser)).is_some()
    }
}
