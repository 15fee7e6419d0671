//! The moments of the players' screen.

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::{Laptop, SLOT, frame, laptop, laptop_for, sample, text};
use crate::engine::entry::{Occasion, OccasionKind};
use crate::engine::staging::Moment;
use crate::engine::table_view::{Content, Focus, Play, TableView};
use crate::engine::view::Tone;
use crate::layout::pictures::large;
use crate::store::follower::Follower;
use crate::tui::theme::Theme;
use crate::tui::typing::Typing;
use crate::tui::{canvas, television};

const SIZES: [(u16, u16); 3] = [(80, 24), (120, 36), (200, 50)];
const TRIAL: &str = "trial Arain warfare dice=1,2,3,4,6,8";

fn play(laptop: &Laptop) -> Play {
    let Content::Play(play) = TableView::of(&laptop.saved().campaign, &Focus::default()).content else {
        panic!()
    };
    *play
}

fn drawn(play: &Play, (width, height): (u16, u16)) -> Buffer {
    let content = Content::Play(Box::new(play.clone()));
    let mut terminal = Terminal::new(TestBackend::new(width.max(80), height.max(24))).unwrap();
    let paint = |canvas: &mut canvas::Canvas, _| {
        _ = television::draw(canvas, Rect::new(0, 0, width, height), &content)
    };
    terminal.draw(|frame| _ = canvas::frame(frame, Theme::Dark, paint)).unwrap().buffer.clone()
}

/// Play after a roll that is also an occasion of this kind.
fn occasion(kind: OccasionKind) -> Play {
    let mut play = play(&laptop(TRIAL));
    let Some(Moment::Rolled { mut entry, narrator }) = play.moment else { panic!() };
    entry.occasions.push(Occasion { kind, title: "Kay".to_owned(), text: "It was the miller.".to_owned() });
    play.moment = Some(Moment::Occasion { entry, narrator });
    play
}

fn paragraphs(count: usize) -> Vec<String> {
    (1..=count).map(|n| format!("Begin{n}. {}End{n}.", "The snow goes on falling. ".repeat(9))).collect()
}

fn narration(count: usize) -> String {
    paragraphs(count).iter().map(|paragraph| format!("say {paragraph}\n")).collect()
}

/// All that the players' screen shows while the GM turns to the last page.
fn every_page(laptop: &mut Laptop) -> String {
    let mut seen = laptop.press("").television();
    while laptop.screen().contains("} page") {
        seen += &laptop.press("}").television();
    }
    seen
}

#[test]
fn narration_is_shown_from_its_beginning_and_paging_skips_nothing_at_any_size() {
    for size in SIZES {
        let mut laptop = laptop(&narration(24));
        laptop.size = size;
        let first = laptop.press("").television();
        assert!(first.contains("Begin1.") && !first.contains("End24."), "{first}");
        let seen = every_page(&mut laptop);
        assert!(
            (1..=24).all(|n| seen.contains(&format!("Begin{n}.")) && seen.contains(&format!("End{n}."))),
            "{seen}"
        );
        assert_eq!(laptop.shows("{ page").press(&"{".repeat(9)).hides("{ page").television(), first);
    }
}

#[test]
fn another_paragraph_keeps_the_page_and_another_text_starts_at_its_first() {
    let mut laptop = laptop(&narration(6));
    assert!(laptop.shows("} page 2/2").press("}nAnd then.<Enter>").television().contains("And then."));
    assert!(laptop.television().contains("page 2 of 2"));
    laptop
        .press(&format!(":scene Ford text=\"{}\"<Enter>", paragraphs(7).join(" ").replace("Begin", "Open")));
    assert!(laptop.television().contains("Open1.") && laptop.television().contains("page 1 of 2"));
}

#[test]
fn a_long_handout_is_paged_and_gives_way_to_narration() {
    let mut laptop = laptop(&format!("handout Letter text=\"{}\"\ndisclose Letter", paragraphs(9).join(" ")));
    let seen = every_page(&mut laptop);
    assert!((1..=9).all(|n| seen.contains(&format!("End{n}."))), "{seen}");
    assert!(laptop.press("nShe burns it.<Enter>").hides("{ page").television().contains("She burns it."));
}

#[test]
fn bookkeeping_leaves_the_moment_standing_and_play_replaces_it() {
    let mut laptop = laptop(&format!("evening open\nsay Snow.\n{TRIAL}"));
    let rolled = play(&laptop).moment;
    assert!(matches!(rolled, Some(Moment::Rolled { .. })));
    for line in ["pause", "clock +5", "absent Hrofnar", "amend 5 text=Sleet.", "adjust Arain virtue=2"] {
        let revision = laptop.saved().campaign.revision();
        assert!(laptop.press(&format!(":{line}<Enter>")).saved().campaign.revision() > revision, "{line}");
        assert_eq!(play(&laptop).moment, rolled, "{line}");
    }
    let screen = laptop.press("nThey ride on.<Enter>").television();
    assert!(screen.contains("They ride on.") && !screen.contains('╔'), "{screen}");
}

