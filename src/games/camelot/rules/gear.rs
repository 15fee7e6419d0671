//! Equipment and marvels: given, lost, stolen and replaced.

use super::prelude::*;

impl Run<'_> {
    /// Replaces the gear that the knight and his dwarf lack. Unless it is given `freely`, a knight with no lord gets
    /// only a sword.
    pub fn equip(&mut self, freely: bool) {
        let me = self.my();
        let before = (me.gear.len(), me.dwarf.as_ref().map(|dwarf| dwarf.spares.len()));
        if me.has(Mark::Beast) || me.has(Mark::Mad) || me.has(Mark::Led) {
            return;
        }
        if freely || me.lord.is_some() {
            me.gear = full_gear();
            me.dwarf.iter_mut().for_each(|dwarf| dwarf.spares = full_gear());
        }
        me.gear.insert(Item::Sword);
        if before != (me.gear.len(), me.dwarf.as_ref().map(|dwarf| dwarf.spares.len())) {
            self.mention("is equipped anew");
        }
    }

    pub fn lose(&mut self, item: Item) {
        self.my().gear.remove(&item);
        self.my().take(item.marvel());
    }

    /// The knight loses both his own item and the spare that his dwarf carries.
    pub fn lose_all(&mut self, item: Item) {
        self.lose(item);
        self.my().dwarf.iter_mut().for_each(|dwarf| _ = dwarf.spares.remove(&item));
    }

    /// Aids: the knight is asked to give away an item. He gives the spare if he has one, and owes nothing if he has
    /// neither.
    pub fn give(&mut self, item: Item) -> Flow {
        let (me, word) = (self.me(), item.word());
        let spare = me.dwarf.as_ref().is_some_and(|dwarf| dwarf.spares.contains(&item));
        if !spare && !me.gear.contains(&item) {
            self.tell(format!("has no {word} to give"));
            return Ok(());
        }
        let dear = item == Item::Horse && !spare;
        let topic = if dear { Topic::Proposal(Matter::GiveOnlyHorse) } else { Topic::Other };
        if self.heeds(topic, &format!("Give away his {} {word}?", if spare { "spare" } else { "only" }))? {
            match spare {
                true => self.my().dwarf.iter_mut().for_each(|dwarf| _ = dwarf.spares.remove(&item)),
                false => self.lose(item),
            }
            self.then([Aided]);
        }
        Ok(())
    }

    /// The knight loses all his equipment for good, with his magic gifts and any parcel that he was to deliver.
    pub fn strip(&mut self) {
        let me = self.my();
        me.gear.clear();
        me.clear(Class::Gift);
        me.dwarf.iter_mut().for_each(|dwarf| dwarf.spares.clear());
        me.errands.iter_mut().filter(|errand| errand.plan().parcel).for_each(|errand| errand.unpaid = true);
    }

    /// The knight is robbed of everything. If the robber is a player's knight, the robber keeps it.
    pub fn rob(&mut self) {
        let me = self.me().clone();
        if let Some(robber) = self.them().player.filter(|robber| *robber != me.id) {
            let robber = self.knight_mut(robber);
            robber.gear.extend(&me.gear);
            me.of_class(Class::Gift).into_iter().for_each(|gift| robber.set(gift, me.mark(gift)));
        }
        self.report("loses all his equipment");
        self.strip();
    }

    /// The magic gifts that the knight has and `other` lacks.
    pub fn gifts_for(&self, other: &Knight) -> Vec<Mark> {
        self.me().of_class(Class::Gift).into_iter().filter(|gift| !other.has(*gift)).collect()
    }

    /// Foreign War Prize Table: the knight gives one of his magic gifts to another player's knight.
    pub fn present(&mut self, other: Id) -> Flow {
        let (me, name) = (self.me().clone(), self.knight(other).name.clone());
        let gifts = self.gifts_for(self.knight(other)).into_iter();
        let ways = gifts.map(|gift| (Opt::new(gift.word(), gift.label(me.mark(gift))), Some(gift))).collect();
        let Some(gift) = self.choose(Topic::Other, format!("What is {name} given?"), ways)? else {
            return Ok(());
        };
        self.my().take(gift);
        self.knight_mut(other).set(gift, me.mark(gift));
        for item in full_gear().into_iter().filter(|item| item.marvel() == gift) {
            self.my().gear.remove(&item);
            self.knight_mut(other).gear.insert(item);
        }
        self.tell(format!("gives the {} to {name}", gift.label(me.mark(gift))));
        Ok(())
    }

    /// Gives the knight a magic gift. If he has it already but lacks some other, he rolls again on `chart`, unless
    /// that name is empty.
    pub fn gift(&mut self, mark: Mark, chart: &str) -> Flow {
        let lacks_any = Mark::all().any(|mark| mark.class() == Class::Gift && !self.me().has(mark));
        if self.me().has(mark) && !chart.is_empty() && lacks_any {
            self.then([Step::roll(chart)]);
            return Ok(());
        }
        let number = match mark {
            Mark::Charger => 3 + (self.dice(1, "for the charger's strength")? + 1) / 2,
            Mark::MagicShield => 2,
            Mark::MagicSword => 4,
            _ => 1,
        };
        self.my().set(mark, number);
        self.my().gear.extend(full_gear().into_iter().filter(|item| item.marvel() == mark));
        self.tell(format!("receives the {}", mark.label(number)));
        Ok(())
    }
}
