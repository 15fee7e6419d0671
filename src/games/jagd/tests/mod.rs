//! The rules of Die Jagd nach dem Gral, beginning with the rulebook's example.

mod scenarios;
mod seats;
mod secrecy;
mod computer;
mod simulations;
mod strategies;
mod strength;

use super::seating::{COMPONENTS, FILE};
use crate::engine::audience::Audience::{Gm, Players};
use crate::engine::call::Call;
use crate::engine::dispatch::Moment;
use crate::engine::document;
use crate::engine::reading::Source;
use crate::engine::refusal::RefusalKind;
use crate::tests::play::{Play, fresh};

pub const THREE: &str = "seat Gregor\nseat Inga\nseat Manuel\nstart\n";
pub const OPENING: &str = "assign Gregor t3=15\nassign Inga a1=10\nassign Manuel t3=12 a1=5\n";
const FOUR: &str = "seat Gregor\nseat Inga\nseat Christian\nseat Manuel\n";
const OPENING_OF_FOUR: &str =
    "assign Gregor t3=15\nassign Inga a1=10\nassign Christian a1=4 a2=10\nassign Manuel t3=12 a1=5\n";

fn table(script: &str) -> Play {
    let mut play = Play { campaign: fresh("jagd", 1) };
    play.run(script);
    play
}

pub fn three(then: &str) -> Play {
    table(&format!("{THREE}{then}"))
}

impl Play {
    /// Moves that nobody opposes, between semicolons.
    #[track_caller]
    fn walk(&mut self, moves: &str) -> &mut Self {
        moves.split(';').fold(self, |play, step| play.run(&format!("move {step}\nallow")))
    }

    /// Bluffs until it is the turn of `name`.
    fn until(&mut self, name: &str) -> &mut Self {
        while self.get("hunt.turn") != name {
            self.run("assign");
        }
        self
    }
}

/// The position of the book's example, at Gregor's turn.
fn example() -> Play {
    let mut play = three(OPENING);
    play.walk("Alberto Tortosa; Mansur Masyaf; Adam Toledo; Adam Venice; Adam Malta").until("Gregor");
    play
}

const FETCH: &str = "Alberto Tortosa; Alberto Akkon; Alberto Tyre; Alberto Golgota";
const RETURN: &str = "Alberto Tyre; Alberto Akkon; Alberto Tortosa";

#[test]
fn the_pieces_start_in_the_corners_and_the_grail_in_the_middle() {
    three("")
        .has("hunt.initiates.a1=Alamut hunt.initiates.t4=Temple hunt.initiates.r5=Kassel hunt.initiates.i8=Gotha")
        .has("hunt.grail.field=Golgota hunt.opening=true")
        .refuses("move Alberto Tortosa", "first assigns opening influence");
    table("seat Alone").refuses("start", "needs 2 to 8 players");
    table(&(1..=8).map(|n| format!("seat P{n}\n")).collect::<String>())
        .refuses("seat Ninth", "the limit is 8");
}

#[test]
fn claims_are_not_added_together() {
    let mut play = three("assign Gregor t3=12\nassign Inga t3=5\nassign Manuel t3=12");
    play.run("move Alberto Tortosa\nobject Inga 5\ninsist\nobject Manuel 12\ninsist\nallow")
        .has("hunt.initiates.t3=Tortosa Gregor.revealed.t3=12");
}

