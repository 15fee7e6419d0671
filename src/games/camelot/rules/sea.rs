//! Ships, and what the sea does to them.

use super::charges::charges;
use super::prelude::*;

const FLAGSHIP: i32 = 35;

impl Run<'_> {
    /// Draws a ship for a knight who has just boarded, and gives it up when he lands.
    pub fn change_ships(&mut self, before: &Knight) -> Flow {
        if self.me().aboard && !before.aboard {
            let flagship = before.has(Mark::Admiral)
                && (before.flagship == before.at || self.luck("to find his flagship", 0)?);
            let crew = if flagship { FLAGSHIP } else { self.draw_one(&Sort::Ship)?.wl() };
            self.my().set(Mark::Crew, crew);
            self.my().set(Mark::Flagship, flagship.into());
            if !std::mem::take(&mut self.my().band).is_empty() {
                self.say("His brigands will not go to sea, and scatter");
            }
        } else if !self.me().aboard {
            let me = self.my();
            me.take(Mark::Crew);
            if me.take(Mark::Flagship) {
                me.flagship = me.at.clone();
            }
        }
        Ok(())
    }

    pub fn drive_back(&mut self) {
        let back = self.me().came_from.clone();
        if self.me().aboard && self.legs(&back, true).iter().any(|leg| leg.to == self.me().at && leg.aboard) {
            self.relocate(&back, true);
        }
    }

    pub fn fair_wind(&mut self) {
        if self.me().aboard {
            self.then([Set(Mark::Windborne, 1), Travel(1, self.me().goal.clone())]);
        }
    }

    /// The things that survive a shipwreck. With the optional shipwreck saves a luck test keeps each one, and
    /// otherwise none is left.
    fn salvage<T>(&mut self, things: Vec<T>, name: impl Fn(&T) -> String) -> Flow<Vec<T>> {
        let mut saved = Vec::new();
        for thing in things {
            if self.plays(Rule::Salvage) && self.luck(&format!("to save {}", name(&thing)), 0)? {
                saved.push(thing);
            }
        }
        Ok(saved)
    }

    fn founder(&mut self) -> Flow {
        let me = self.me().clone();
        let gear = self.salvage(me.gear.iter().copied().collect(), |item| format!("his {}", item.word()))?;
        let dwarf = self.salvage(Vec::from_iter(me.dwarf), |_| "his dwarf".to_owned())?.pop();
        let mascot = self.salvage(Vec::from_iter(me.mascot.clone()), |being| being.name.clone())?.pop();
        let (men, comrades) = (
            self.salvage(me.men, |being| being.name.clone())?,
            self.salvage(me.comrades, |being| being.name.clone())?,
        );
        let gifts = me.marks.iter().filter(|(mark, _)| {
            mark.class() == Class::Gift && full_gear().iter().all(|item| item.marvel() != **mark)
        });
        let gifts = self.salvage(gifts.collect(), |(gift, level)| format!("his {}", gift.label(**level)))?;
        self.strip();
        let now = self.my();
        gear.iter()
            .for_each(|item| now.set(item.marvel(), me.marks.get(&item.marvel()).copied().unwrap_or(0)));
        now.stray = me.mascot.filter(|_| mascot.is_none()).or(me.stray);
        (now.gear, now.dwarf, now.mascot, now.men, now.comrades) =
            (gear.into_iter().collect(), dwarf, mascot, men, comrades);
        now.marks.extend(gifts);
        now.take(Mark::Admiral);
        Ok(())
    }

    pub fn wreck(&mut self) -> Flow {
        self.party(self.who).into_iter().try_for_each(|id| self.being(id, Self::founder))?;
        self.say("All that could not be saved goes down with the ship");
        self.cast_ashore()?;
        self.party(self.who).into_iter().try_for_each(|id| self.being(id, Self::salvage_charges))
    }

    fn salvage_charges(&mut self) -> Flow {
        for errand in self.me().errands.clone().iter().filter(|errand| errand.has_company()) {
            if self.salvage(vec![errand], |errand| charges(errand))?.is_empty() {
                self.lose_charge(errand);
            }
        }
        Ok(())
    }

    /// Pirates put the beaten knight ashore, without those who were in his care.
    pub fn maroon(&mut self) -> Flow {
        self.cast_ashore().map(|()| self.lose_charges())
    }

    /// Casts the knight's party ashore: on a coast that is not Britain's or, from the North Sea, on a marsh.
    fn cast_ashore(&mut self) -> Flow {
        let (atlas, at) = (self.atlas(), self.me().at.clone());
        let foreign = |area: &&str| match atlas.terrain(area) {
            Terrain::Country => atlas.land(area).is_none_or(|land| land.overseas),
            other => other == Terrain::Waste,
        };
        let mut shores: Vec<&str> = atlas.links(&at).filter(foreign).collect();
        if shores.is_empty() {
            shores = atlas.names().filter(foreign).collect();
        }
        let shore =
            if self.terrain(&at) == Terrain::Sea { self.pick(&shores)?.unwrap_or(CAMELOT) } else { &at }
                .to_owned();
        self.relocate(&shore, false);
        self.tell(format!("is cast ashore at {shore}"));
        for id in self.party(self.who) {
            let knight = self.knight_mut(id);
            knight.fleet.clear();
            knight.set(Mark::Beached, i32::from(shore != at));
            [Mark::Crew, Mark::Flagship].into_iter().for_each(|mark| _ = knight.take(mark));
        }
        Ok(())
    }
}
