//! Drawing cards and chits.

use super::prelude::*;
use crate::games::camelot::state::cards::Card;

impl Camelot {
    /// Whether a knight's card is on the table, and so not in the deck.
    fn is_in_play(&self, name: &str) -> bool {
        let following = self.knights.iter().flat_map(|knight| knight.following());
        let housed = self
            .castles
            .iter()
            .flat_map(|castle| castle.guards.iter().chain(&castle.prisoners).chain([&castle.owner]));
        let fighting = self.combat.iter().flat_map(|combat| combat.beings());
        let mut all =
            following.chain(housed).chain(fighting).chain(&self.met).chain(self.foes.iter().flatten());
        all.any(|being| being.name == name)
    }
}

impl Run<'_> {
    /// Says to a table with its own cards which deck to draw from, and what for.
    fn wanted_card(&self, kind: Kind) -> String {
        let deck = match kind {
            Kind::King => "king",
            Kind::Lady => "lady",
            _ => "knight",
        };
        let me = self.me();
        let purpose = match self.current() {
            _ if me.at.is_empty() => "to hold a castle that has no king".to_owned(),
            _ if self.combat.is_some() => format!("to join {}'s fight", me.name),
            Some(errand) => format!("for {}'s errand {}", me.name, errand.plan().aim()),
            None => format!("for {}'s encounter {}", me.name, self.within(&me.at)),
        };
        format!("a {deck}'s card, {purpose}")
    }

    /// Draws a card that passes `fits`. Rather than stop the game, a deck that has run out gives a nameless stand-in.
    pub fn card(&mut self, deck: &[Card], kind: Kind, fits: impl Fn(&Self, &Card) -> bool) -> Flow<Being> {
        let living = deck.iter().filter(|card| !self.slain.contains(&card.name) && fits(self, card));
        let (used, fresh): (Vec<&Card>, Vec<&Card>) =
            living.partition(|card| self.discards.contains(&card.name));
        let mut drawable: Vec<&str> = fresh.iter().chain(&used).map(|card| card.name.as_str()).collect();
        drawable.sort_unstable();
        let card = match self.named_card(&drawable, &self.wanted_card(kind))? {
            Some(name) => deck.iter().find(|card| card.name == name),
            None => self.pick(if fresh.is_empty() { &used } else { &fresh })?,
        };
        let title = if kind == Kind::Lady { "a nameless lady" } else { "a nameless knight" };
        let stand_in = Card {
            name: title.to_owned(),
            vl: 7,
            cp: if kind == Kind::Lady { 0 } else { 50 },
            ..Card::default()
        };
        Ok(Being::of(kind, card.unwrap_or(&stand_in)))
    }

    /// Draws a knight's card that is neither in play nor among `others`. The discards are shuffled back when they are
    /// as many as the cards left in the deck.
    fn knight_card(&mut self, others: &[Being], fits: impl Fn(&Self, &Card) -> bool) -> Flow<Being> {
        let cards = self.cards();
        if 2 * self.discards.len() + self.slain.len() >= cards.knights.len() {
            self.discards.clear();
        }
        let free = |run: &Self, card: &Card| {
            fits(run, card)
                && !others.iter().any(|other| other.name == card.name)
                && !run.is_in_play(&card.name)
        };
        let drawn = self.card(&cards.knights, Kind::Knight, free)?;
        self.discards.insert(drawn.name.clone());
        Ok(drawn)
    }

    /// Draws a lady's card. The knight's own lady is at home, and so is never drawn.
    fn lady_card(&mut self, fits: impl Fn(&Card) -> bool) -> Flow<Being> {
        let cards = self.cards();
        self.card(&cards.ladies, Kind::Lady, |run, card| {
            fits(card) && !run.me().serves(&card.name) && !run.is_held(&card.name)
        })
    }

    fn is_held(&self, name: &str) -> bool {
        self.castles.iter().flat_map(|castle| &castle.prisoners).any(|prisoner| prisoner.name == name)
    }

    fn chit(&mut self, kind: Kind, cup: &[(String, i32)]) -> Flow<Being> {
        Ok(self.pick(cup)?.map(|(name, wl)| Being::chit(kind, &name, wl)).unwrap_or_default())
    }

    fn one(&mut self, sort: &Sort, others: &[Being]) -> Flow<Being> {
        let cards = self.cards();
        let royal = self.me().at == CAMELOT || self.met.first().is_some_and(|leader| leader.name == ARTHUR);
        let recast = |kind: Kind, name: &str, knight: Being| Being::chit(kind, name, knight.wl());
        Ok(match sort {
            Sort::Knight => self.knight_card(others, |_, _| true)?,
            Sort::Arthurian => self.knight_card(others, |_, card| card.arthurian)?,
            Sort::Common => self.knight_card(others, |_, card| !card.arthurian)?,
            Sort::Wicked => self.knight_card(others, |_, card| card.vl >= 6)?,
            Sort::Garrison => self.knight_card(others, |_, card| card.arthurian || !royal)?,
            Sort::Champion => self.champion(|card| card.arthurian || !royal)?,
            Sort::Mad => Being { kind: Kind::Mad, ..self.one(&Sort::Knight, others)? },
            Sort::Highwayman => recast(Kind::Highwayman, "highwayman", self.one(&Sort::Knight, others)?),
            Sort::Raider => recast(Kind::Raider, "raiders' chief", self.one(&Sort::Knight, others)?),
            Sort::King => self.card(&cards.kings, Kind::King, |run, card| !run.is_held(&card.name))?,
            Sort::Arthur => self.castle(CAMELOT).map(|castle| castle.owner.clone()).unwrap_or_default(),
            Sort::Lady => self.lady_card(|_| true)?,
            Sort::Gentlewoman => self.lady_card(|card| !card.enchantress)?,
            Sort::Wanton => self.lady_card(|card| card.vl >= 6)?,
            Sort::Hermit => Being::chit(Kind::Hermit, "hermit", 1),
            Sort::Druid => Being::chit(Kind::Druid, "druid", 1),
            Sort::Dwarf => Being::chit(Kind::Dwarf, "dwarf", 1),
            Sort::Animal => self.chit(Kind::Animal, &cards.animals)?,
            Sort::Monster => self.chit(Kind::Monster, &cards.monsters)?,
            Sort::Devil => {
                Being::chit(Kind::Devil, "devil", self.world_dice(1, "for the devil's strength")? + 4)
            }
            Sort::Brigand => Being::chit(Kind::Brigand, "brigand", self.pick(&cards.brigands)?.unwrap_or(1)),
            Sort::Watchman => recast(Kind::Watchman, "watchman", self.one(&Sort::Brigand, others)?),
            Sort::Ship => Being::chit(Kind::Crew, "ship's crew", self.pick(&cards.ships)?.unwrap_or(1)),
            Sort::Chit(kind, name, wl) => Being::chit(*kind, name, *wl),
            Sort::Same => self.them(),
            Sort::Owner => self.owner()?,
        })
    }

    pub fn champion(&mut self, fits: impl Fn(&Card) -> bool) -> Flow<Being> {
        self.knight_card(&[], |run, card| fits(card) && !run.me().challenged.contains(&card.name))
    }

    /// The owner of the castle where the knight is. If the owner has been slain, a knight is drawn to inherit it.
    fn owner(&mut self) -> Flow<Being> {
        let at = self.me().at.clone();
        let sheltered = self.me().lady.clone().filter(|lady| self.castle_of(lady).as_ref() == Some(&at));
        let known = sheltered.or(self.castle(&at).map(|castle| castle.owner.clone()));
        if let Some(owner) = known.filter(|owner| !self.slain.contains(&owner.name)) {
            return Ok(owner);
        }
        let heir = self.one(&Sort::Knight, &[])?;
        self.castle_mut(&at).into_iter().for_each(|castle| castle.owner = heir.clone());
        Ok(heir)
    }

    pub fn draw(&mut self, sort: &Sort, count: i32) -> Flow<Vec<Being>> {
        let mut drawn = Vec::new();
        for _ in 0..count {
            drawn.push(self.one(sort, &drawn)?);
        }
        Ok(drawn)
    }

    pub fn draw_one(&mut self, sort: &Sort) -> Flow<Being> {
        self.one(sort, &[])
    }

    /// Draws more beings, and adds them to the party met or to the foes who are to be fought in its place.
    pub fn call_up(&mut self, sort: &Sort, count: Count, as_foes: bool) -> Flow {
        let count = self.count(count)?;
        let drawn = self.draw(sort, count)?;
        if as_foes { self.foes.get_or_insert_default() } else { &mut self.met }.extend(drawn);
        Ok(())
    }
}
