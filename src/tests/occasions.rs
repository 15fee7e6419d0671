//! The turning points that each game marks, and those that it must not.

use super::play::{Play, fresh, party};
use crate::engine::audience::Audience::Players;
use crate::engine::entry::OccasionKind::{self, Clock, Death, Grail, Relic, Revelation, Victory};

pub const HEROES: &str = r#"
    hero Freya role=warrior early="I fought off a wraith" pursuit="Protect my village"
    hero Pell role=thief pursuit="Return the torc"
    hero Oda role=mystic pursuit="Lay an ancestor to rest"
"#;
pub const CAST: &str = r#"
    hero Ann ability="Sword 7W"
    hero Bob ability="Axe 17" ability="sidekick: Pip"
"#;

pub fn game(id: &str, cast: &str, then: &str) -> Play {
    let mut play = Play { campaign: fresh(id, 1) };
    play.run(cast).run(then);
    play
}

impl Play {
    /// The latest public entry has just these occasions, each as its kind, title and text.
    #[track_caller]
    pub fn marks(&mut self, expected: &[(OccasionKind, &str, &str)]) -> &mut Self {
        let entry = self.campaign.history().entries(Players).last().unwrap().clone();
        let marked: Vec<_> = entry.occasions.iter().map(|one| (one.kind, &*one.title, &*one.text)).collect();
        assert_eq!(marked, expected, "{entry}");
        self
    }
}

#[test]
fn trials_marks_answers_relics_and_deaths_but_no_bought_fact() {
    party("reveal Arain mystery=1 text=\"The queen.\"")
        .marks(&[(Revelation, "Who is my mother?", "The queen.")])
        .run("adjust Arain np=+9\nspend Arain text=\"It rains.\"")
        .marks(&[])
        .run("spend Arain influence=world text=\"The king has a twin.\"")
        .marks(&[])
        .run("relic Horn history=\"It was Bran's.\" secret=Cursed")
        .run("give Horn Jervais")
        .marks(&[(Relic, "Horn", "It was Bran's.")])
        .run("trial Arain warfare successes=6")
        .marks(&[])
        .run("retire Hrofnar dead text=\"He holds the bridge.\"")
        .marks(&[(Death, "Hrofnar dies", "He holds the bridge.")])
        .run("retire Jervais")
        .marks(&[]);
}

#[test]
fn trials_marks_the_grail_as_it_comes_goes_and_is_won() {
    let met = "adjust Arain wisdom=+25\ngrail begin master=5 text=\"A light.\"";
    party(met)
        .marks(&[(Grail, "The Grail appears before Arain", "A light.")])
        .run("grail split 0\ngrail fact gm \"It is of wood.\"")
        .marks(&[(Revelation, "Of the Grail", "It is of wood.")])
        .run("grail trial warfare successes=4")
        .marks(&[(Grail, "The Grail is withdrawn", "The Grail is withdrawn, and the questors are cast out.")])
        .run("undo\ngrail trial warfare successes=5")
        .marks(&[(Victory, "Arain has won the Grail", "")]);
}

#[test]
fn a_clue_is_a_revelation_of_what_the_players_may_read() {
    party("clue Ring text=\"It is *warm*. %%The abbot's.%%\" secret=Stolen\nsay Hush.")
        .marks(&[])
        .run("disclose Ring")
        .marks(&[(Revelation, "Ring", "It is warm.")])
        .run("place Weir known")
        .marks(&[]);
}

#[test]
fn heroquest_marks_finds_deaths_and_a_climax_that_is_won() {
    game("heroquest", CAST, "item Ann Torc")
        .marks(&[(Relic, "Torc", "Ann comes to hold Torc.")])
        .run("item Ann Salve uses=2")
        .marks(&[])
        .run("scored Ann Sword 14\nscore pairing=1 score=5/0\nend")
        .marks(&[])
        .run("scored Bob Axe 14 climax goal=\"Hold the gate\"\nscore pairing=1 score=5/0\nend")
        .marks(&[(Victory, "Hold the gate", "The contest ends in a major victory for Bob.")])
        .run("sidekick Bob Pip ability=\"Sling 17\" ability=Cheek\nharm Pip dead")
        .marks(&[(Death, "Pip dies", "Pip is dead.")])
        .run("harm Ann dead")
        .marks(&[(Death, "Ann dies", "Ann is dead.")]);
}

#[test]
fn destiny_marks_a_clock_as_it_fills_in_the_open() {
    game("destiny", HEROES, "draw Door size=4\nmark Door 3")
        .marks(&[])
        .run("act Freya strive progress=Door dice=6,6")
        .marks(&[(Clock, "Door", "The goal is reached.")])
        .run("mark Door 1")
        .marks(&[])
        .run("secret-clock Wyrm size=2 setback\nmark Wyrm 2")
        .marks(&[])
        .run("reveal Wyrm")
        .marks(&[(Clock, "Wyrm", "The trouble comes.")]);
}

#[test]
fn destiny_marks_an_achieved_pursuit_but_no_declared_fact() {
    game("destiny", HEROES, "destiny Freya 1 use=fact text=\"The river is low\"")
        .marks(&[])
        .run("switch Pell Rest")
        .marks(&[])
        .run("switch Oda Rest old=achieved")
        .marks(&[(Victory, "Oda's pursuit is achieved", "Lay an ancestor to rest.")]);
}

#[test]
fn camelot_marks_every_death_adventure_and_win_of_a_whole_game() {
    let mut play = Play { campaign: fresh("camelot", 1) };
    play.run("seat Alfred computer\nseat Conan computer\nstart grail");
    (0..3_000).take_while(|_| play.attempt("choose on").is_ok()).count();
    let entries: Vec<_> = play.campaign.history().entries(Players).collect();
    let told = |words: &str| entries.iter().map(|one| one.to_string().matches(words).count()).sum::<usize>();
    let marked = |kind: OccasionKind, title: &str| {
        let all = entries.iter().flat_map(|entry| &entry.occasions);
        all.filter(|one| one.kind == kind && one.title.contains(title)).count()
    };
    assert_eq!(marked(Death, "is slain"), told("is slain, and a young knight"));
    assert_eq!(marked(Grail, "grasped"), told("bears the Grail."));
    assert_eq!((marked(Victory, "wins the game"), told("and wins the game")), (1, 1));
    assert!(marked(Grail, "grasped") > 0 && marked(Death, "is slain") > 0);
    assert!(marked(Victory, "achieves an adventure") > 0);
}
