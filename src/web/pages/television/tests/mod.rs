//! The television's page, and the pieces that phones share with it.

use std::sync::Arc;

use super::draw;
use crate::engine::audience::Audience::Players;
use crate::engine::entry::{Entry, Marks, Occasion, OccasionKind, Passage, Pool, Roll};
use crate::engine::pending::{PendingRoll, PendingSheet};
use crate::engine::staging::{Moment, Piece, PieceKind};
use crate::engine::table_view::{Bookmark, Content, Focus, Play, TableView};
use crate::engine::view::{Align, Clock, Geography, Map, Panel, Preview, Row, Stage, Tone};
use crate::tests::play::{self, fresh, party};
use crate::tests::store::Folder;
use crate::web::pages::maps::{self, Spot};
use crate::web::pages::{dice, moment, qr, rows, story};

const HOSTILE: &str = "<x-evil a='b'>\"onx=\"1&\u{202e}";

fn view(game: &play::Play) -> TableView {
    TableView::of(&game.campaign, &Focus::default())
}

fn page(view: &TableView) -> String {
    draw("The Bells", crate::games::find("trials").unwrap().about(), view)
}

fn sample(game: &str) -> TableView {
    let folder = Folder::new();
    let name = folder.saves.sample(crate::games::find(game).unwrap().about(), Some(2)).unwrap();
    TableView::of(&folder.saves.read(&name).unwrap().1, &Focus::default())
}

fn play_of(view: TableView) -> Play {
    let Content::Play(play) = view.content else { panic!("{view:?}") };
    *play
}

fn showing(play: Play) -> TableView {
    TableView { evening: None, scene: None, content: Content::Play(Box::new(play)), invitation: None }
}

fn map(game: &str) -> Map {
    play_of(sample(game)).stage.unwrap().map.unwrap()
}

fn spot(index: usize, words: &str) -> Spot {
    let words = words.to_owned();
    Spot { index, field: words.clone(), value: index.to_string(), label: words.clone(), form: words }
}

/// The numbers in one attribute of each element that starts with `opening`.
fn numbers(html: &str, opening: &str, attribute: &str) -> Vec<f64> {
    let number =
        |element: &str| element.split_once(&format!(" {attribute}=\""))?.1.split('"').next()?.parse().ok();
    html.split(opening).skip(1).map(|element| number(element).unwrap()).collect()
}

#[track_caller]
fn stays_text(html: &str) {
    assert!(html.contains("x-evil"), "the text is missing: {html}");
    for fault in ["<x-evil", "\"onx", "1&\u{202e}", "\u{202e}", "style=", "<script"] {
        assert!(!html.contains(fault), "{fault}: {html}");
    }
}

fn hostile_rows() -> Vec<Row> {
    let (text, span) = (|| HOSTILE.to_owned(), || Tone::Bad.span(HOSTILE));
    let page = format!("# `{HOSTILE}`\n\n- one\n    - `{HOSTILE}`\n\n[link](http://example.org) {HOSTILE}");
    vec![
        Row::Text(vec![span()]),
        Row::Centred(vec![span()]),
        Row::Heading(text()),
        Row::Item(text(), vec![span()]),
        Row::Table(vec![(text(), Align::Right)], vec![vec![span()]]),
        Row::List(vec![span()]),
        Row::CentredList(vec![span()]),
        Row::meter(text(), f64::NAN, span()),
        Row::Clock(Clock { name: span(), size: 4, filled: 1, tone: Tone::Bad, note: text() }),
        Row::Markdown(page),
    ]
}

fn hostile_entry() -> Entry {
    let text = || HOSTILE.to_owned();
    let pools = vec![Pool { label: text(), tally: text(), ..Pool::of(&[3]) }];
    Entry {
        text: format!("First {HOSTILE}"),
        roll: Some(Roll { pools, outcome: text(), ..Roll::default() }),
        notes: vec![format!("“{HOSTILE}”"), format!("({HOSTILE})")],
        picture: Some(text()),
        occasions: vec![Occasion { kind: OccasionKind::Relic, title: text(), text: format!("Of {HOSTILE}") }],
        ..Entry::default()
    }
}

