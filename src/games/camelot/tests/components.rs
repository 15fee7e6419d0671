//! The invented map and cards against every fact that the rulebook gives about the real ones.

use std::collections::BTreeSet;

use super::*;
use crate::games::camelot::state::atlas::Atlas;
use crate::games::camelot::state::cards::{Cards, Charms};

/// The merged castle chart: a land's roll, its king, and each area with its chances in 36.
const LANDS: &str = "
    2 1 Surluise/Galahaut: Surluise 12, Argyll 12, Loch Linnhe 12
    3 1 Scotland/Carados: Strathclyde 8, Scotland 8, Galloway 8, Celidon Forest 2, Pentland Wood 2, Ae Forest 2, Clyde 2, Almond 2, Nith 2
    4 1 Lothian/Lot: Lothian 9, Bernicia 9, Pentland Wood 6, Almond 6, Tweed 6
    5 1 Northumberland/Clarivaus: Durham 6, Northumberland 6, Yorkshire 6, Bowland Forest 6, Eden 3, Humber 3, Wharfe 3, Tees 3
    6 4 Gore/Uriens: Gore 9, Norfolk 9, Massingham Heath 3, Breckland Forest 3, Terrington Marsh 3, Yare 3, Orwell 3, Ouse 3
    6 3 Strangore/Brandegoris: Strangore 18, Breckland Forest 6, Lea 3, Thames Mouth 6, Orwell 3
    7 1 Jagent/: Wight 3, Hampshire 9, Somerset 6, Bedgebury Forest 3, Bradon Forest 3, Test 3, Thames 3, South Avon 3, North Avon 3
    7 2 Beale-Valet/: Warwick 9, Hereford 9, Charnwood Forest 4, Clun Forest 4, Bradon Forest 4, Severn 2, Welland 1, Usk 1, North Avon 1, Lugg 1
    7 3 Abblasore/: Mercia 18, Charnwood Forest 4, Clun Forest 4, Bowland Forest 4, Severn 1, Ribble 1, Dee 1, Trent 1, Wharfe 2
    7 4 Bedegraine/: Lincoln 18, Charnwood Forest 3, Breckland Forest 3, Lincoln Marsh 3, Holbeach Marsh 3, Humber 2, Trent 2, Glen 1, Nene 1
    7 5 Vagon/: Buckingham 18, Breckland Forest 3, Holbeach Marsh 3, Lea 3, Nene 3, Welland 3, Thames 3
    7 6 Magouns/: Surrey 6, Kent 6, Sussex 6, Bedgebury Forest 6, Medway 3, Arun 3, Thames 3, Thames Mouth 3
    8 3 Wales/Royns: Dyfed 12, Powys 12, Radnor Forest 2, Ysthwyth 2, Usk 2, Lugg 2, Wye 2, Aran 2
    8 4 North Wales/Cradelment: Gwynedd 18, Radnor Forest 2, Clocaenog Forest 2, Clun Forest 2, Dee 2, Aran 2, Ysthwyth 2, Avalon 4, Menai 2
    9 1 Cornwall/Mark: Devon 12, Cornwall 12, Sharpenose Wood 6, Tamar 6
    10 1 Listenoise/Pellam: Listenoise 18, Bowland Forest 6, Ribble 6, Eden 6
    11 1 Ireland/Agwisance: Ireland 30, Servage 6
    12 2 Benwick/Ban: Benwick 12, Artois 12, Seine 6, Somme 6
    12 3 Gaul/Bohrs: Gaul 12, Picardy 12, Orne 6, Seine 6
    12 5 Brittany/Howell: Brittany 36";

fn of_terrain(atlas: &Atlas, terrain: Terrain) -> Vec<&str> {
    atlas.names().filter(|name| atlas.terrain(name) == terrain).collect()
}

#[test]
fn the_shipped_components_are_sound_and_connected() {
    assert_eq!((Atlas::shipped().check(), Cards::shipped().check()), (Ok(()), Ok(())));
}

