use super::{cast, series};

fn abilities(count: usize) -> String {
    (0..count).map(|n| format!(" ability=Skill{n}")).collect()
}

#[test]
fn ratings_are_one_17_the_rest_13_and_twenty_points() {
    series()
        .forbids(r#"hero A ability="Hunt 8W""#)
        .forbids(r#"hero A ability="Hunt 7W" ability="Run 4W""#)
        .forbids(r#"hero A ability="Hunt 7W" ability="Run 3W" ability="Hide 14""#)
        .run(r#"hero A ability="Hunt 7W" ability="Run 3W" ability=Hide"#)
        .has("A.Hunt=27 A.Run=23 A.Hide=13 A.hp=3");
}

#[test]
fn a_list_has_eleven_abilities_and_as_you_go_thirteen() {
    series()
        .forbids(&format!("hero A{}", abilities(12)))
        .run(&format!("hero A ability=\"keyword: Knight\" ability=\"keyword: Welsh\"{}", abilities(10)));
    let mut play = series();
    play.run("hero B method=go ability=Trucker ability=Tough\nedit B ability=\"Any Point of View 7W\"")
        .has("B.Any~Point~of~View=27 B.finished=false");
    play.run(&format!("edit B{}", abilities(10))).forbids("edit B ability=More");
}

#[test]
fn prose_marks_its_abilities_within_a_hundred_words() {
    let prose = |words: usize| {
        format!(
            "hero A method=prose prose=\"A [charming] [[bounty hunter]] with a [{{Hellharrier M-20}} tank].{}\" ability=\"Bounty hunter 7W\"",
            " More".repeat(words)
        )
    };
    series()
        .forbids(&prose(94))
        .run(&prose(93))
        .has("A.Charming=13 A.Bounty~hunter=27 A.Hellharrier~M-20~tank=13");
}

#[test]
fn flaws_follow_the_ratings_that_the_hero_was_made_with() {
    series()
        .run(r#"hero V ability="Bombs 7W" ability="Rant 15" ability=Hide flaw=Anxiety flaw="penalty: Beauty" flaw=Rants"#)
        .run("improve V Bombs")
        .has("V.flaws.Anxiety=27 V.flaws.Beauty=-6 V.flaws.Rants=13")
        .forbids("edit V flaw=More")
        .run("hero W ability=Sight flaw=\"absolute: Lead\"")
        .forbids("contest W Sight 14 applies=Lead");
}

#[test]
fn keywords_rise_together_unless_the_series_says_not() {
    let knight = "genre arthurian\nhero A ability=\"Knight Errant 7W\" ability=Half-Fay";
    let mut play = series();
    play.run(knight).has("A.Ride=27").forbids("improve A Ride").run("improve A Knight").has("A.Ride=28");
    let flaws: Vec<_> = play.get("A.flaws").as_object().unwrap().values().cloned().collect();
    assert!(flaws.contains(&17.into()) && flaws.contains(&13.into()));
    series()
        .run("options made-together=no raised-together=no")
        .run(knight)
        .has("A.Ride=13")
        .run("improve A Knight\nimprove A Ride")
        .has("A.Ride=14 A.Knight~Errant=28");
}

#[test]
fn powers_keep_their_prerequisites_and_caps() {
    let mut play = series();
    play.run("genre arthurian\nhero A ability=Glamour ability=\"Second Sight 18\"")
        .forbids("learn A Change Shape directed");
    play.run("contest A Second 6 dice=1,20")
        .gives("minor victory")
        .run("edit A ability=\"Glamour 1W\"\nlearn A \"Change Shape\" directed")
        .has("A.Change~Shape=13");
}

#[test]
fn the_premises_community_is_free() {
    series().run(&format!("series community=Paradise\nhero A{}", abilities(11))).has("A.Paradise=13");
}

#[test]
fn a_sidekick_has_fifteen_points_and_leaves_lesser_ratings_to_the_next() {
    let mut play = cast("");
    play.forbids(r#"sidekick Bob Pip ability="Lucky 7W" ability="Brawl 19""#)
        .forbids(r#"sidekick Ann Pip ability=Lucky"#);
    play.run(
        r#"sidekick Bob Pip ability="Lucky 7W" ability="Brawl 2W" ability=Mend ability="Amulet 14" force"#,
    )
    .run("lose Bob Lucky");
    assert!(play.dues().contains("Replace Bob's sidekick"));
    play.forbids(r#"sidekick Bob Wat ability="A 4W" ability="B 19" ability="C 13" ability="D 12""#);
    play.run(r#"sidekick Bob Wat ability="A 4W" ability="B 19" ability="C 13" ability="D 11""#)
        .has("Bob.Wat's~A=24");
    series().forbids(r#"hero A ability="sidekick: X" ability="sidekick: Y""#);
}

#[test]
fn creatures_serve_as_foes_and_sidekicks_and_vehicles_do_not_improve() {
    let mut play = cast(
        "genre arthurian\nsidekick Bob Pip creature=Brachet\nvehicle Ann Enchanted Barge\ncontest Ann Sword foe=\"Questing Beast\"",
    );
    assert!(play.get("last_contest.targets.1").as_i64().unwrap() > 20);
    play.forbids("improve Ann 5");
}

#[test]
fn items_are_found_at_six_crafted_by_degree_and_used_up() {
    cast("item Ann Orb").has("Ann.Orb=6").run("learn Ann Orb").has("Ann.Orb=13 Ann.hp=2");
    cast("item Ann Potion rating=18W uses=1\ncontest Ann Potion 15 dice=1,12")
        .gives("major victory")
        .told("used up");
    cast("contest Ann Charm 14 craft=Ring dice=3,19")
        .told("works for a week")
        .run("contest Ann Lore 14 craft=Wand dice=16,3")
        .told("Nothing comes of the work on Wand");
}

#[test]
fn death_takes_the_hero_or_the_abilities_it_touches() {
    let mut play = cast("harm Ann dead on=Charm,Lore\nharm Bob dead");
    assert_eq!(
        (
            play.get("Ann.abilities").as_object().unwrap().len(),
            play.has("retired.0.name=Bob").get("heroes").as_array().unwrap().len()
        ),
        (2, 1)
    );
}

#[test]
fn a_list_has_an_expertise_a_free_keyword_and_ten_more_and_may_name_its_colour() {
    let ten: String = (1..=10).map(|n| format!(" ability=A{n}")).collect();
    let hero = format!("hero Cai ability=\"Smuggler 17\" ability=Cymric{ten}");
    super::series().run("genre arthurian").forbids(&format!("{hero} ability=A11")).run(&hero);
    super::series()
        .run("hero Cai ability=\"Hunter 7W\" ability=\"Ride 14\" ability=\"Quip 16\" colour=Quip")
        .has("cycle.colour=16");
}

#[test]
fn prose_is_shown_without_its_tags_and_an_open_bracket_is_refused() {
    assert_eq!(
        crate::games::heroquest::prose::plain("A [[bard]], [flaw: vain], with a [gear: {Acme} lute]."),
        "A bard, vain, with a Acme lute."
    );
    super::series().refuses("hero Cai method=prose prose=\"A [brave knight and [[bard]]\"", "brave knight");
}