#[test]
fn hostile_text_stays_text_in_every_row_and_entry() {
    for row in hostile_rows() {
        stays_text(&rows::rows(&[row]));
    }
    stays_text(&rows::panel(&Panel { title: HOSTILE.to_owned(), rows: Vec::new() }));
    let passages = vec![Passage { headed: true, brief: HOSTILE.to_owned(), ..Passage::default() }];
    for entry in [hostile_entry(), Entry { passages, occasions: Vec::new(), ..hostile_entry() }] {
        stays_text(&story::entry(&entry, false));
        stays_text(&story::entry(&entry, true));
    }
    assert!(!rows::rows(&hostile_rows()).contains("href"));
    assert_eq!(rows::rows(&[Row::Picture("../campaign.ron".to_owned())]), "");
}

#[test]
fn hostile_text_stays_text_in_every_moment_and_pane() {
    let (text, rows) = (|| HOSTILE.to_owned(), hostile_rows);
    let preview = Preview { ask: text(), odds: rows(), tables: rows(), ..Preview::of(rows()) };
    let moments = [
        Moment::Words(Piece {
            kind: PieceKind::Scene,
            title: text(),
            rows: rows(),
            picture: Some(text()),
            entries: vec![],
        }),
        Moment::Rolling(PendingRoll { who: Vec::new(), caption: text(), preview, has_stakes: false }),
        Moment::Making(PendingSheet {
            title: text(),
            name: text(),
            rows: rows(),
            writing: 99,
            remarks: rows(),
        }),
        Moment::Rolled { entry: Entry { occasions: Vec::new(), ..hostile_entry() }, narrator: Some(text()) },
        Moment::Occasion { entry: hostile_entry(), narrator: Some(text()) },
    ];
    let mut play = play_of(view(&party("")));
    (play.party.title, play.party.columns, play.party.progress) = (text(), vec![text()], rows());
    let member = &mut play.party.members[0];
    (member.name, member.conditions, member.assets) = (text(), vec![Tone::Bad.span(HOSTILE)], rows());
    (play.awaited, play.offers, play.story) =
        (vec![Tone::Bad.span(HOSTILE)], vec![text()], vec![hostile_entry()]);
    let board =
        Stage { map: Some(map("jagd")), panel: Panel { title: text(), rows: rows() }, ..Stage::default() };
    for moment in moments {
        stays_text(&moment::compact(&moment));
        for stage in [None, Some(board.clone())] {
            let view = showing(Play { moment: Some(moment.clone()), stage, ..play.clone() });
            stays_text(&page(&TableView { scene: Some(text()), ..view }));
        }
    }
    let about = crate::games::find("trials").unwrap().about();
    for invitation in [None, Some(text())] {
        stays_text(&draw(
            HOSTILE,
            about,
            &TableView { evening: None, scene: None, content: Content::Blank, invitation },
        ));
    }
}

#[test]
fn hostile_text_stays_text_on_both_maps_and_their_buttons() {
    let (Map::Grid(mut grid), Map::Atlas(mut atlas)) = (map("jagd"), map("camelot")) else { panic!() };
    let (text, span) = (|| HOSTILE.to_owned(), || Tone::Bad.span(HOSTILE));
    for square in &mut grid.squares {
        square.title = span();
        square.pieces.iter_mut().for_each(|piece| piece.sign = span());
    }
    grid.legend.full.push(span());
    let old = &atlas.geography;
    let mut geography = Geography {
        name: text(),
        coasts: old.coasts.clone(),
        kingdoms: old.kingdoms.clone(),
        places: old.places.clone(),
        regions: old.regions.clone(),
        links: old.links.clone(),
        ..**old
    };
    geography.places.iter_mut().for_each(|place| place.name = text());
    geography.kingdoms.iter_mut().for_each(|kingdom| kingdom.name = text());
    atlas.geography = Arc::new(geography);
    for (marker, sign) in
        atlas.markers.iter_mut().zip([format!("[{HOSTILE}]"), format!("■{HOSTILE}"), text()])
    {
        marker.sign.text = sign;
    }
    atlas.legend.push((span(), text()));
    let spots = [0, atlas.here, usize::MAX].map(|index| spot(index, HOSTILE));
    for map in [Map::Grid(grid), Map::Atlas(atlas)] {
        stays_text(&maps::large(&map));
        stays_text(&maps::tappable(&map, &spots));
    }
}

#[test]
fn every_samples_page_is_small_and_the_same_each_time_and_loads_nothing_from_elsewhere() {
    for game in ["trials", "heroquest", "destiny", "jagd", "camelot"] {
        let mut play = play_of(sample(game));
        play.in_full = true;
        let view = showing(play);
        let html = page(&view);
        assert!(html.len() < 50_000, "{game}: {}", html.len());
        assert!(["style=", "<script", "//", "NaN"].iter().all(|fault| !html.contains(fault)), "{html}");
        assert_eq!(html, page(&view));
    }
    let Map::Atlas(atlas) = map("camelot") else { panic!() };
    let spots: Vec<Spot> = atlas.reach.iter().map(|place| spot(*place, "Ride")).collect();
    assert!(maps::tappable(&Map::Atlas(atlas), &spots).len() < 28_000);
}