#[test]
fn a_spotlight_gives_way_to_a_returning_player_and_to_the_last_words() {
    let mut laptop = laptop("evening open absent=Jervais\nscene Crypt\nspotlight Arain\nabsent none");
    let screen = laptop.television();
    assert!(screen.contains("Welcome back") && screen.contains("What Jervais missed"), "{screen}");
    let screen = laptop.press("L1<Enter>:evening close text=Dusk.<Enter>").television();
    assert!(screen.contains("Until next time") && screen.contains("“Dusk.”"), "{screen}");
}

#[test]
fn the_gm_edits_the_recap_in_the_form_that_opens_the_evening() {
    let mut laptop = laptop("evening open\nscene Crypt\nevening close text=Dusk.");
    // The cursor starts at the end, under the open mysteries, and Up goes through the lines before it leaves the field.
    laptop.press("O<Down><Down>").press(&"<Up>".repeat(7));
    let screen = laptop.press("<End> Nobody slept.<^s>").television();
    assert!(["Crypt. Nobody slept.", "Dusk."].iter().all(|words| screen.contains(words)), "{screen}");
}

#[test]
fn a_text_that_is_being_edited_is_folded_between_its_words() {
    let (lines, cursor) = Typing::of("The snow falls unremittingly").fold(10);
    assert_eq!(lines, ["The snow ", "falls unre", "mittingly"]);
    assert_eq!(cursor, (2, 9));
}

#[test]
fn an_occasion_says_nothing_twice() {
    for (script, words) in [
        ("relic Horn holder=Arain history=\"It was Bran's.\"", &["It was Bran's", "Arain comes to hold"][..]),
        ("reveal Arain mystery=1 text=\"The queen.\"", &["The queen", "Arain's mystery is revealed."]),
    ] {
        let screen = laptop(script).television();
        assert!(words.iter().all(|words| screen.matches(words).count() == 1), "{screen}");
    }
}

#[test]
fn every_role_playing_game_asks_for_its_roll_in_large_letters() {
    for (game, keys) in [("trials", "t13"), ("heroquest", "g"), ("destiny", "t11")] {
        let mut laptop = sample(game);
        laptop.size = (200, 50);
        let screen = laptop.press(keys).television();
        assert!(screen.contains("╭ ROLL") && screen.contains('█'), "{screen}");
    }
}

#[test]
fn a_scene_has_its_title_in_large_letters() {
    let screen = laptop("scene Ford text=Wet.").television();
    assert!(
        screen.contains("Wet.") && (screen.contains(&large("FORD")[0]) || screen.contains("██████")),
        "{screen}"
    );
}

#[test]
fn each_kind_of_occasion_has_its_own_look_and_shows_its_roll() {
    use OccasionKind::{Clock, Death, Grail, Relic, Revelation, Victory};
    for size in SIZES.map(|(width, height)| (width, height - 2)) {
        let screens =
            [Revelation, Relic, Death, Clock, Grail, Victory].map(|kind| text(&drawn(&occasion(kind), size)));
        for (place, screen) in screens.iter().enumerate() {
            println!("{screen}");
            let words = ["It was the miller.", "╔", "Arain"];
            assert!(words.iter().all(|words| screen.contains(words)) && !screen.contains("more"), "{screen}");
            assert!(!screens[..place].contains(screen));
        }
    }
}

#[test]
fn whoever_is_acting_is_first_in_line_for_the_partys_room() {
    let mut play = play(&laptop(TRIAL));
    for member in &mut play.party.members {
        member.assets =
            (1..=6).map(|n| Tone::Plain.row(format!("Asset {n} of {}", member.number.unwrap()))).collect();
    }
    (play.acting, play.party.progress) = (vec![play.party.members[2].id], Vec::new());
    play.party.members.iter_mut().for_each(|member| member.conditions.clear());
    // The border, the headings and three names leave ten lines: three rounds, and one more.
    let screen = text(&drawn(&play, (80, 16)));
    assert!(
        screen.contains("Asset 4 of 3")
            && screen.contains("Asset 3 of 1")
            && !screen.contains("Asset 4 of 1"),
        "{screen}"
    );
    assert!(text(&drawn(&play, (120, 33))).contains("Asset 6 of 1"));
}

#[test]
fn a_sheet_is_shown_as_it_is_made_on_either_side_of_the_veil() {
    for veil in ["", "<^g>"] {
        let mut laptop = laptop("say Snow.");
        let screen = laptop.press(veil).press("cYsolde<Enter>").television();
        assert!(screen.contains("New questor") && screen.contains("Ysolde"), "{screen}");
        assert!(!laptop.press("<Esc>").television().contains("Ysolde"));
    }
}

