//! What the map shows round one knight.

use crate::engine::view::{Atlas, Map, Place, Tone};
use crate::games::camelot::rules::prelude::{Camelot, Knight, Terrain};
use crate::games::camelot::state::realm::Grail;

pub const ERRAND: &str = "!";
pub const GRAIL: &str = "◆";
pub const WIZARD: &str = "✶";

/// A place's label on the map: the sign of its terrain, and its name without a word such as "Castle" that the sign
/// already says.
fn label(terrain: Terrain, name: &str) -> String {
    let short = name
        .trim_start_matches("Castle ")
        .trim_end_matches(" Castle")
        .trim_end_matches(" Forest")
        .trim_end_matches(" Wood")
        .trim_end_matches(" Marsh");
    match terrain {
        Terrain::Country | Terrain::Beyond => name.to_uppercase(),
        Terrain::Sea => name.to_owned(),
        Terrain::Forest => format!("♣{short}"),
        Terrain::River => format!("~{name}"),
        Terrain::Waste => format!("≈{short} marsh"),
        Terrain::Town => format!("○{name}"),
        Terrain::Castle => format!("■{}", short.trim_end_matches(" Tower").trim_end_matches("'s castle")),
        Terrain::Shrine => format!("†{name}"),
    }
}

/// The signs of what is at a place: knights by their numbers, errands, the Grail and the wizard.
fn tokens(game: &Camelot, acting: &Knight, place: &str) -> String {
    let knights = game
        .knights
        .iter()
        .zip(1..)
        .filter(|(knight, _)| knight.at == place)
        .map(|(_, number)| format!("[{number}]"));
    let errand = |knight: &Knight| knight.errands.iter().any(|errand| errand.site == place);
    let others = game
        .knights
        .iter()
        .zip(1..)
        .filter(|(knight, _)| knight.id != acting.id && errand(knight))
        .map(|(_, number)| format!("{ERRAND}{number}"));
    let grail = match &game.grail {
        Some(Grail::At(castle)) => castle == place,
        Some(Grail::Borne(id)) => game.knight(*id).at == place,
        None => false,
    };
    let signs = [(errand(acting), ERRAND), (grail, GRAIL), (game.wizard.as_deref() == Some(place), WIZARD)];
    knights
        .chain(others)
        .chain(signs.into_iter().filter(|sign| sign.0).map(|sign| sign.1.to_owned()))
        .collect()
}

pub fn around(game: &Camelot, acting: &Knight, reach: &[String]) -> Map {
    let (atlas, near) = (game.atlas(), game.legs(&acting.at, acting.aboard));
    let built = game.castles.iter().filter(|castle| castle.area.is_some()).map(|castle| castle.name.as_str());
    let route = acting.errands.first().map(|errand| game.route(acting, &errand.site)).unwrap_or_default();
    let entry = |name: &str| {
        let (terrain, tokens) = (game.terrain(name), tokens(game, acting, name));
        let (rank, tone) = match () {
            () if name == acting.at => (0, Tone::Accent),
            () if game.knights.iter().any(|knight| knight.at == name) => (1, Tone::Strong),
            () if !tokens.is_empty() => (1, Tone::Bad),
            () if route.iter().any(|leg| leg.to == name) => (2, Tone::Good),
            () if near.iter().any(|leg| leg.to == name) => (3, Tone::Strong),
            () if reach.iter().any(|place| place == name) => {
                (4 + i32::from(terrain != Terrain::Country), Tone::Plain)
            }
            () => (6 + i32::from(terrain != Terrain::Country), Tone::Dim),
        };
        let point = atlas.point(game.mapped(name));
        (rank, Place { word: name.to_owned(), point, label: label(terrain, name), tokens, tone })
    };
    let mut places: Vec<(i32, Place)> = atlas.names().chain(built).map(entry).collect();
    places.retain(|(_, place)| !place.tokens.is_empty() || game.terrain(&place.word) != Terrain::Beyond);
    places.sort_by_key(|(rank, _)| *rank);
    Map::Atlas(Atlas {
        centre: atlas.point(game.mapped(&acting.at)),
        coasts: atlas.coasts.clone(),
        places: places.into_iter().map(|(_, place)| place).collect(),
    })
}
