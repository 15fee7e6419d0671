//! What stands on the map, and the ways that are open to one knight.

use std::sync::Arc;

use super::geography::{self, sign};
use crate::engine::text::clip;
use crate::engine::view::{Atlas, Map, Marker, Span, Tone};
use crate::games::camelot::rules::prelude::{Camelot, Knight, Terrain};
use crate::games::camelot::state::realm::Grail;

pub const ERRAND: &str = "!";
pub const GRAIL: &str = "◆";
pub const WIZARD: &str = "☼";

const TERRAINS: [(Terrain, &str); 7] = [
    (Terrain::Castle, "castle"),
    (Terrain::Town, "town"),
    (Terrain::Forest, "wood"),
    (Terrain::River, "river"),
    (Terrain::Shrine, "shrine"),
    (Terrain::Waste, "marsh"),
    (Terrain::Country, "countryside"),
];

/// The knights who are on the map, with their seats.
fn seated(game: &Camelot) -> impl Iterator<Item = (&Knight, u8)> {
    game.knights.iter().zip(0..).filter(|(knight, _)| !knight.at.is_empty())
}

fn shield(seat: u8) -> Span {
    Tone::Player(seat).span(format!("[{}]", seat + 1))
}

/// The knights come first, so that each of them is sure of room.
fn markers(game: &Camelot, acting: &Knight) -> Vec<Marker> {
    let atlas = game.atlas();
    let marker = |at: &str, sign: Span, short_sign: &str| Marker {
        word: at.to_owned(),
        place: atlas.place(game.mapped(at)),
        sign,
        short_sign: short_sign.to_owned(),
    };
    let mut markers: Vec<Marker> = seated(game)
        .map(|(knight, seat)| marker(&knight.at, shield(seat), &(seat + 1).to_string()))
        .collect();
    for (knight, seat) in seated(game) {
        let is_his = knight.id == acting.id;
        let text = if is_his { ERRAND.to_owned() } else { format!("{ERRAND}{}", seat + 1) };
        let short = if is_his { ERRAND } else { "" };
        let sites = knight.errands.iter().map(|errand| &errand.site);
        markers.extend(sites.map(|site| marker(site, Tone::Player(seat).span(&text), short)));
    }
    let grail = game.grail.as_ref().map(|grail| match grail {
        Grail::At(castle) => castle,
        Grail::Borne(id) => &game.knight(*id).at,
    });
    markers.extend(grail.map(|at| marker(at, Tone::Strong.span(GRAIL), GRAIL)));
    markers.extend(game.wizard.iter().map(|lair| marker(lair, Tone::Strong.span(WIZARD), WIZARD)));
    for castle in game.castles.iter().filter(|castle| castle.area.is_some()) {
        let name = clip(castle.name.trim_end_matches("'s castle"), 20);
        markers.push(marker(&castle.name, Tone::Plain.span(format!("{}{name}", sign(Terrain::Castle))), ""));
    }
    markers.dedup();
    markers
}

/// The signs that are hardest to guess come first, since a small screen has room for only a few.
fn legend(game: &Camelot, acting: &Knight, tone: Tone) -> Vec<(Span, String)> {
    let mut signs = Vec::new();
    signs.extend((!acting.errands.is_empty()).then(|| (tone.span(ERRAND), "errand")));
    signs.extend(game.grail.iter().map(|_| (Tone::Strong.span(GRAIL), "Grail")));
    signs.extend(game.wizard.iter().map(|_| (Tone::Strong.span(WIZARD), "wizard")));
    signs.extend(TERRAINS.map(|(terrain, meaning)| (Tone::Strong.span(sign(terrain)), meaning)));
    signs.extend([
        (Tone::Strong.span(Atlas::LINK.repeat(3)), "one move"),
        (tone.span(Atlas::ROUTE.repeat(3)), "his route"),
    ]);
    let mut legend: Vec<_> = signs.into_iter().map(|(sign, meaning)| (sign, meaning.to_owned())).collect();
    for (knight, seat) in seated(game) {
        legend.push((shield(seat), clip(&knight.name, 12)));
        if knight.id != acting.id && !knight.errands.is_empty() {
            legend.push((Tone::Player(seat).span(format!("{ERRAND}{}", seat + 1)), "his errand".to_owned()));
        }
    }
    legend
}

pub fn around(game: &Camelot, acting: &Knight, reach: &[String]) -> Map {
    let atlas = game.atlas();
    let index = |name: &str| atlas.place(game.mapped(name));
    let seat = seated(game).find(|(knight, _)| knight.id == acting.id);
    let tone = seat.map_or(Tone::Accent, |(_, seat)| Tone::Player(seat));
    let errand = acting.errands.first().map(|errand| errand.site.clone());
    let goal = errand.or_else(|| game.calling(acting).map(|calling| calling.place));
    let route = goal.map(|goal| game.route(acting, &goal)).unwrap_or_default();
    // A knight who can take ship here is one move from wherever the ship can go.
    let mut legs = game.legs(&acting.at, acting.aboard);
    if legs.iter().any(|leg| leg.aboard && leg.to == acting.at) {
        legs.extend(game.legs(&acting.at, true));
    }
    let here = index(&acting.at);
    let elsewhere = |place: &usize| *place != here;
    Map::Atlas(Atlas {
        geography: Arc::clone(atlas.geography.get_or_init(|| Arc::new(geography::of(&atlas)))),
        here,
        tone,
        next: legs.iter().map(|leg| index(&leg.to)).filter(elsewhere).collect(),
        reach: reach.iter().map(|name| index(name)).collect(),
        route: route.iter().map(|leg| index(&leg.to)).filter(elsewhere).collect(),
        markers: markers(game, acting),
        legend: legend(game, acting, tone),
    })
}
