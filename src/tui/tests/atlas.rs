//! Camelot's map on both screens.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::{Laptop, frame, laptop_for, text};
use crate::engine::audience::Audience;
use crate::engine::view::{Atlas, Place, Terrain, Tone};
use crate::games::camelot::tests::commands::QUEST;
use crate::layout::atlas::{self, Framing, Ink, Picture};
use crate::tui::input::{Input, Key};
use crate::tui::terminal::Screen;

/// The map's room on the dashboard at 80×24, 120×36 and 160×48.
const SIZES: [(usize, usize); 3] = [(40, 12), (70, 21), (94, 32)];

fn table(script: &str) -> Laptop {
    laptop_for("camelot", &format!("{QUEST}{script}"))
}

fn atlas_of(table: &Laptop) -> Atlas {
    let board = table.saved().campaign.world(Audience::Players).board();
    board.stage.unwrap().atlas().unwrap().clone()
}

fn lay(atlas: &Atlas, (width, height): (usize, usize)) -> Picture {
    atlas::lay(atlas, width, height, Framing::default())
}

#[test]
fn names_keep_their_places_as_a_knight_moves() {
    let mut atlas = atlas_of(&table(""));
    let geography = atlas.geography.clone();
    for size in SIZES {
        let mut seen = Vec::new();
        for place in 0..geography.places.len() {
            atlas.here = place;
            atlas.markers[0].place = place;
            let close = lay(&atlas, size).close;
            let is_name = |text: &str| {
                let has_sign = |place: &&Place| !matches!(place.terrain, Terrain::Sea | Terrain::Beyond);
                geography.places.iter().filter(has_sign).any(|place| place.name == text)
            };
            let labels = close.labels.into_iter().filter(|label| is_name(&label.text));
            let names: Vec<_> = labels.map(|label| (label.text, label.column, label.row)).collect();
            match seen.iter().find(|(window, _)| *window == close.window) {
                Some((_, earlier)) => assert_eq!(*earlier, names),
                None => seen.push((close.window, names)),
            }
        }
        assert!(seen.iter().any(|(_, names)| names.iter().any(|name| name.0 == "HAMPSHIRE")));
        assert!(seen.len() * 2 < geography.places.len(), "{} views at {size:?}", seen.len());
    }
}

#[test]
fn six_knights_at_any_one_place_are_all_on_the_island_in_their_colours() {
    let seats = ["Alfred", "Bors", "Conan", "Dinas", "Ector", "Fergus"].map(|name| format!("seat {name}\n"));
    let mut atlas = atlas_of(&laptop_for("camelot", &format!("{}start basic", seats.concat())));
    for place in 0..atlas.geography.places.len() {
        atlas.here = place;
        atlas.markers.iter_mut().for_each(|marker| marker.place = place);
        for size in SIZES {
            let labels = lay(&atlas, size).island.labels;
            for seat in 0..6 {
                let mut own = labels.iter().filter(|label| label.ink == Ink::Marker(Tone::Player(seat)));
                assert!(own.any(|label| label.text.contains(&(seat + 1).to_string())), "{place} {size:?}");
            }
        }
    }
}

#[test]
fn a_click_on_the_island_or_on_the_whole_map_chooses_a_place() {
    let mut large = table("");
    large.size = (160, 48);
    large.click("Ireland").shows("› Ireland");

    let mut small = table("");
    small.press("<F3>").shows("† shrine").hides("Decide");
    small.click("HAMPSHIRE").press("<Enter>").has("Alfred.at=Hampshire");
}

#[test]
fn a_ride_that_is_being_planned_is_drawn_and_its_places_have_no_numbers() {
    let dots = |table: &mut Laptop| {
        let screen = text(&frame(&mut table.app, (160, 48)));
        let map: String = screen.lines().take(32).flat_map(|line| line.chars().take(94)).collect();
        map.matches(Atlas::ROUTE).count()
    };
    let mut table = laptop_for("camelot", "seat Alfred\nstart basic");
    table.size = (160, 48);
    table.press("g").shows("Hampshire").hides("2 Hampshire");
    let before = dots(&mut table);
    table.press("Lothian<Tab>");
    assert!(dots(&mut table) > before, "{}", table.screen());
}

#[test]
fn the_whole_map_can_be_moved_and_closed() {
    let mut table = table("");
    table.press("<F3>").shows("HAMPSHIRE").press("<Up><Up><Up>").hides("HAMPSHIRE");
    table.press("<Home>").shows("HAMPSHIRE").press("<F3>").shows("Decide");
    laptop_for("camelot", "").press("<F3>").shows("There is no map");
}

#[test]
fn the_players_screen_can_show_the_map_alone() {
    let table = table("");
    let mut watcher = table.watcher();
    watcher.handle(Input::Key(Key::Char('m')));
    let screen = text(&frame(&mut watcher, (80, 24)));
    assert!(screen.contains("[1] Alfred") && !screen.contains("The story"), "{screen}");
}

#[test]
fn a_map_is_drawn_in_whatever_room_it_gets() {
    let atlas = atlas_of(&table(""));
    for (width, height) in
        (0..6).chain([38, 100]).flat_map(|width| [0, 1, 2, 5, 40].map(|high| (width, high)))
    {
        let mut terminal = ratatui::Terminal::new(ratatui::backend::TestBackend::new(100, 40)).unwrap();
        let area = Rect::new(0, 0, width, height);
        let paint = |frame: &mut ratatui::Frame| {
            crate::tui::canvas::frame(frame, Default::default(), |canvas, _| {
                crate::tui::atlas::draw(canvas, area, &atlas, Framing::default())
            });
        };
        let drawn: &Buffer = terminal.draw(paint).unwrap().buffer;
        let mut outside = drawn.area.positions().filter(|at| !area.contains(*at));
        assert!(outside.all(|at| drawn[at].symbol() == " "), "{width}×{height}");
    }
}