#[test]
fn a_roll_is_shown_while_the_veil_is_lifted() {
    let screen = laptop("").press("<^g>t13").television();
    assert!(screen.contains("ROLL 6 DICE, NEED 2 OF 5+") && screen.contains("Arain · Warfare"), "{screen}");
}

#[test]
fn a_roll_behind_the_veil_tells_nothing_of_a_hidden_foe() {
    let games = [
        (
            "trials",
            "questor Ann warfare=4/1",
            ["Mordred talent=5 skill=3", "Agravain talent=2 skill=1"],
            "t13f",
        ),
        (
            "heroquest",
            "hero Ann ability=\"Sword 17\"",
            ["Mordred rating=12W hp=3", "Agravain rating=9 hp=1"],
            "t11f",
        ),
    ];
    for (game, party, foes, keys) in games {
        let seen = foes.map(|foe| {
            let mut laptop = laptop_for(game, &format!("{party}\ncharacter {foe}"));
            let name = foe.split(' ').next().unwrap();
            laptop.press("<^g>").press(keys);
            [&name[..3], &name[3..], "<Enter>", "<Up>"]
                .map(|keys| frame(&mut laptop.press(keys).watcher(), (120, 36)))
        });
        assert!(seen[0] == seen[1], "{}\n{}", text(&seen[0][3]), text(&seen[1][3]));
        assert!(text(&seen[0][2]).contains("The opposition"), "{}", text(&seen[0][2]));
    }
}

#[test]
fn nothing_that_is_typed_into_a_secret_form_or_a_rolls_text_behind_the_veil_is_shown() {
    let mut laptop = laptop("say Snow.");
    let before = laptop.press("").television();
    for keys in [
        ":character<Enter>Mordred",
        ":handout<Enter>Letter",
        "RHorn",
        "NA plot",
        ":prepare trial<Enter>Ambush",
    ] {
        assert_eq!(laptop.press("<^g>").press(keys).television(), before, "{keys}");
        laptop.press("<Esc><^g>");
    }
    let screen = laptop.press("<^g>t13gUnmask Mordred").shows("Unmask Mordred").television();
    assert!(screen.contains("ROLL 6 DICE") && !screen.contains("Mordred"), "{screen}");
}

#[test]
fn the_gms_advice_is_no_part_of_the_view() {
    let laptop = laptop_for("heroquest", "hero Ann ability=\"Sword 17\"\ncontest Ann Sword 14 dice=2,19");
    assert_eq!(play(&laptop).party.advice, []);
}

#[test]
fn in_a_board_game_narration_goes_beside_the_map() {
    for game in ["camelot", "jagd"] {
        let mut laptop = sample(game);
        let title = play(&laptop).stage.unwrap().panel.title;
        let screen = laptop.press(":say Rain sets in.<Enter>").television();
        assert!(screen.contains("Rain sets in.") && screen.contains(&title[..10]), "{screen}");
    }
}

#[test]
fn every_game_is_drawn_within_any_area() {
    let samples = ["trials", "heroquest", "destiny", "camelot", "jagd"].map(|game| play(&sample(game)));
    for play in samples.iter().chain([&occasion(OccasionKind::Grail), &play(&laptop(&narration(6)))]) {
        for (width, height) in [(0, 0), (3, 2), (9, 5), (30, 8), (50, 12), (60, 14), (61, 16), (79, 23)] {
            let screen = drawn(play, (width, height));
            let outside = |(at, _): &(usize, _)| at % 80 >= width.into() || at / 80 >= height.into();
            assert!(
                screen.content.iter().enumerate().filter(outside).all(|(_, cell)| cell.symbol() == " "),
                "{}",
                text(&screen)
            );
        }
    }
}

/// The names of those whom the players' screen marks.
fn marked(laptop: &mut Laptop) -> Vec<String> {
    laptop.press("");
    let follower = Follower::start(SLOT.to_owned(), laptop.folder.saves.root().join(SLOT)).unwrap();
    let Content::Play(play) = TableView::of(&follower.campaign, &follower.focus).content else { panic!() };
    let members = play.party.members.iter().filter(|member| play.acting.contains(&member.id));
    members.map(|member| member.name.clone()).collect()
}

#[test]
fn the_mark_follows_the_form_and_the_moment_and_never_the_selected_sheet() {
    let mut laptop = laptop("say Snow.");
    assert!(marked(laptop.press("2")).is_empty());
    assert_eq!(marked(laptop.press("t33")), ["Hrofnar"]);
    assert_eq!(marked(laptop.press("<Enter>")), ["Hrofnar"]);
    assert_eq!(marked(laptop.press("<Esc>:reveal Arain mystery=1<Enter>2")), ["Arain"]);
    assert_eq!(marked(laptop.press(":trial Arain,Jervais wits successes=2<Enter>")), ["Arain", "Jervais"]);
    assert!(marked(laptop.press("<Esc>nThey ride on.<Enter>")).is_empty());
}

