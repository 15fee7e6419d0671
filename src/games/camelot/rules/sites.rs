//! Random Deployment, and every other way in which a rule names a place.

use super::prelude::*;
use crate::games::camelot::state::atlas::{Land, SHRINES};
use crate::games::camelot::state::realm::Castle;

/// Invented names for the castles that play puts on the map.
const TOWERS: &str = "Red, Ivy, Raven, Thorn, Glass, Swan, Hollow, Amber, Mist, Rose, Iron, Heron, Broken, Gilt, Winter, Elder, \
    Falcon, Silent, Ashen, Lily, Briar, Moon, Stag, Yew, Flint, Otter, Lantern, Sable, Rowan, Wren";

impl Run<'_> {
    /// Rolls for a land. The third, "odd" die is rolled only if several lands share the total of the first two.
    pub fn roll_land(&mut self) -> Flow<Land> {
        self.roll_land_for(None)
    }

    /// Rolls for a land. `roller` is the knight whose homeland it is to be, and is `None` for a placement.
    pub fn roll_land_for(&mut self, roller: Option<Id>) -> Flow<Land> {
        let atlas = self.atlas();
        if let Some(victor) = self.sentencer() {
            let lands = atlas
                .lands
                .iter()
                .map(|land| (Opt::new(&land.name, &land.name), Some(land.clone())))
                .collect();
            let chosen =
                self.being(victor, |run| run.choose(Topic::Sentence, "In which land is it to be?", lands))?;
            return Ok(chosen.unwrap_or_else(|| atlas.lands[0].clone()));
        }
        let total = self.dice_of(roller, 2, "for the land")?;
        let shared = atlas.lands.iter().filter(|land| land.roll.0 == total).count() > 1;
        let odd = if shared { self.dice_of(roller, 1, "for which of its parts")? } else { 1 };
        Ok(atlas.rolled(total, odd).unwrap_or(&atlas.lands[0]).clone())
    }

    /// The player's knight who has beaten the acting knight, if one has. He chooses whatever dice would otherwise
    /// decide about the fate.
    pub fn sentencer(&self) -> Option<Id> {
        self.met.first()?.player.filter(|victor| *victor != self.who && self.outcome == Outcome::Lost)
    }

    fn land_that(&mut self, fits: impl Fn(&Self, &Land) -> bool) -> Flow<Land> {
        let mut land = self.roll_land()?;
        while !fits(self, &land)
            && self.atlas().lands.iter().any(|land| fits(self, land))
            && self.sentencer().is_none()
        {
            land = self.roll_land()?;
        }
        Ok(land)
    }

    pub fn province(&mut self, land: &Land) -> Flow<String> {
        self.split(&land.provinces, "for the province")
    }

    pub fn wilds(&mut self, land: &Land) -> Flow<String> {
        let list = self.split(&land.wilds, &format!("for where in {}", land.name))?;
        self.split(&list, "for the area")
    }

    /// The area in which something "local" is put. At sea and beyond the map nothing is local, so a countryside is
    /// rolled.
    fn local(&mut self) -> Flow<String> {
        let area = self.around(&self.me().at);
        if matches!(self.terrain(&area), Terrain::Sea | Terrain::Beyond) {
            self.site(&Site::Countryside)
        } else {
            Ok(area)
        }
    }

    /// Builds a castle in `area`, and returns its name. The name is an invented one, so that it does not give away
    /// its owner's card. It is named for its owner only if he is a player's knight, or the invented names have run
    /// out.
    pub fn build(&mut self, owner: Being, area: String) -> String {
        let fresh = TOWERS
            .split(", ")
            .cycle()
            .skip(self.errands_made as usize % 30)
            .take(30)
            .map(|tower| format!("{tower} Tower"))
            .find(|name| owner.player.is_none() && !self.is_place(name));
        let name = fresh.unwrap_or_else(|| format!("{}'s castle", crate::engine::text::capital(&owner.name)));
        if !self.is_place(&name) {
            self.castles.push(Castle { name: name.clone(), area: Some(area), owner, ..Castle::default() });
        }
        name
    }

    /// Draws somebody of this sort who has no castle yet, and builds one for them in `area`.
    fn found(&mut self, sort: &Sort, area: String) -> Flow<String> {
        let (cards, homeless) = (self.cards(), |run: &Self, name: &str| {
            !run.castles.iter().any(|castle| castle.owner.name == name)
        });
        let owner = match sort {
            Sort::Lady => self.card(&cards.ladies, Kind::Lady, |run, card| homeless(run, &card.name))?,
            _ => self.draw_one(sort)?,
        };
        self.house(owner, area)
    }

    /// Builds the castle of somebody who is no player. Lady Encounters: one enchantress's castle in six holds a knight.
    fn house(&mut self, owner: Being, area: String) -> Flow<String> {
        let jail = owner.kind == Kind::Enchantress && self.unseen_dice(1)? == 1;
        let prisoners = self.draw(&Sort::Knight, jail.into())?;
        let name = self.build(owner, area);
        self.castle_mut(&name).into_iter().for_each(|castle| castle.prisoners.extend(prisoners.clone()));
        Ok(name)
    }

    /// The castle where somebody lives. A lady's is built when it is first needed, and a knight's is one of the royal
    /// castles.
    pub fn home_of(&mut self, being: &Being) -> Flow<String> {
        match self.castle_of(being) {
            Some(castle) => Ok(castle),
            None if being.is_lady() => {
                self.site(&Site::Wilds).and_then(|area| self.house(being.clone(), area))
            }
            None if being.kind == Kind::Dwarf => self.site(&Site::LocalRoyal),
            None => self.site(&Site::Royal),
        }
    }

    fn nearest_of(&self, places: impl IntoIterator<Item = String>) -> String {
        self.nearest(self.me(), places).unwrap_or_else(|| self.me().home.clone())
    }

    fn nearest_where(&self, fits: impl Fn(&str) -> bool) -> String {
        self.nearest_of(self.atlas().names().filter(|name| fits(name)).map(str::to_owned))
    }

    fn shrine(&mut self) -> Flow<String> {
        let shrines = SHRINES.map(str::to_owned);
        let Some(victor) = self.sentencer() else { return self.split(&shrines, "for the shrine") };
        let options = shrines.map(|name| (Opt::new(&name, &name), name)).into();
        self.being(victor, |run| run.choose(Topic::Sentence, "To which shrine?", options))
    }

    pub fn site(&mut self, site: &Site) -> Flow<String> {
        let (me, atlas, them) = (self.me().clone(), self.atlas(), self.them());
        let seats = || atlas.lands.iter().map(|land| land.castle.clone());
        let seat_of = |liege: &Option<Being>| liege.as_ref().and_then(|liege| self.castle_of(liege));
        let (lord, lady) = (seat_of(&me.lord), seat_of(&me.lady));
        let place = match site {
            Site::Here => me.at.clone(),
            Site::Named(name) => name.clone(),
            Site::OneOf(names) => self.split(names, "for the place")?,
            Site::Local => self.local()?,
            Site::LocalRoyal => {
                let area = self.local()?;
                atlas.land(&area).map_or_else(|| self.nearest_of(seats()), |land| land.castle.clone())
            }
            Site::LocalCastle(sort) => self.local().and_then(|area| self.found(sort, area))?,
            Site::NewCastle(sort) => self.site(&Site::Wilds).and_then(|area| self.found(sort, area))?,
            Site::Countryside => self.roll_land().and_then(|land| self.province(&land))?,
            Site::Elsewhere => {
                let land = self.land_that(|run, land| run.land(&me.at).as_ref() != Some(&land.name))?;
                self.province(&land)?
            }
            Site::Wilds => self.roll_land().and_then(|land| self.wilds(&land))?,
            Site::Royal => self.roll_land()?.castle,
            Site::Abroad => self.land_that(|_, land| land.king.is_some())?.castle,
            Site::Rebel => self.land_that(|_, land| Some(&land.castle) != lord.as_ref())?.castle,
            Site::Haven => self.roll_land()?.haven,
            Site::Raided => {
                let land = self.roll_land()?;
                let shore = land
                    .provinces
                    .iter()
                    .find(|area| atlas.links(area).any(|link| atlas.terrain(link) == Terrain::Sea));
                shore.filter(|_| land.king.is_some()).map_or("Lincoln", String::as_str).to_owned()
            }
            Site::Shrine => self.shrine()?,
            Site::AnyCoast => {
                let coastal = |area: &&str| {
                    atlas.terrain(area) == Terrain::Country
                        && atlas.links(area).any(|link| atlas.terrain(link) == Terrain::Sea)
                };
                self.pick(&atlas.names().filter(coastal).collect::<Vec<_>>())?.unwrap_or(&me.home).to_owned()
            }
            Site::Border => self.nearest_where(|area| {
                let open = atlas.terrain(area) == Terrain::Country || atlas.terrain(area).is_wild();
                open && self.land(area).is_none_or(|land| !me.exiles.contains(&land))
            }),
            Site::Asylum if them.arthurian => CAMELOT.to_owned(),
            Site::Asylum => {
                self.nearest_where(|area| atlas.terrain(area) == Terrain::Shrine || area == CARBONEK)
            }
            Site::Shelter => {
                self.nearest_where(|area| matches!(atlas.terrain(area), Terrain::Town | Terrain::Castle))
            }
            Site::OwnCastle => self.nearest_of(self.holdings(me.id).map(|castle| castle.name.clone())),
            Site::Homeland => me.home.clone(),
            Site::Lord => lord.unwrap_or_default(),
            Site::Lady => lady.unwrap_or_default(),
            Site::Liege => lady.or(lord).unwrap_or_default(),
            Site::TheirHome => self.home_of(&them)?,
            Site::TheirLord => self.lord_of(&them).map_or_else(|| self.site(&Site::Royal), Ok)?,
            Site::Destination => match self.world_dice(1, &format!("for where {} is going", them.name))? {
                1 | 2 => self.home_of(&them)?,
                3 | 4 => self.nearest_of(seats()),
                5 => self.shrine()?,
                _ => self.land_that(|run, land| run.castle_of(&them).as_ref() != Some(&land.castle))?.castle,
            },
        };
        Ok(if self.is_place(&place) { place } else { me.home })
    }
}