#[test]
fn a_long_text_that_has_left_the_stage_is_no_longer_sent_whole() {
    let text = "The snow goes on falling. ".repeat(150);
    let html = page(&view(&party(&format!("say Begin. {text}End.\ntrial Arain warfare successes=3"))));
    assert!(html.contains("Begin.") && !html.contains("End."), "{html}");
}

#[test]
fn narration_is_sent_whole_with_the_gms_page() {
    let game = party(&(1..=9).map(|n| format!("say Paragraph {n}.\n")).collect::<String>());
    let at = |subject: String| {
        let focus = Focus { bookmark: Bookmark { subject, page: 2, pages: 3 }, ..Focus::default() };
        page(&TableView::of(&game.campaign, &focus))
    };
    let html = at(view(&game).content.subject());
    let places: Vec<usize> = (1..=9).map(|n| html.find(&format!("Paragraph {n}.")).unwrap()).collect();
    assert!(places.is_sorted() && html.contains(r#"data-page="2" data-pages="3""#), "{html}");
    assert!(at("another text".to_owned()).contains(r#"data-page="0""#));
}

#[test]
fn a_blank_screen_and_an_invitation_show_nothing_of_play() {
    let mut game = party("scene Ford text=Wet.");
    let link = "http://192.168.1.20:7373/join/abc/";
    let html = page(&TableView { invitation: Some(link.to_owned()), ..view(&game) });
    assert!(html.contains(link) && html.contains(&qr::code(link).unwrap()) && !html.contains("Ford"));
    let html = page(&view(game.run("blank")));
    assert!(html.contains("The Bells") && !html.contains("Ford") && !html.contains("Arain"), "{html}");
}

#[test]
fn a_code_has_its_quiet_zone_and_a_link_that_is_too_long_has_no_code() {
    // The smallest code is 21 modules wide, and begins with the seven dark ones of a corner's square.
    let code = qr::code("http://a").unwrap();
    assert!(code.contains(r#"viewBox="0 0 29 29""#) && code.contains(r#" d="M4 4h7v1h-7z"#), "{code}");
    assert_eq!(qr::code(&"x".repeat(4000)), None);
}

#[test]
fn the_pictures_that_a_view_names_are_those_that_its_page_shows() {
    let name = format!("{}.png", "a".repeat(40));
    let mut play = play_of(view(&party("scene Ford")));
    let Some(Moment::Words(piece)) = &mut play.moment else { panic!() };
    piece.picture = Some(name.clone());
    play.story[0].picture = Some(format!("{}.png", "b".repeat(40)));
    let panel = Panel { title: "Chart".to_owned(), rows: vec![Row::Picture(name.clone())] };
    let spotlit =
        TableView { content: Content::Spotlight(panel, Bookmark::default()), ..showing(play.clone()) };
    for view in [showing(play), spotlit] {
        let html = page(&view);
        assert_eq!(moment::pictures(&view), [&name]);
        assert!(html.matches("<img").count() == 1 && html.contains(&format!(r#"src="picture/{name}""#)));
    }
}

#[test]
fn a_die_says_in_words_what_its_look_means_and_has_pips_only_if_it_is_a_cube() {
    let html = |pool: Pool| dice::roll(&Roll { pools: vec![pool], ..Roll::default() });
    let marks = Marks { dropped: vec![0], exploded: vec![1], successes: vec![1], ..Marks::default() };
    let free = html(Pool { marks, ..Pool::of(&[1, 6]) });
    assert!(
        ["\"1, dropped\"", "\"6, exploded, success\"", "dropped: 1"].iter().all(|words| free.contains(words)),
        "{free}"
    );
    assert!(html(Pool { passing: 0b110_0000, ..Pool::of(&[2, 5]) }).contains("pips p5 passes"));
    let tens = html(Pool { passing: 0b111_1000_0000, ..Pool::of(&[2, 5]) });
    assert!(tens.contains("die ten fails") && !tens.contains("pips"), "{tens}");
    assert!(!html(Pool { passing: 0b1_1110, ..Pool::of(&[3]) }).contains("pips") && !free.contains("pips"));
}

#[test]
fn a_clock_has_a_segment_for_each_step_and_says_how_full_it_is() {
    let clock =
        Clock { name: Tone::Plain.span("Dawn"), size: 6, filled: 2, tone: Tone::Bad, note: String::new() };
    let html = rows::rows(&[Row::Clock(clock)]);
    let (empty, filled) = html.split_once("filled").unwrap();
    assert_eq!((empty.matches("M0 0").count(), filled.matches("M0 0").count()), (4, 2));
    assert!(html.contains("2 of 6"));
}

#[test]
fn each_occasion_has_its_own_emblem_and_frame() {
    use OccasionKind::{Clock, Death, Grail, Relic, Revelation, Victory};
    let play = play_of(view(&party("trial Arain warfare dice=1,2,3,4,6,8")));
    let Some(Moment::Rolled { entry, .. }) = &play.moment else { panic!() };
    let mut emblems = std::collections::BTreeSet::new();
    for kind in [Revelation, Relic, Death, Clock, Grail, Victory] {
        let occasions =
            vec![Occasion { kind, title: "Kay".to_owned(), text: "It was the miller.".to_owned() }];
        let moment = Some(Moment::Occasion { entry: Entry { occasions, ..entry.clone() }, narrator: None });
        let html = page(&showing(Play { moment, ..play.clone() }));
        assert!(html.contains(&format!("framed {kind:?}")) && html.contains("It was the miller."), "{html}");
        assert_eq!(html.matches("class=\"die").count(), 6);
        emblems.insert(html.split("\"emblem\"").nth(1).unwrap().split("</svg>").next().unwrap().to_owned());
    }
    assert_eq!(emblems.len(), 6);
}

#[test]
fn whoever_is_acting_is_marked_and_a_new_campaign_shows_its_premise() {
    let mut play = play_of(view(&party("")));
    play.acting = vec![play.party.members[1].id];
    let marked = format!(r#"member acting"><p class="who"><b>{}"#, play.party.members[1].name);
    assert!(page(&showing(play)).contains(&marked));
    let campaign = fresh("jagd", 1);
    assert!(
        page(&TableView::of(&campaign, &Focus::default())).contains(campaign.world(Players).about().title)
    );
}

#[test]
fn every_spot_gets_one_button_and_those_on_the_map_suit_a_thumb_wherever_the_knight_is() {
    let Map::Atlas(mut atlas) = map("camelot") else { panic!() };
    let geography = Arc::clone(&atlas.geography);
    let (mut on_map, mut all) = (0, 0);
    for here in 0..geography.places.len() {
        let other =
            |(from, to): &(usize, usize)| (*from == here).then_some(*to).or((*to == here).then_some(*from));
        (atlas.here, atlas.next) = (here, geography.links.iter().filter_map(other).collect());
        let spots: Vec<Spot> = atlas.next.iter().map(|place| spot(*place, "to")).collect();
        let html = maps::tappable(&Map::Atlas(atlas.clone()), &spots);
        let mut values: Vec<usize> =
            numbers(&html, "<button", "value").iter().map(|value| *value as usize).collect();
        let mut wanted = atlas.next.clone();
        values.sort_unstable();
        wanted.sort_unstable();
        assert_eq!(values, wanted);
        let [x, y, width, height] =
            ["x", "y", "width", "height"].map(|name| numbers(&html, "<foreignObject", name));
        for one in 0..x.len() {
            assert!(
                width[one] >= 44.0 && height[one] >= 44.0 && x[one] >= 0.0 && x[one] + width[one] <= 330.0
            );
            let is_clear_of = |a: usize, b: usize| x[a] + width[a] <= x[b] || y[a] + height[a] <= y[b];
            assert!((0..one).all(|other| is_clear_of(one, other) || is_clear_of(other, one)), "{html}");
        }
        (on_map, all) = (on_map + x.len(), all + spots.len());
    }
    assert!(on_map * 4 >= all * 3, "only {on_map} of {all} are on the map");
}

#[test]
fn a_grids_button_covers_its_square() {
    let html = maps::tappable(&map("jagd"), &[spot(7, "to")]);
    // The eighth of five by five is the third of the second row, and each takes 120 units with its gap.
    let area = ["x", "y", "width", "height"].map(|name| numbers(&html, "<foreignObject", name));
    assert_eq!(area, [[242.0], [122.0], [116.0], [116.0]]);
    assert!(html.contains(r#"form="to" name="to" value="7" aria-label="to""#));
}