#[test]
fn gregor_matches_up_to_ten_then_gives_in_and_moves_adam() {
    let mut play = example();
    play.run("move Alberto Akkon");
    for claim in [1, 2, 5, 10] {
        play.run(&format!("object Manuel {claim}\ninsist"));
    }
    play.run("object Manuel 12\nyield").has("hunt.initiates.t3=Tortosa hunt.turn=Gregor");
    play.refuses("move Alberto Akkon", "rejected this turn");
    play.refuses("assign Gregor t3=1", "only once every move is rejected");
    play.walk("Adam Prague").has("hunt.initiates.i7=Prague Gregor.revealed.t3=10 Manuel.revealed.t3=12");
    play.refuses("move Mansur Akkon unmask=Alberto", r#"there is no "Alberto""#);
    play.run("stalemate").has("Gregor.revealed.t3=15 Manuel.revealed.t3=12 hunt.winners=[]");
}

#[test]
fn inga_steps_and_unmasks_for_ten_and_the_losses_are_disclosed() {
    let mut play = example();
    play.walk("Alberto Akkon")
        .run("move Mansur Akkon unmask=Alberto")
        .refuses("object Manuel 5", "must reveal more than 10");
    assert_eq!(play.refusal("object Manuel 11").kind, RefusalKind::Claim);
    play.run("allow")
        .told("Gregor 15, Inga 0 and Manuel 12")
        .has("hunt.initiates.t3=null hunt.initiates.a1=Akkon");
    play.refuses("assign Manuel t3=1", "An unmasked initiate takes no influence");
    play.run("stalemate").has("Inga.revealed.a1=0");
}

#[test]
fn the_fee_is_needed_to_announce_and_kept_if_the_move_is_rejected() {
    let mut play = three("assign Gregor a1=9\nassign Inga a1=10\nassign Manuel a1=11");
    assert_eq!(play.refusal("move Mansur stay unmask=Tariq force").kind, RefusalKind::Claim);
    play.run("assign\nmove Mansur stay unmask=Tariq\nobject Manuel 11\nyield\nstalemate")
        .has("Inga.revealed.a1=10");
}

#[test]
fn with_four_it_takes_two_turns_and_the_unmasker_pays_alone() {
    let mut play = table(&format!("{FOUR}start\n{OPENING_OF_FOUR}"));
    play.walk("Alberto Tortosa; Mansur Masyaf; Alberto Akkon")
        .until("Inga")
        .refuses("move Mansur Akkon unmask=Alberto", "a step or an unmasking, not both");
    play.until("Christian").run("move Mansur Akkon\nobject Manuel 5");
    assert_eq!(play.refusal("insist").kind, RefusalKind::Claim);
    play.run("yield").walk("Adam Toledo").until("Christian").walk("Mansur Akkon").until("Inga");
    play.walk("Mansur stay unmask=Alberto").refuses("assign Christian a1=1 a2=1", "goes to one initiate");
    play.run("assign Christian a2=1,1\nstalemate")
        .has("Inga.revealed.a1=0 Christian.revealed.a1=4 Christian.revealed.a2=12");
}

#[test]
fn a_unit_of_three_cannot_be_split() {
    let mut play =
        three("assign Gregor a1=10,10,10,10,5,5,5,5,5,5,4,4,3,3,3,2,2,1,1,1,1,1,1\nassign\nassign");
    for (line, reason) in
        [("assign Gregor t3=2 t4=1", "split"), ("assign Gregor t3=4", "4 points, and 3 are left")]
    {
        let form = play.campaign.read(&play.parse(line).unwrap().unwrap(), Source::Form, Gm);
        assert!(play.campaign.dry_run(&form, Gm).1.unwrap().reason.contains(reason));
        play.refuses(line, "Gregor's sheet does not allow that");
    }
    play.run("assign Gregor t3=3\nstalemate").has("Gregor.revealed.a1=97 Gregor.revealed.t3=3");
}

#[test]
fn totals_are_made_of_whole_units_whenever_they_can_be() {
    three("assign Gregor a1=13 a2=13 t3=13 t4=13 r5=12 r6=12 i7=12 i8=12\nstalemate")
        .has("Gregor.revealed.i8=12");
}

#[test]
fn the_grail_is_taken_carried_and_dropped_but_never_snatched() {
    let mut play = three(OPENING);
    play.walk(FETCH).has("hunt.grail.bearer=t3");
    play.walk("Mansur Masyaf; Mansur Akkon; Mansur Tyre")
        .refuses("move Mansur Golgota grail=take", r#"there is no "take""#);
    play.walk("Alberto Patmos grail=drop-before").has("hunt.grail.field=Golgota hunt.grail.bearer=null");
    play.walk("Mansur Golgota grail=ignore; Mansur Sinai grail=drop-after")
        .has("hunt.grail.field=Sinai hunt.grail.bearer=null");
    play.walk("Mansur Cairo").has("hunt.grail.field=Cairo hunt.grail.bearer=a1");
}

#[test]
fn an_unmasked_bearer_drops_the_grail_for_the_unmasker_to_take() {
    for (grail, bearer) in [("take", "a1"), ("ignore", "null")] {
        three(OPENING)
            .walk(FETCH)
            .walk("Mansur Masyaf; Mansur Akkon; Mansur Tyre")
            .until("Inga")
            .walk(&format!("Mansur Golgota unmask=Alberto grail={grail}"))
            .has(&format!("hunt.grail.field=Golgota hunt.grail.bearer={bearer}"));
    }
}

#[test]
fn most_influence_on_the_bearer_wins_and_a_tie_goes_to_a_mover_who_is_in_it() {
    let tied = "assign Gregor t3=12\nassign Inga t3=5\nassign Manuel t3=12";
    for (opening, mover, winners) in [
        (OPENING, "Manuel", r#"["Gregor"]"#),
        (tied, "Manuel", r#"["Manuel"]"#),
        (tied, "Inga", r#"["Gregor","Manuel"]"#),
    ] {
        three(opening)
            .walk(FETCH)
            .walk(RETURN)
            .until(mover)
            .walk("Alberto Temple")
            .has(&format!("hunt.winners={winners}"))
            .refuses("allow", "No hunt is under way");
    }
}

#[test]
fn a_foreign_headquarters_ends_nothing_until_a_member_takes_the_grail_up() {
    three(OPENING)
        .walk(FETCH)
        .walk("Alberto Tyre; Alberto Akkon; Alberto Masyaf; Alberto Alamut grail=drop-after")
        .has("hunt.winners=null")
        .walk("Mansur stay")
        .has(r#"hunt.winners=["Inga"]"#);
}

#[test]
fn in_the_variant_the_owner_of_the_headquarters_wins() {
    table(&format!("{FOUR}start original\n{OPENING_OF_FOUR}"))
        .walk(FETCH)
        .walk("Alberto Malta; Alberto Prague; Alberto Basel; Alberto Kassel")
        .has(r#"hunt.winners=["Christian"]"#);
    table("seat A\nseat B").refuses("start original", "needs 4 players");
}

#[test]
fn assigning_unlocks_once_every_move_is_rejected() {
    let mut play = three("assign Gregor\nassign Inga a1=1 a2=1 t3=1 t4=1 r5=1 r6=1 i7=2 i8=2\nassign Manuel");
    for (pair, fields) in [
        ("a1 a2", "Masyaf Aleppo"),
        ("t3 t4", "Tortosa Rhodes"),
        ("r5 r6", "Paris Basel"),
        ("i7 i8", "Toledo Vienna"),
    ] {
        for (initiate, field) in
            pair.split(' ').flat_map(|one| fields.split(' ').map(move |field| (one, field)))
        {
            play.run(&format!("move {initiate} {field}\nobject Inga 1\nyield"));
            if (initiate, field) != ("i8", "Vienna") {
                play.refuses("assign Gregor a1=5", "only once every move is rejected");
            }
        }
    }
    play.run("assign Gregor a1=5").has("hunt.turn=Inga");
}

#[test]
fn the_mover_cannot_be_backed_and_must_answer_each_objection() {
    let mut play = three(OPENING);
    play.run("move Alberto Tortosa").refuses("object Gregor 1", r#"there is no "Gregor""#);
    play.run("object Manuel 5").refuses("allow", "must first insist or give in");
    play.refuses("insist 4", "It takes 5 to insist");
    play.run("insist 8").refuses("object Manuel 8", "must reveal more than 8");
}

#[test]
fn an_assignment_cannot_be_read_through_amend_or_a_refusal() {
    let mut play = three(OPENING);
    assert!(play.refusal("amend 5").reason.contains("own secret"));
    let greedy = play.parse("assign Gregor t3=99").unwrap().unwrap();
    let reason = play.campaign.apply(&greedy, Players, Moment::default()).unwrap_err().reason;
    assert!(reason.contains("behind the curtain") && !reason.contains("85"), "{reason}");
}

#[test]
fn a_computer_answers_at_once_and_undo_takes_its_answer_back() {
    let mut play = table("seat Ann\nseat Merlin computer\nstart\nassign Ann");
    play.has("hunt.opening=false hunt.turn=Ann").run("assign Ann").told("Merlin");
    play.run("undo").has("hunt.auction=null hunt.turn=Ann");
    table("seat A computer\nseat B computer\nstart\ngo\ngo").has("hunt.turn=B");
}

#[test]
fn components_with_their_own_links_are_played_and_faulty_ones_named() {
    let standard = crate::games::find("jagd").unwrap().about().documents[0].text;
    let load = |from: &str, to: &str| {
        let (mut play, text) = (table(""), document::inline("mine.ron", &standard.replace(from, to)));
        let told = play.campaign.apply(&Call::to(COMPONENTS).with(FILE, text), Gm, Moment::default());
        told.map(|_| play).map_err(|refusal| refusal.reason)
    };
    assert!(load("(10, 4)", "(10, 5)").err().unwrap().contains("110 points"));
    assert!(load("links: []", r#"links: [("Malta", "Prag")]"#).err().unwrap().contains("Prag"));
    assert!(load("links: []", r#"links: [("Malta", "Prague")]"#).err().unwrap().contains("Alamut"));
    let rows = standard.lines().filter(|line| line.trim_start().starts_with("[\""));
    let star: String = rows
        .flat_map(|row| row.split('"').skip(1).step_by(2))
        .map(|field| format!("(\"Golgota\", \"{field}\"),"))
        .collect();
    let mut play = load("links: []", &format!("links: [{star}]")).unwrap();
    play.run(THREE).run(OPENING).refuses("move Alberto Tortosa", r#"there is no "Tortosa""#);
    play.walk("Alberto Golgota; Alberto Temple").has(r#"hunt.winners=["Gregor"]"#);
}

#[test]
fn the_json_gives_the_announced_move_and_the_links() {
    let mut play = three(OPENING);
    play.run("assign\nmove a1 stay unmask=a2");
    let unmasking = serde_json::json!({
        "initiate": "a1", "from": "Alamut", "to": "Alamut", "grail": "ignore", "unmask": "a2", "ends": false,
    });
    assert_eq!(play.get("hunt.auction.announced"), unmasking);
    // Five rows and five columns have four links each.
    assert_eq!(play.get("board.links").as_array().unwrap().len(), 40);
    play.has(r#"board.links.0=["Alamut","Masyaf"] board.rows.2.2=Golgota"#);
}

#[test]
fn an_unmasking_the_taking_of_the_grail_and_the_win_are_occasions() {
    use crate::engine::entry::OccasionKind::{Death, Grail, Victory};
    let alberto =
        super::components::Components::default().label(super::indices::Initiate::all().nth(2).unwrap());
    example().marks(&[]).walk("Alberto Akkon").walk("Mansur Akkon unmask=Alberto").marks(&[(
        Death,
        &format!("{alberto} is unmasked"),
        "He leaves the board, and all influence on him is lost.",
    )]);
    three(OPENING)
        .walk(FETCH)
        .marks(&[(Grail, "The grail is taken", &format!("{alberto} bears it now."))])
        .walk(RETURN)
        .marks(&[])
        .walk("Alberto Temple")
        .marks(&[(Victory, "Gregor wins", "The grail has come to a headquarters, and the hunt is over.")]);
}
