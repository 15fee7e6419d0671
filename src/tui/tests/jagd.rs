//! Die Jagd nach dem Gral by keystroke and click.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::{Laptop, laptop_for};
use crate::engine::audience::Audience::Players;
use crate::games::jagd::tests::{OPENING, THREE};

fn table(script: &str) -> Laptop {
    laptop_for("jagd", &format!("{THREE}{script}"))
}

#[test]
fn a_move_is_announced_and_allowed_in_five_keys() {
    table(OPENING).within(5, "t34<Enter>y").has("hunt.initiates.t3=Tortosa");
}

#[test]
fn a_move_is_made_by_mouse() {
    table(OPENING).click("T4").click("Rhodes─").click("Enter").click("Allow").has("hunt.initiates.t4=Rhodes");
}

#[test]
fn an_auction_shows_its_claims_on_both_screens_and_refuses_a_false_one() {
    let mut table = table(OPENING);
    table.press("t34<Enter>o313").hides("does not show").press("<Enter>").shows("does not show");
    table.press("<Esc>o312<Enter>m<Enter>y").has("hunt.initiates.t3=Tortosa Manuel.revealed.t3=12");
    assert!(table.television().lines().any(|line| line.contains("Manuel") && line.contains("·  12")));
}

#[test]
fn a_sheet_shows_only_behind_the_curtain() {
    let mut table = table("");
    table.press("s").shows("Pass the laptop to Gregor").hides("Left").press(" 37").shows("Left 63");
    assert!(!table.television().contains("37"));
    table.press("<^s>").hides("37").press("<^g>").hides("37").press("v2 ").shows("Inga's sheet").hides("37");
    table.press("<Esc>v1 ").shows("37").press("<^g>").hides("37").press("<^g>").hides("37");
}

#[test]
fn an_abandoned_or_typed_assignment_is_not_kept_for_the_next_player() {
    table("")
        .press("s 37<Esc>s ")
        .hides("37")
        .press("<Esc>:assign a1=37")
        .hides("37")
        .press("<Enter>:<Up>")
        .hides("37");
}

#[test]
fn a_table_of_eight_is_whole_at_the_smallest_size() {
    let seats: String = (1..=8).map(|n| format!("seat Maximiliane{n}\n")).collect();
    let mut table = laptop_for("jagd", &format!("{seats}start"));
    for screen in [table.screen(), table.television()] {
        for words in ["Kassel", "Maximiliane8", "A1 Mansur", "I8 Big Leopold"] {
            assert!(screen.contains(words), "no {words}");
        }
    }
    table.press("s 15").shows("Kassel").shows("Maximiliane8").shows("T3 Alberto Castellano");
    table.shows("I8 Big Leopold").shows("Left 85").shows("6 of 1").hides(" more").has("hunt.opening=true");
}

#[test]
fn opening_a_sheet_is_logged_at_once_and_a_slip_behind_the_curtain_is_not() {
    let mut table = table(OPENING);
    table.press("v3 ");
    assert_eq!(table.saved().last(), "8 Manuel looks at their sheet.");
    table.press("<Enter>s 99<^s>").shows("99 points").press("<Esc>u");
    let log = table.saved().log(Players);
    assert_eq!(log[8], "9 Gregor looks at their sheet.");
    assert!(log[9].starts_with("10 Undid entry 7"));
}

#[test]
fn a_person_alone_has_the_sheet_beside_the_board_and_no_curtain() {
    let mut table = laptop_for("jagd", "seat Ann\nseat Merlin computer\nstart");
    table.shows("Ann's sheet").press("s").hides("Pass the laptop").press("37<^s>");
    table.shows("Left 63").shows("Golgota").has("hunt.opening=false");
    assert!(!table.television().contains("Left"));
    table.press(":seat Merlin<Enter>").hides("Left");
}

