//! Merlin and Morgan, enchantments, madness, poisoned wounds and Faerie.

use super::meeting::Stand;
use super::prelude::*;
use crate::engine::text::indefinite;

impl Run<'_> {
    pub fn wizard(&mut self) -> Flow {
        let me = self.me().clone();
        self.party(me.id).into_iter().for_each(|id| self.knight_mut(id).set(Mark::Spellbound, 1));
        self.say("The air prickles with magic");
        let terrain = self.terrain(&me.at);
        let cornered = me.aboard || me.is_confined() || matches!(terrain, Terrain::Castle | Terrain::Town);
        let free = me.has(Mark::Beached)
            || me.has(Mark::Beast)
            || matches!(terrain, Terrain::Shrine | Terrain::River);
        let who = self.merlin.map_or("Merlin or Morgan", |merlin| if merlin { "Merlin" } else { "Morgan" });
        let ways = [(Opt::new("await", "Wait and see"), Stand::Await)]
            .into_iter()
            .chain(self.evasions(!cornered, free))
            .collect();
        let stand = if me.has(Mark::Mad) {
            Stand::Await
        } else {
            self.choose(Topic::Other, format!("{who} is near {}.", me.name), ways)?
        };
        if self.evade(stand)? {
            return Ok(());
        }
        let merlin = self
            .merlin
            .map_or_else(|| self.world_dice(1, "for Morgan (1 to 3) or Merlin").map(|roll| roll > 3), Ok)?;
        self.merlin = Some(merlin);
        self.say(if merlin { "It is Merlin" } else { "It is Morgan le Fay" });
        self.met = vec![if merlin {
            Being { name: "Merlin".to_owned(), ..Being::chit(Kind::Hermit, "", 1) }
        } else {
            Being::morgan()
        }];
        let dealing = if merlin { vec![Lift(Mark::Beast), Step::roll("Merlin")] } else { vec![Enchant] };
        self.then([Each([vec![Greet(self.met.clone()), Lift(Mark::Mad)], dealing].concat())]);
        Ok(())
    }

    /// The person met casts a spell on the knight. The outcome is `Won` if he resists, as the Grail's bearer always
    /// does.
    pub fn enchant(&mut self) -> Flow {
        let caster = self.them();
        let modifiers = [
            (self.cards().charms(&caster).seduction, "the spell"),
            (-2 * i32::from(self.me().has(Mark::Talisman)), "the talisman"),
        ];
        if self.bears_grail(self.who) {
            self.say("No spell touches the Grail's bearer");
        }
        let resists =
            self.bears_grail(self.who) || self.resists(&format!("{}'s spell", caster.name), &modifiers)?;
        self.then((!resists).then(|| Step::roll("enchantment")).into_iter().chain([Result(if resists {
            Outcome::Won
        } else {
            Outcome::Lost
        })]));
        Ok(())
    }

    /// An enchantress casts her spell on the party. If it fails, she sets on them those of her knights who cannot
    /// resist her.
    pub fn bewitch_with_escort(&mut self) -> Flow {
        let (harder, mut thralls) = (self.cards().charms(&self.them()).seduction, Vec::new());
        for knight in self.met.clone().into_iter().skip(1) {
            thralls.extend((self.unseen_dice(2)? < knight.vl + harder).then_some(knight));
        }
        let attack = [
            Say("She sets her knights on {k}".to_owned()),
            Greet([vec![self.them()], thralls.clone()].concat()),
            Fight(vec![Term::Escort]),
        ];
        self.then(
            [Each(vec![Enchant])].into_iter().chain((!thralls.is_empty()).then(|| Step::on_win(attack))),
        );
        Ok(())
    }

    pub fn transform(&mut self) -> Flow {
        if self.bears_grail(self.who) {
            self.say("No spell touches the Grail's bearer");
            return Ok(());
        }
        let animal = self.draw_one(&Sort::Animal)?;
        self.report(format!("is turned into {}", indefinite(animal.name.trim_start_matches("the "))));
        self.remember(Weight::Notable);
        self.scatter();
        self.strip();
        let me = self.my();
        me.set(Mark::Beast, 1);
        me.stray = me.mascot.take().or(me.stray.take());
        Ok(())
    }

    pub fn bereave(&mut self) {
        let me = self.my();
        me.set(Mark::Bereft, 1);
        if !me.has(Mark::Prison) && !me.has(Mark::Led) {
            me.stash.clear();
        }
        me.spirited.append(&mut me.gear);
        let gifts = me.take_gifts();
        me.spirited_gifts.extend(gifts);
        me.stashed_dwarf = me.dwarf.take().or(me.stashed_dwarf.take());
    }

    /// The knight goes mad. He attacks any player's knight who is with him, and a faithful dwarf tries to bind him.
    pub fn madden(&mut self) {
        let (round, fellows) =
            (self.round, self.members(self.who).skip(1).map(Knight::being).collect::<Vec<_>>());
        self.report("goes mad");
        self.remember(Weight::Notable);
        let dwarf = self.my().dwarf.take_if(|dwarf| dwarf.arthurian);
        self.part();
        self.scatter();
        self.strip();
        self.halt();
        let me = self.my();
        me.set(Mark::Mad, 1);
        me.set(Mark::MadSince, round);
        me.dwarf = dwarf.clone();
        let brawl =
            |foes: Vec<Being>| vec![Greet(foes), Fight(vec![Term::Harmless, Term::Alone, Term::Sparing])];
        if !fellows.is_empty() {
            self.then(brawl(fellows));
            self.then([When(
                Cond::Beaten,
                vec![Say("{m} binds {k}".to_owned()), Set(Mark::Bound, 1), Follow],
            )]);
        }
        if dwarf.is_some() {
            let bind = If(
                Cond::Won,
                vec![Dismiss],
                vec![Say("The dwarf binds {k}".to_owned()), Set(Mark::Bound, 1)],
            );
            let struggle = [brawl(vec![Being::chit(Kind::Dwarf, "faithful dwarf", 1)]), vec![bind]].concat();
            self.then([If(Cond::Has(Mark::Bound), Vec::new(), struggle)]);
        }
    }

    pub fn cure_the_bound(&mut self) {
        for id in self.party(self.who) {
            if self.knight(id).has(Mark::Bound) {
                self.being(id, |run| run.lift(Mark::Mad));
            }
        }
    }

    /// Gives the knight poisoned wounds, but never enough to kill him.
    pub fn poison(&mut self, wounds: i32) {
        let me = self.my();
        let wounds = wounds.min(me.wl() - 1).max(0);
        if me.poison == 0 {
            me.held_wl = me.sound_wl();
        }
        me.poison += wounds;
        self.report(format!("takes {}", count(wounds, "poisoned wound", "poisoned wounds")));
    }

    pub fn heal(&mut self, wounds: i32) {
        let healed = wounds.min(self.me().poison);
        self.my().poison -= healed;
        if healed > 0 {
            self.tell(format!("is cured of {}", count(healed, "poisoned wound", "poisoned wounds")));
        }
    }

    pub fn scourge(&mut self) -> Flow {
        let most = self.dice(1, "for the most that he may scourge himself")?.min(self.me().wl() - 1);
        let ways = (1..=most).map(|wounds| {
            (
                Opt::new(wounds, format!("Take {}, for {} VP", count(wounds, "wound", "wounds"), 3 * wounds)),
                wounds,
            )
        });
        let wounds = self.choose(
            Topic::Other,
            format!("How hard does {} scourge himself?", self.me().name),
            ways.collect(),
        )?;
        self.then([Poison(wounds), Gain(0, 3 * wounds)]);
        Ok(())
    }

    /// Ends an enchantment or an oath, if the knight is under it.
    pub fn lift(&mut self, mark: Mark) {
        let me = self.my();
        if !me.take(mark) {
            return;
        }
        me.take(Mark::Bound);
        if mark == Mark::Bereft {
            // A save of 0.1.0 keeps the spell's gear in `stash`.
            if me.spirited.is_empty() && !me.is_confined() {
                me.gear.append(&mut me.stash);
            }
            me.gear.append(&mut me.spirited);
            me.marks.append(&mut me.spirited_gifts);
            me.dwarf = me.dwarf.take().or(me.stashed_dwarf.take());
        }
        self.tell(match mark {
            Mark::Mad => "is himself again".to_owned(),
            Mark::Beast => "is a man again".to_owned(),
            Mark::Asleep => "wakes".to_owned(),
            Mark::Bereft => "has his gear about him again".to_owned(),
            _ => format!("is released from his oath {}", mark.label(1)),
        });
    }

    /// The wood nymph's gift: it frees the knight from all poison, oaths and spells, and from an enchantress.
    pub fn cleanse(&mut self) {
        self.heal(i32::MAX);
        [Class::Oath, Class::Spell]
            .into_iter()
            .flat_map(|class| self.me().of_class(class))
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|mark| self.lift(mark));
        self.my().take(Mark::Lost);
        if self.me().is_enthralled() {
            self.lose_lady(0);
        }
    }

    /// An option to lift each of these oaths or spells.
    pub fn burdens(&self, marks: Vec<Mark>) -> Vec<(Opt, Steps)> {
        let label = |mark: Mark| {
            format!(
                "{}{}",
                if mark.class() == Class::Oath { "His oath " } else { "The spell: " },
                mark.label(self.me().mark(mark))
            )
        };
        marks.into_iter().map(|mark| (Opt::new(mark.word(), label(mark)), vec![Lift(mark)])).collect()
    }

    pub fn bless(&mut self) -> Flow {
        let me = self.me();
        let mut ways = self.burdens([me.of_class(Class::Spell), self.loose_oaths()].concat());
        ways.extend((me.poison > 0).then(|| (Opt::new("heal", "His poisoned wounds"), vec![Heal])));
        ways.extend(me.is_enthralled().then(|| (Opt::new("unbind", "His enchantress"), vec![LoseLady(0)])));
        if ways.is_empty() {
            self.tell("has no burden to lift");
        }
        self.decide(Topic::Other, "Which burden shall the hermit lift?", ways)
    }

    /// Takes the knight to Faerie. He goes alone, but the award is shared like an adventure's.
    pub fn go_to_faerie(&mut self, award: i32) {
        let errand = self.current().cloned().unwrap_or_default();
        let award = if errand.unpaid { 0 } else { award.clamp(0, 99) };
        let shares = errand.sharers.len() as i32 + 1;
        self.report("comes into Faerie");
        self.scatter();
        self.halt();
        let me = self.my();
        [Mark::Prison, Mark::Guarding, Mark::Crew, Mark::Flagship]
            .into_iter()
            .for_each(|mark| _ = me.take(mark));
        me.fleet.clear();
        self.relocate(FAERIE, false);
        self.then([Bounty(award / shares + award % shares)]);
        errand.sharers.into_iter().for_each(|id| self.then_for(id, [Bounty(award / shares)]));
    }

    pub fn bounty(&mut self, points: i32) -> Flow {
        let ways = vec![
            (Opt::new("vp", format!("Take {points} VP")), vec![Gain(0, points)]),
            (Opt::new("cp", format!("Take {points} CP")), vec![Gain(points, 0)]),
        ];
        if points > 0 {
            self.decide(Topic::Other, format!("What does {} take from Faerie?", self.me().name), ways)
        } else {
            Ok(())
        }
    }

    /// Faerie's third and fourth phases: the knight may exchange CP and VP, and may then try to leave.
    pub fn faerie_day(&mut self) -> Flow {
        if self.me().at != FAERIE {
            return Ok(());
        }
        let (points, me) = (self.dice(1, "for the magic of Faerie")?, self.me().clone());
        let trade = |key: &str, cp: i32| {
            let possible = (10..=300).contains(&(me.cp + cp)) && me.vp > cp && !me.has(Mark::Mad);
            possible.then(|| {
                (
                    Opt::new(key, format!("Change to {} CP and {} VP", me.cp + cp, me.vp - cp)),
                    vec![Gain(cp, -cp)],
                )
            })
        };
        let ways = [
            Some((Opt::new("keep", format!("Stay at {} CP and {} VP", me.cp, me.vp)), Vec::new())),
            trade("virtue", -points),
            trade("chivalry", points),
        ];
        self.decide(
            Topic::Other,
            format!("Faerie will exchange {}.", count(points, "point", "points")),
            ways.into_iter().flatten().collect(),
        )?;
        self.then([Offer(
            "Try to leave Faerie?".to_owned(),
            vec![Say("{k} asks to be let out of Faerie".to_owned()), Appeal],
            Vec::new(),
        )]);
        Ok(())
    }
}