#[test]
fn both_dice_of_every_land_give_the_castle_charts_areas_which_adjoin_it() {
    let (atlas, cards) = (Atlas::shipped(), Cards::shipped());
    for line in LANDS.trim().lines() {
        let (head, areas) = line.trim().split_once(": ").unwrap();
        let [total, odd, names] = head.splitn(3, ' ').collect::<Vec<_>>()[..] else { panic!() };
        let (land, (name, king)) = (
            atlas.rolled(total.parse().unwrap(), odd.parse().unwrap()).unwrap(),
            names.split_once('/').unwrap(),
        );
        assert_eq!((land.name.as_str(), land.king.as_deref().map_or("", |king| &king[5..])), (name, king));
        assert!(
            king.is_empty()
                || cards
                    .kings
                    .iter()
                    .any(|card| Some(&card.name) == land.king.as_ref() && card.kingdom == name)
        );
        assert_eq!(atlas.land(&land.castle).unwrap().name, name);
        let faces = (0..6).flat_map(|first| (0..6).map(move |second| (first, second)));
        let drawn: Vec<&String> = faces
            .map(|(a, b)| (&land.wilds[a * land.wilds.len() / 6], b))
            .map(|(list, b)| &list[b * list.len() / 6])
            .collect();
        for (area, chances) in areas.split(", ").map(|item| item.rsplit_once(' ').unwrap()) {
            assert_eq!(drawn.iter().filter(|one| **one == area).count().to_string(), chances, "{area}");
            let own = |place: &str| land.provinces.iter().any(|province| province == place);
            assert!(
                own(area) || atlas.links(area).any(own) || area == "Servage",
                "{area} does not adjoin {name}"
            );
        }
        let coastal = land
            .provinces
            .iter()
            .any(|area| atlas.links(area).any(|link| atlas.terrain(link) == Terrain::Sea));
        assert!(coastal || king.is_empty(), "{name} has no coast");
        assert_eq!(land.civility, if king.is_empty() { 1 } else { -i32::from(land.roll.0 <= 4) });
        assert_eq!(land.overseas, land.roll.0 >= 11);
    }
}

#[test]
fn the_map_has_the_rulebooks_counts_and_places() {
    let atlas = Atlas::shipped();
    let count = |terrain| of_terrain(&atlas, terrain).len();
    assert_eq!(atlas.lands.iter().map(|land| land.provinces.len()).sum::<usize>(), 37);
    assert_eq!(
        atlas.lands.iter().filter(|land| land.king.is_none()).map(|land| land.provinces.len()).sum::<usize>(),
        11
    );
    assert_eq!([Terrain::Sea, Terrain::Forest, Terrain::Waste, Terrain::Castle].map(count), [6, 13, 3, 21]);
    assert_eq!(of_terrain(&atlas, Terrain::Shrine), ["Canterbury", "Llanthony", "Rome"]);
    let lands = [
        "Canterbury",
        "Llanthony",
        "Carbonek",
        "Camelot",
        "Camelot Town",
        "Tintagel",
        "Howel",
        "St. Andrew",
        "Barflete",
        "York",
    ];
    let expected = [
        "Magouns",
        "Wales",
        "Listenoise",
        "Jagent",
        "Jagent",
        "Cornwall",
        "Brittany",
        "Lothian",
        "Benwick",
        "Northumberland",
    ];
    assert_eq!(lands.map(|place| atlas.land(place).unwrap().name.as_str()), expected);
    assert_eq!((atlas.around("Canterbury"), atlas.around("Rome Town")), ("Kent", "Road to Rome"));
    for land in &atlas.lands {
        let own = |place: &&str| {
            atlas.land(place).is_some_and(|its| its.name == land.name)
                && *place != land.castle
                && atlas.terrain(place).is_settlement()
        };
        let havens: Vec<&str> = atlas.names().filter(own).collect();
        match land.name.as_str() {
            _ if land.king.is_none() || land.name == "Strangore" => assert_eq!(land.haven, "London"),
            "Lothian" | "Benwick" => assert!(havens.contains(&land.haven.as_str())),
            _ => {
                assert_eq!(havens, Vec::from_iter((land.haven != land.castle).then_some(land.haven.as_str())))
            }
        }
    }
}

#[test]
fn the_map_has_the_rulebooks_links() {
    let atlas = Atlas::shipped();
    let linked = |a: &str, b: &str| atlas.links(a).any(|link| link == b);
    let pairs = [
        ("Mercia", "Listenoise"),
        ("Terrington Marsh", "Gore"),
        ("Terrington Marsh", "Norfolk"),
        ("Lincoln", "North Sea"),
        ("Camelot", "Test"),
    ];
    assert!(
        pairs.iter().all(|(a, b)| linked(a, b))
            && of_terrain(&atlas, Terrain::Waste).iter().all(|marsh| linked(marsh, "North Sea"))
    );
    assert!(
        of_terrain(&atlas, Terrain::Sea).iter().all(|sea| !linked(sea, "Buckingham"))
            && atlas.links("Faerie").next().is_none()
    );
    let sailed = atlas.names().flat_map(|name| {
        atlas.legs(
            name,
            atlas.terrain(name) == Terrain::Sea || atlas.legs(name, false).iter().any(|leg| leg.aboard),
        )
    });
    let rivers: BTreeSet<String> = sailed
        .filter(|leg| leg.aboard && atlas.terrain(&leg.to) == Terrain::River)
        .map(|leg| leg.to)
        .collect();
    assert_eq!(Vec::from_iter(rivers), ["Orne", "Test", "Thames", "Thames Mouth"]);
    assert!(
        ["Camelot", "Camelot Town", "Tintagel", "Howel"]
            .iter()
            .all(|port| atlas.legs(port, false).iter().any(|leg| leg.aboard))
    );
    let sim = alone();
    let sails = |to: &str| sim.game.route(sim.me(), to).iter().any(|leg| leg.aboard);
    assert!(
        ["Wight", "Avalon", "Servage", "Ireland", "Benwick", "Gaul", "Brittany", "Rome"]
            .into_iter()
            .all(sails)
    );
    let mainland = atlas.lands.iter().filter(|land| !land.overseas).map(|land| land.castle.as_str());
    assert!(mainland.into_iter().all(|castle| !sails(castle)));
}