#[test]
fn the_players_screen_has_large_tokens_and_announces_the_winner() {
    let walk = "Tortosa Akkon Tyre Golgota Tyre Akkon Tortosa Temple".split(' ');
    let walk: String = walk.map(|field| format!("move t3 {field}\nallow\n")).collect();
    let mut table = table(&format!("{OPENING}{walk}"));
    let screen = table.television();
    assert!(screen.contains("GREGOR WINS") && screen.contains("▐███████████▌"));
    assert!(screen.contains(&crate::layout::pictures::large("WINS")[1]), "{screen}");
    table.press("u").shows("! overrules").press("!").has("hunt.winners=null");
    table.size = (120, 40);
    let screen = table.television();
    // These are the tops of the Assassins' two tokens.
    assert!(screen.contains("▄▀▄ ▄█  ▄▀▄ ▀▀█"));
}

#[test]
fn every_way_to_copy_a_hunt_leaves_a_line_even_after_its_start_is_undone() {
    let is_noted = |table: &Laptop| table.saved().last().contains("asks for a copy");
    for before in ["", "uuuu"] {
        for keys in ["<^g>:pack<Enter>", "<^g>:save elsewhere<Enter>FOLDER<Enter>", "Qc<Enter>"] {
            let mut table = table(OPENING);
            let folder = table.folder.temporary.path().join("elsewhere");
            table.press(before).press(&keys.replace("FOLDER", &folder.to_string_lossy()));
            assert!(is_noted(&table), "{before} {keys}\n{}", table.screen());
        }
    }
    assert!(!is_noted(laptop_for("jagd", "seat Ann").press("Qc<Enter>")));
}

#[test]
fn a_custom_boards_links_are_drawn() {
    let standard = crate::games::find("jagd").unwrap().about().documents[0].text;
    let rows = standard.lines().filter(|line| line.trim_start().starts_with("[\""));
    let fields: Vec<&str> = rows.flat_map(|row| row.split('"').skip(1).step_by(2)).collect();
    // Each row is a road. The first column joins them, as do one diagonal and one link between corners.
    let across = (0..24).filter(|at| at % 5 < 4).map(|at| (at, at + 1));
    let pairs = across.chain((0..4).map(|row| (5 * row, 5 * row + 5))).chain([(6, 12), (4, 24)]);
    let links: String = pairs.map(|(a, b)| format!("({:?}, {:?}),", fields[a], fields[b])).collect();
    let mut table = laptop_for("jagd", "seat Ann\nseat Bob");
    let path = table.folder.temporary.path().join("roads.ron");
    std::fs::write(&path, standard.replace("links: []", &format!("links: [{links}]"))).unwrap();
    table.press(&format!(":components \"{}\"<Enter>:start<Enter>", path.display()));
    table
        .shows("│A1 A2 ↓↔       ↔")
        .shows("│      ↕↔")
        .shows("╲Golgota")
        .shows("Temple↔Kassel")
        .has("hunt.opening=true");
}

/// Keys and commands that play a hunt, or pry into one.
fn random_keys(chance: &mut Pcg32) -> String {
    let (entry, points) = (chance.random_range(1..16), chance.random_range(25..45));
    let (seat, initiate) = (chance.random_range(1..=3), chance.random_range(1..=4));
    let singles =
        ["<Esc>", "<Enter>", "<^g>", "<^z>", "<^y>", "!", "y", "g", "m", "0", "3", "<Up>", "<Tab>", "s"];
    let mut all = vec![
        format!("<Esc>t{initiate}2<Enter>"),
        format!("<Esc>t{initiate}5u{}", chance.random_range(1..=4)),
        format!("<Esc>o3{points}"),
        format!("<Esc>o{seat}{points}<Enter>"),
        format!("<Esc>v{seat} "),
        format!("<Esc>:amend {entry}<Enter>{points}"),
        format!("<Esc>:amend {entry} points={points}<Enter>"),
        format!("<Esc>:strike {entry} drop=all<Enter>"),
        format!("<Esc>:assign Manuel a1={}<Enter>", points * 2),
        "<Esc>:move t3 stay unmask=t4<Enter>".to_owned(),
        "<Esc>:assign<Enter> <^s>".to_owned(),
        "<Esc>:seat Manuel computer<Enter>".to_owned(),
        "<Esc>:stalemate<Enter>u".to_owned(),
    ];
    // Ending the hunt, or handing Manuel's seat over, would soon finish most comparisons.
    all.truncate(all.len() - if chance.random_bool(0.8) { 2 } else { 0 });
    all.extend(singles.map(str::to_owned));
    all.choose(chance).unwrap().clone()
}