#[test]
fn like_sentences_under_a_roll_are_said_once() {
    let laptop = laptop("trial Arain,Jervais,Hrofnar wits difficulty=14 complexity=9 successes=0");
    let Some(Moment::Rolled { entry, .. }) = play(&laptop).moment else { panic!() };
    let expected = [
        "Arain, Jervais and Hrofnar each suffer an infirmity: Wits 12.",
        "The GM narrates.",
        "Arain, Jervais and Hrofnar are crippled.",
    ];
    assert_eq!(entry.notes, expected);
}

#[test]
fn bookkeeping_is_neither_on_the_stage_nor_in_the_story_unless_it_is_indelible() {
    let mut books =
        laptop("say Snow.\nadjust Arain virtue=+2 text=Otter\nadjust Arain np=+1\nabsent Hrofnar");
    books.size = (200, 50);
    let screen = books.press("").television();
    assert!(
        screen.contains("Snow.")
            && ["Otter", "+2", "+1 NP", "Away:"].iter().all(|words| !screen.contains(words)),
        "{screen}"
    );
    let story: Vec<String> = play(&sample("jagd")).story.iter().map(ToString::to_string).collect();
    assert!(story.contains(&"Priya assigns opening influence in secret.".to_owned()), "{story:?}");
}

#[test]
fn die_jagd_says_which_move_is_at_stake_and_tells_an_unopposed_one_once() {
    let play = play(&sample("jagd"));
    assert_eq!(play.offers, ["Merlin would move R6 Casimir Thorn from Paris to Rome. Does anyone object?"]);
    let story = play.story.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n");
    assert!(story.contains("Tom moves R5 Frater Lucan from Kassel to Paris."), "{story}");
    // Only the move that was fought over keeps both of its lines.
    assert_eq!(story.matches("move is made").count(), 1, "{story}");
}

#[test]
fn short_narration_a_bought_fact_and_an_answer_are_set_in_large_letters() {
    let fact =
        "adjust Arain np=+5\nspend Arain influence=world text=\"The king has a twin who lives in the tower\"";
    for script in [
        "say The king has a twin who lives in the tower",
        fact,
        "reveal Arain mystery=1 text=\"The king has a twin who lives in the tower\"",
    ] {
        let screen = text(&drawn(&play(&laptop(script)), (120, 34)));
        assert!(screen.contains(&large("KING")[0]) && !screen.contains(&large("MOTHER")[0]), "{screen}");
        assert_eq!(screen.contains("A REVELATION"), script.starts_with("reveal"), "{screen}");
    }
}

#[test]
fn a_group_is_shown_its_target_and_then_a_line_each() {
    let screen = laptop("").press("t*2").television();
    let line = |words: &str| screen.lines().position(|line| line.contains(words)).expect(&screen);
    let lines = ["IN ALL", "Arain: ", "Jervais: ", "Hrofnar: "].map(line);
    assert!(lines.is_sorted_by(|one, next| one < next), "{screen}");
}

#[test]
fn no_page_of_a_recap_ends_on_a_heading_or_holds_only_the_attendance() {
    for scenes in 1..=12 {
        let script = format!(
            "evening open\n{}infirmity Arain wits\nevening close\nevening open",
            "scene Ford\n".repeat(scenes)
        );
        let seen = every_page(&mut laptop(&script));
        let lines: Vec<&str> = seen.lines().collect();
        let is_stranded = |pair: &[&str]| {
            ["Lasting harm", "Open mysteries"].iter().any(|heading| pair[0].contains(heading))
                && !pair[1].contains('•')
        };
        assert!(seen.contains("Open mysteries") && !lines.windows(2).any(is_stranded), "{seen}");
        assert!(!seen.contains("Everyone is here"), "{seen}");
    }
}

#[test]
fn the_close_shows_no_chores_and_asks_nothing() {
    let mut trials = laptop("evening open\ninfirmity Arain wits");
    trials.size = (120, 36);
    let screen = trials.press("O").shows("Not for the players' screen").press("Dusk.<Enter>").television();
    assert!(screen.contains("• Jervais: Who sent the ring?") && screen.contains("“Dusk.”"), "{screen}");
    assert!(!screen.contains("Still due") && !screen.contains("closes after"), "{screen}");
    for game in ["camelot", "jagd"] {
        let mut laptop = sample(game);
        let screen = laptop.press(":evening close<Enter>").television();
        assert!(screen.contains("Until next time") && !screen.contains(" Now "), "{screen}");
        let screen = laptop.press(":evening open<Enter>").television();
        assert!(screen.contains("Last time") && !screen.contains("page 1 of"), "{screen}");
    }
}
