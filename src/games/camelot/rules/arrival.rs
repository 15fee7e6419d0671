//! Entering an area: the encounter roll, and the errands that await him there.

use super::prelude::*;

impl Run<'_> {
    /// The steps that begin the party's errands at this place, for each errand that passes `fit`. A knight is asked
    /// before a prophecy begins, unless he rode here for it.
    pub fn errands_here(&self, fit: impl Fn(&Errand) -> bool) -> Vec<Frame> {
        let (leader, mut frames) = (self.me(), Vec::new());
        for knight in self.members(self.who).filter(|knight| !knight.is_confined()) {
            for errand in knight.errands.iter().filter(|errand| {
                errand.site == knight.at && !knight.aboard && !errand.is_dormant() && fit(errand)
            }) {
                let unbidden = errand.is_prophecy()
                    && !errand.plan().curse
                    && leader.goal.as_ref() != Some(&errand.site);
                let question = format!("{}. Attempt it now?", errand.title());
                let step = if unbidden { Offer(question, vec![Undertake], Vec::new()) } else { Undertake };
                frames.push(Frame { who: knight.id, errand: errand.serial, step });
            }
        }
        frames
    }

    /// Begins the errands at the place where the knight starts his turn. He reaches them without an encounter roll.
    pub fn set_to_work(&mut self) {
        let frames = self.errands_here(|errand| errand.plan().approach != Approach::Encounter);
        if frames.is_empty() {
            self.then([Tarry, Enter]);
        } else if self.terrain(&self.me().at) == Terrain::Castle {
            self.then([Enter]);
        } else {
            self.then_frames(frames);
        }
    }

    pub fn enter(&mut self) {
        let me = self.me().clone();
        let terrain = self.terrain(&me.at);
        if terrain == Terrain::Shrine
            || (terrain == Terrain::Castle && [CAMELOT, CARBONEK].contains(&me.at.as_str()))
        {
            self.cure_the_bound();
        }
        if self.is_haunted(&me.at) && !me.has(Mark::Spellbound) && !(me.aboard && terrain == Terrain::Sea) {
            self.halt();
            self.then([Wizard]);
        } else if terrain == Terrain::Sea {
            let spared = self.my().take(Mark::Windborne);
            self.then((!spared).then(|| Step::roll("sea")));
        } else if terrain == Terrain::Castle && !me.aboard && !self.me().has(Mark::Mad) {
            // Friendly Castles: one that is friendly is no encounter, so the party may ride on.
            if !self.is_expected() {
                self.halt();
            }
            let outside = self.errands_here(|errand| errand.plan().approach == Approach::Arrive);
            if outside.is_empty() { self.then([Knock, Received]) } else { self.then_frames(outside) }
        } else if !me.aboard && !me.has(Mark::Beached) && terrain != Terrain::Castle {
            self.then([Explore]);
        }
    }

    /// Encounter Rolls: rolls for an encounter in the knight's area, and begins any errand that awaits him there.
    pub fn explore(&mut self) -> Flow {
        let sudden = |errand: &Errand| {
            errand.plan().approach == Approach::Ambush && (!errand.is_prophecy() || errand.plan().curse)
        };
        let (ambush, value) = (self.errands_here(sudden), self.encounter_value(self.who));
        if !ambush.is_empty() {
            self.then_frames(ambush);
        } else if self.my().take(Mark::Hunted) {
            self.halt();
            self.say(format!("The watch has come for {}", self.me().name));
            self.then([Step::run("watch")]);
        } else if self.dice(1, &format!("for an encounter, on {value} or less"))? <= value || self.seeks()? {
            self.halt();
            let awaited = self.errands_here(|errand| errand.plan().approach == Approach::Encounter);
            if awaited.is_empty() { self.then([Encounter]) } else { self.then_frames(awaited) }
        } else {
            let frames = self.errands_here(|errand| errand.plan().approach != Approach::Encounter);
            self.then_frames(frames);
        }
        Ok(())
    }

    /// Seeking Encounters: after a quiet roll, the knight may look for an encounter. Returns whether he finds one.
    fn seeks(&mut self) -> Flow<bool> {
        let me = self.me();
        if !self.plays(Rule::Seeking) || me.is_confined() {
            return Ok(false);
        }
        let seek = Opt::new("seek", "Look for an encounter").chance(luck_chance(me, 0));
        let question = format!("All is quiet at {}.", me.at);
        Ok(self.choose(Topic::Other, question, vec![(Opt::new("on", "Let it be"), false), (seek, true)])?
            && self.luck("to find an encounter", 0)?)
    }

    pub fn encounter(&mut self) -> Flow {
        let (at, atlas) = (self.me().at.clone(), self.atlas());
        let area = if self.terrain(&at) == Terrain::Castle { self.around(&at) } else { at };
        let civility = atlas.land(&area).map_or(0, |land| land.civility);
        match atlas.terrain(&area) {
            Terrain::Forest => self.roll_on("forest", &[]),
            Terrain::River => self.roll_on("river", &[]),
            Terrain::Town => self.roll_on("town", &[]),
            Terrain::Shrine => self.perform(Step::run("shrine")),
            Terrain::Waste => self.roll_on("countryside", &[(-1, "the marsh")]),
            _ => self.roll_on(
                "countryside",
                &[(civility, if civility > 0 { "a settled land" } else { "a wild land" })],
            ),
        }
    }

    /// Moves the knight out of a castle, into the area around it.
    pub fn expel(&mut self) {
        let area = self.around(&self.me().at);
        if area != self.me().at {
            self.tell(format!("leaves {} for {}", self.me().at, self.spoken(&area)));
        }
        self.relocate(&area, false);
    }
}