#[test]
fn the_map_is_true_to_the_compass() {
    let atlas = Atlas::shipped();
    let ordered =
        |names: &[&str], key: fn((i32, i32)) -> i32| names.is_sorted_by_key(|name| key(atlas.point(name)));
    assert!(ordered(
        &[
            "Rome",
            "Gaul",
            "Cornwall",
            "Hampshire",
            "Warwick",
            "Mercia",
            "Yorkshire",
            "Durham",
            "Lothian",
            "Surluise"
        ],
        |point| point.0
    ));
    assert!(ordered(
        &["Ireland", "Dyfed", "Hereford", "Warwick", "Buckingham", "Strangore", "Norfolk", "Artois", "Rome"],
        |point| point.1
    ));
    for name in atlas.names().filter(|name| atlas.terrain(name) != Terrain::Sea && *name != "Road to Rome") {
        let apart = |other: &str| {
            (atlas.point(name).0 - atlas.point(other).0).abs()
                + (atlas.point(name).1 - atlas.point(other).1).abs() * 3 / 5
        };
        assert!(
            atlas
                .links(name)
                .filter(|other| atlas.terrain(other) != Terrain::Sea)
                .all(|other| apart(other) < 220),
            "{name}"
        );
    }
}

#[test]
fn the_cards_are_as_the_rulebook_describes_them() {
    let cards = Cards::shipped();
    assert_eq!([&cards.knights, &cards.kings, &cards.ladies].map(Vec::len), [75, 15, 30]);
    let (round_table, common): (Vec<_>, Vec<_>) = cards.knights.iter().partition(|card| card.arthurian);
    let mean = |deck: &[&crate::games::camelot::state::cards::Card]| {
        deck.iter().fold((0, 0), |sum, card| {
            (sum.0 + card.cp * 100 / deck.len() as i32, sum.1 + card.vl * 100 / deck.len() as i32)
        })
    };
    assert!(round_table.len() >= 12 + 6 && common.len() >= 5 + 6);
    assert!(mean(&round_table).0 > mean(&common).0 && mean(&round_table).1 < mean(&common).1);
    assert!(
        common.iter().any(|card| card.vl >= 10 && card.cp >= 200)
            && common.iter().filter(|card| card.vl >= 6).count() >= 3 + 6
    );
    assert!(
        ["King Arthur", "Pellam", "Elaine", "Sir Bors", "Percival"].iter().all(|name| card(name).vl <= 1)
            && card("Galahad").vl == 0
    );
    assert_eq!((card("Queen of North Wales").kind, card("Queen of North Wales").vl), (Kind::Enchantress, 9));
    assert!(["Phelot", "Trian", "Bryan of the Lake"].iter().all(|name| card(name).wl() > 0));
    assert!(
        cards.ladies.iter().all(|lady| card(&lady.name).wl() == 1)
            && cards.ladies.iter().any(|lady| lady.vl >= 6)
    );
    assert_eq!(
        (
            cards.charms(&Being::morgan()),
            Being::morgan().vl,
            cards.charms(&Being::chit(Kind::Druid, "druid", 1)).seduction
        ),
        (Charms { award: 30, seduction: 5 }, 12, 3)
    );
    let levels = |chits: &[(String, i32)]| {
        chits.iter().map(|(name, wl)| format!("{name} {wl}")).collect::<Vec<_>>().join(", ")
    };
    assert_eq!(levels(&cards.animals), "badger 1, brachet 2, palfrey 3, hart 4, wolf 5, boar 6");
    assert_eq!(
        levels(&cards.monsters),
        "lion 5, bear 6, troll 7, troll 8, ogre 9, ogre 10, dragon 12, serpent 16, giant 18, giant 20, giant 22, dragon 25"
    );
    assert!(cards.brigands.len() >= 10 && cards.brigands.iter().all(|wl| (1..=6).contains(wl)));
    assert!(cards.ships.iter().all(|crew| *crew < 35) && cards.ships.iter().any(|crew| *crew <= 10));
}

#[test]
fn a_slain_card_is_never_drawn_and_the_deck_is_reshuffled_at_half() {
    let mut sim = alone();
    sim.game.slain.insert("Sir Kay".to_owned());
    let drawn: Vec<String> = (0..300).map(|_| sim.run("Meet(Knight)", "").game.them().name).collect();
    assert_eq!(drawn[..30].iter().collect::<BTreeSet<_>>().len(), 30);
    assert!(
        !drawn.contains(&"Sir Kay".to_owned())
            && drawn.iter().all(|name| sim.game.castles.iter().all(|castle| castle.owner.name != *name))
    );
}