#[test]
fn two_hunts_that_differ_in_one_sheet_first_differ_at_a_line_that_nothing_removes() {
    let mut parted = 0;
    for seed in 0..10 {
        let mut chance = Pcg32::seed_from_u64(seed);
        let opening = |sheet: &str| {
            format!("assign Gregor t3=30\nassign Inga a1=10\nassign Manuel {sheet}\nmove t3 Tortosa")
        };
        let mut hunts = ["t3=37 t4=20", "t3=8 a2=5"].map(|sheet| table(&opening(sheet)));
        let keys: String = (0..25).map(|_| random_keys(&mut chance)).collect();
        let log = |hunt: &Laptop| hunt.saved().log(Players);
        // The logs just before the key at which the screens first differ.
        let before = super::keys(&keys).into_iter().find_map(|key| {
            let before = hunts.each_ref().map(|hunt| hunt.dashboard_log());
            let screens = hunts.each_mut().map(|hunt| {
                let screen = hunt.input(super::Input::Key(key)).screen();
                // The players' screen is slow to start, so it is read only when there is news.
                (screen, (hunt.dashboard_log() != before[0]).then(|| hunt.television()))
            });
            (screens[0] != screens[1]).then_some(before)
        });
        let Some(before) = before else { continue };
        parted += 1;
        let told = hunts.each_ref().map(log);
        assert!((0..2).any(|side| told[side].len() > before[side].len()), "seed {seed}: {told:#?}");
        for (hunt, told) in hunts.iter().zip(&told) {
            let mut play = hunt.saved();
            let last = play.campaign.history().entries(Players).next_back().unwrap().tag();
            assert!(play.attempt(&format!("strike {last} drop=all force")).is_err(), "seed {seed}");
            while play.attempt("undo force").is_ok() {}
            assert!(play.log(Players).contains(told.last().unwrap()), "seed {seed}");
        }
    }
    assert!(parted >= 5, "only {parted} pairs ever differed");
}

impl Laptop {
    /// The public log as the dashboard has it.
    fn dashboard_log(&self) -> Vec<String> {
        let super::Showing::Dashboard(dashboard) = &self.app.showing else { return Vec::new() };
        dashboard.host.campaign().history().entries(Players).map(ToString::to_string).collect()
    }
}

#[test]
fn enter_never_opens_a_sheet_and_undo_does_nothing_behind_the_curtain() {
    let mut table = table("");
    table.press("s 15").press(&"<Enter>".repeat(20)).shows("Pass the laptop to Inga");
    table.press(" <^z><^z><Esc>").has("hunt.turn=Inga");
}

#[test]
fn the_table_is_told_why_it_cannot_assign_and_that_a_move_would_end_the_game() {
    table(&format!("{OPENING}move t3 Tortosa\nobject Manuel 5\nyield"))
        .press("s")
        .shows("After a rejected move");
    let walk = "Tortosa Akkon Tyre Golgota Tyre Akkon Tortosa".split(' ');
    let walk: String = walk.map(|field| format!("move t3 {field}\nallow\n")).collect();
    table(&format!("{OPENING}{walk}move t3 Temple")).shows("ENDS");
}

#[test]
fn a_move_names_the_tokens_and_says_at_once_when_it_is_out_of_turn() {
    super::sample("jagd").press("t").shows("3 T3 Alberto").shows("does not fit this point");
}

#[test]
fn the_smallest_screen_names_the_grail_and_every_initiate() {
    table(OPENING).shows("│◆ grail│").shows("Mansur").shows("Leopold").hides("more ─");
}
