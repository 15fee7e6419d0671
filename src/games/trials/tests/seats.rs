//! Trials played from phones. Rob has the lead, Arain; Emily has Jervais, and Sam has Hrofnar.

use crate::engine::audience::Audience;
use crate::engine::refusal::{Refusal, RefusalKind};
use crate::engine::seat::Route;
use crate::engine::seat_view::SeatForm;
use crate::tests::phones::Phones;
use crate::tests::play::{empty, party};

type Answers<'a> = &'a [(&'a str, &'a str)];

const WORTHY: &str = "adjust Arain wisdom=+25\nadjust Jervais wisdom=+20\nadjust Hrofnar wisdom=+15";
const WIN: &str = "trial Arain wits successes=2";

fn table(then: &str) -> Phones {
    Phones::at(party(then))
}

fn seats(phones: &Phones) -> Vec<String> {
    phones.play.campaign.world(Audience::Players).seats().into_iter().map(|seat| seat.name).collect()
}

fn is_offered(phones: &Phones, name: &str, words: &str) -> bool {
    phones.labels(name).iter().any(|label| label.contains(words))
}

fn choices(form: &SeatForm, key: &str) -> Vec<String> {
    let field = form.fields.iter().find(|field| field.key == key).unwrap();
    field.kind.choices().iter().map(|choice| choice.label.clone()).collect()
}

/// The answer is refused, and changes neither the campaign nor the roll.
#[track_caller]
fn refusal(phones: &mut Phones, name: &str, form: &SeatForm, answers: Answers) -> Refusal {
    let before = (phones.play.tree(), phones.roll.clone());
    let refusal = phones.send(name, form, answers).unwrap_err();
    assert_eq!((phones.play.tree(), phones.roll.clone()), before);
    refusal
}

#[track_caller]
fn refuses(phones: &mut Phones, name: &str, label: &str, answers: Answers, words: &str) {
    let form = phones.form(name, label);
    let reason = refusal(phones, name, &form, answers).reason;
    assert!(reason.contains(words), "{reason:?} lacks {words:?}");
}

#[track_caller]
fn lapsed(phones: &mut Phones, name: &str, form: &SeatForm, answers: Answers) {
    assert_eq!(refusal(phones, name, form, answers).kind, RefusalKind::Lapsed);
}

fn sheet<'a>(name: &'a str, ratings: [&'a str; 4]) -> Vec<(&'a str, &'a str)> {
    ["manner", "survival", "warfare", "wits"].into_iter().zip(ratings).chain([("name", name)]).collect()
}

#[test]
fn a_seat_is_named_after_its_player_or_else_its_questor() {
    let phones = table("questor Bors role=support\nquestor Emily role=support");
    assert_eq!(seats(&phones), ["Rob", "Emily", "Sam", "Bors", "Emily 2"]);
    assert!(phones.view("Emily").sheets[0].title.contains("Jervais"));
}

#[test]
fn newcomers_make_questors_within_the_budgets() {
    let mut phones = Phones::at(empty());
    let (robs, emilys) = (phones.form("Rob", "Make your questor"), phones.form("Emily", "Make your questor"));
    assert!(robs.is_asked && !robs.needs_gm);
    let over = sheet("Arain", ["5/1", "3/1", "6/2", "3/0"]);
    refuses(&mut phones, "Rob", "Make", &over, "come to 21");
    for word in [("bonus", "1"), ("wisdom", "25"), ("player", "Emily"), ("replaces", "1"), ("force", "yes")] {
        refuses(&mut phones, "Rob", "Make", &[&over[..], &[word]].concat(), "no such field");
    }
    let arain = sheet("Arain", ["4/1", "3/1", "4/2", "3/0"]);
    phones.send("Rob", &robs, &arain).unwrap();
    lapsed(&mut phones, "Rob", &robs, &arain);
    let mut jervais = sheet("Jervais", ["3/2", "3/4", "3/4", "3/1"]);
    assert!(refusal(&mut phones, "Emily", &emilys, &jervais).reason.contains("cannot be chosen"));
    assert_eq!(choices(&phones.form("Emily", "Make"), "role"), ["support"]);
    jervais.push(("role", "support"));
    phones.send("Emily", &emilys, &jervais).unwrap();
    phones.play.has("Arain.role=lead Arain.player=Rob Arain.virtue=2 Jervais.player=Emily Jervais.np=3");
}

#[test]
fn a_newcomer_cannot_take_a_player_over() {
    let mut phones = table("questor Bors role=support\naward Jervais np=3\nretire Jervais dead");
    assert!(phones.labels("emily").is_empty() && phones.labels("BORS").is_empty());
    refuses(&mut phones, "Ann", "Make", &[("name", "Hrofnar")], "already in the party");
    phones.tap("Ann", "Make", &[("name", "Kay")]);
    phones.play.has("Kay.player=Ann Kay.np=0");
}

#[test]
fn a_seat_and_its_points_outlast_a_questor() {
    let mut phones = table("award Jervais np=3\ninfirmity Jervais wits level=8 text=Madness");
    let seat = phones.sitter("Emily").seat;
    assert!(!is_offered(&phones, "Sam", "Give up"));
    assert_eq!(phones.tap("Emily", "Give up Jervais", &[("dead", "yes")]), Route::Gm);
    assert_eq!(phones.labels("Emily"), ["Make your next questor", "Whisper to the GM"]);
    assert_eq!(phones.tap("Emily", "Make", &[("name", "Kay")]), Route::AtOnce);
    phones.play.has("Jervais.fate=dead Kay.player=Emily Kay.np=3 Kay.role=support");
    assert_eq!(phones.sitter("Emily").seat, seat);
}

#[test]
fn a_new_lead_needs_the_gm() {
    let mut phones = table("retire Arain dead");
    refuses(&mut phones, "Rob", "Make your next", &[("name", "Kay"), ("role", "lead")], "no such field");
    refuses(&mut phones, "Sam", "your sheet", &[("role", "lead")], "no such field");
    assert_eq!(phones.tap("Rob", "Ask to make", &[("name", "Kay")]), Route::Gm);
    phones.play.has("Kay.role=lead Kay.player=Rob");
}

#[test]
fn a_sheet_is_its_players_until_play_begins() {
    let mut phones = table("");
    assert_eq!(phones.tap("Rob", "Finish your sheet", &[("warfare", "5/2")]), Route::AtOnce);
    phones.play.has("Arain.warfare.talent=5 Arain.virtue=1 Arain.mysteries.2.level=4 Arain.player=Rob");
    refuses(&mut phones, "Rob", "your sheet", &[("warfare", "7/2")], "come to 21");
    let early = phones.form("Rob", "your sheet");
    phones.play.run("edit Arain strength=Horses");
    lapsed(&mut phones, "Rob", &early, &[]);
    assert!(phones.hand_over("trial Arain warfare").form("Rob", "your sheet").needs_gm);
    phones.tap("Rob", "Roll", &[("successes", "2")]);
    refuses(&mut phones, "Rob", "your sheet", &[("warfare", "6/2")], "no such field");
    assert_eq!(phones.tap("Rob", "your sheet", &[("weakness", "Wrath")]), Route::Gm);
    assert_eq!(phones.tap("Rob", "notes", &[("notes", "Owes Sam a horse")]), Route::AtOnce);
    phones.play.has("Arain.weaknesses=[\"Wrath\"] Arain.strengths=[\"Horses\"] Arain.notes=Owes~Sam~a~horse");
    phones.play.run("mystery Hrofnar \"Whose ship?\" level=2");
    assert!(phones.form("Sam", "your sheet").needs_gm);
}

#[test]
fn a_player_adds_to_their_trial_and_rolls_it() {
    let mut phones = table("adjust Arain virtue=+3");
    assert!(!is_offered(&phones, "Rob", "Roll"));
    phones.hand_over("trial Arain warfare complexity=8 difficulty=3");
    assert!(phones.view("Emily").forms.iter().all(|form| !form.route.is_for_roll()));
    let early = phones.form("Rob", "Roll 6 dice at 7+");
    refuses(&mut phones, "Rob", "strength", &[("strength", "3")], "at most 2");
    refuses(&mut phones, "Rob", "on aid", &[("aid", "4")], "at most 3");
    assert_eq!(phones.tap("Rob", "strength: The very ill", &[]), Route::AddsToRoll);
    assert!(!is_offered(&phones, "Rob", "strength: The very ill"));
    phones.tap("Rob", "weakness: Pride", &[]);
    phones.tap("Rob", "on aid", &[("aid", "2")]);
    lapsed(&mut phones, "Rob", &early, &[]);
    let roll = phones.view("Rob").forms.remove(0);
    assert_eq!(
        (roll.label.as_str(), roll.is_asked, roll.route),
        ("Roll 5 dice at 5+", true, Route::MakesRoll)
    );
    refuses(&mut phones, "Rob", "Roll", &[("difficulty", "0")], "no such field");
    refuses(&mut phones, "Rob", "Roll", &[("dice", "5 5 5")], "give 5 faces");
    phones.send("Rob", &roll, &[("dice", "5 4 0 9 6")]).unwrap();
    phones.play.has("last_trial.margin=1 Arain.virtue=1 Arain.np=1");
    phones.hand_over("trial Arain warfare complexity=8").tap("Rob", "aid of 2 again", &[]);
    phones.tap("Rob", "Roll 6 dice at 5+", &[("successes", "4")]);
    phones.play.has("last_trial.margin=2 Arain.virtue=1");
}

#[test]
fn a_hidden_judgment_comes_out_only_when_the_dice_are_given() {
    let mut phones = table("adjust Arain wisdom=+2\njudge");
    let roll = phones.hand_over("trial Arain wits").form("Rob", "Roll 3 dice");
    assert_eq!(refusal(&mut phones, "Rob", &roll, &[("dice", "7,7,7,7,7")]).announces, None);
    assert_eq!(refusal(&mut phones, "Rob", &roll, &[("dice", "7,7,7")]).announces, Some("judgment"));
    phones.hand_over("trial Arain wits judgment").tap("Rob", "Roll 5 dice", &[("dice", "7,7,7,7,1")]);
    phones.play.has("last_trial.margin=2");
}

#[test]
fn a_player_with_two_questors_is_told_which_acts() {
    let mut phones =
        table("questor Kay role=support player=Sam force\nadjust Kay virtue=+3\nadjust Hrofnar virtue=+3");
    phones.tap("Sam", "Kay: Train", &[("aptitude", "wits")]);
    phones.play.has("Kay.virtue=0 Hrofnar.virtue=3");
    phones.hand_over("trial Hrofnar,Kay wits").tap("Sam", "Kay: Enter your 1 die", &[("dice", "6")]);
    phones.tap("Sam", "Hrofnar: Roll", &[("dice", "4,3")]);
    phones.play.has("last_trial.successes=2");
}

#[test]
fn a_double_tap_does_not_make_the_next_roll() {
    let mut phones = table("");
    let roll = phones.hand_over("trial Arain wits difficulty=1").form("Rob", "Roll");
    phones.send("Rob", &roll, &[]).unwrap();
    lapsed(phones.hand_over("trial Arain wits difficulty=1"), "Rob", &roll, &[]);
}

#[test]
fn in_a_group_each_gives_only_their_own() {
    let mut phones = table("edit Jervais strength=Rivers strength=Horses\nadjust Hrofnar virtue=+1");
    phones.hand_over("trial Arain,Jervais,Hrofnar survival difficulty=6 leader=Jervais");
    assert_ne!(phones.form("Emily", "Rivers").key, phones.form("Emily", "Horses").key);
    refuses(&mut phones, "Emily", "Rivers", &[("strength", "2,2")], "only your own");
    let at_once = [("Rob", "very ill"), ("Emily", "Horses"), ("Sam", "on aid")];
    let wishes = at_once.map(|(name, label)| {
        let form = phones.form(name, label);
        let answer = (form.fields[0].key.to_owned(), "1".to_owned());
        phones.seating().take(&phones.sitter(name), &form.name, &[answer]).unwrap()
    });
    assert_eq!(wishes[1].summary, "Offer a strength: Horses · Strength: 1");
    for wish in wishes {
        phones.roll = phones.roll.take().map(|roll| roll.with(&phones.play.campaign, &wish.call));
    }
    // All three have the leader's skill of 4, and Hrofnar has aid besides.
    assert!(!is_offered(&phones, "Rob", "Roll") && !is_offered(&phones, "Sam", "Roll"));
    refuses(&mut phones, "Rob", "Enter your 4 dice at 3+", &[("dice", "9999/9999")], "only your own");
    phones.tap("Sam", "Enter your 3 dice at 2+", &[("dice", "2,2,1")]);
    phones.tap("Rob", "Enter your 4 dice at 3+", &[("dice", "3,2,2,1")]);
    assert_eq!(phones.form("Sam", "Enter").fields[0].default, ["2,2,1"]);
    refuses(&mut phones, "Emily", "Roll", &[("successes", "11")], "no such field");
    phones.tap("Emily", "Roll for the group, with your 4 dice", &[("dice", "9,8,7,6")]);
    phones.play.has("last_trial.successes=7 last_trial.narrator=Jervais Hrofnar.virtue=0");
}

#[test]
fn nobody_gives_the_dice_of_the_other_side() {
    let mut phones = table("");
    phones.hand_over("trial Arain wits foe=Jervais");
    refuses(&mut phones, "Rob", "Roll", &[("dice", "9,9,9/1,1,1")], "only your own");
    refuses(&mut phones, "Rob", "Roll", &[("foe-dice", "1,1,1")], "no such field");
    phones.tap("Emily", "Enter your 3 dice at 3+", &[("foe-dice", "3,4,1")]);
    phones.tap("Rob", "Roll 3 dice at 7+", &[("dice", "7,6,1")]);
    phones.play.has("last_trial.margin=-1 last_trial.narrator=Jervais");
    assert!(is_offered(&phones, "Emily", "Narrate the victory"));
    phones.hand_over("trial Arain,Jervais wits foe=Ogre foe-talent=3 foe-skill=0");
    refuses(&mut phones, "Rob", "Roll", &[("dice", "9,9,9,9,9,9")], "give 3 faces");
    phones.hand_over("trial Arain wits foe=Ogre foe-talent=2 foe-skill=0 dice=/9,9");
    phones.tap("Rob", "Roll", &[("dice", "7,7,7")]);
    phones.play.has("last_trial.margin=1");
}

#[test]
fn the_winner_narrates_or_hands_off() {
    let mut phones = table(WIN);
    assert!(!is_offered(&phones, "Emily", "arrat"));
    assert_eq!(phones.tap("Rob", "Narrate the victory", &[("text", "The riddle gives way.")]), Route::AtOnce);
    phones.play.told("The riddle gives way.");
    let (late, handoff) = (phones.form("Rob", "Narrate"), phones.form("Rob", "Hand off"));
    assert_eq!(choices(&handoff, "to"), ["Jervais", "Hrofnar", "GM"]);
    assert!(phones.seating().is_open(&phones.sitter("Rob"), &handoff.name));
    phones.play.run(WIN);
    assert!(!phones.seating().is_open(&phones.sitter("Rob"), &handoff.name));
    lapsed(&mut phones, "Rob", &late, &[("text", "Again.")]);
    refuses(&mut phones, "Rob", "Hand off", &[("to", "Jervais")], "Complication is missing");
    assert_eq!(phones.tap("Rob", "Hand off", &[("to", "Jervais"), ("text", "It is late.")]), Route::Gm);
    phones.play.has("Arain.np=1 last_trial.narrator=Jervais");
    assert!(is_offered(&phones, "Emily", "Narrate") && !is_offered(&phones, "Emily", "Hand off"));
    assert!(!is_offered(&phones, "Rob", "Narrate"));
    phones.play.run("scene Dusk");
    assert!(!is_offered(&phones, "Emily", "Narrate"));
}

#[test]
fn a_loser_buys_the_telling_and_describes_the_wound() {
    let mut phones = table("award Arain\naward Hrofnar\ntrial Arain,Jervais wits difficulty=4 successes=0");
    assert!(!is_offered(&phones, "Emily", "Pay a point") && !is_offered(&phones, "Sam", "Pay a point"));
    let (robs, emilys) = (phones.form("Rob", "infirmity: Wits 2"), phones.form("Emily", "infirmity: Wits 2"));
    assert!(robs.is_asked && !robs.needs_gm);
    refuses(&mut phones, "Rob", "Describe", &[("text", "A scratch"), ("level", "0")], "no such field");
    refuses(&mut phones, "Rob", "Describe", &[("aptitude", "manner")], "missing");
    phones.send("Rob", &robs, &[("text", "Shame"), ("aptitude", "manner")]).unwrap();
    phones.send("Emily", &emilys, &[("text", "Doubt")]).unwrap();
    lapsed(&mut phones, "Rob", &robs, &[("text", "Shame")]);
    assert_eq!(phones.tap("Rob", "Pay a point", &[]), Route::Gm);
    phones.play.has("Arain.manner.infirmity=2 Arain.wits.infirmity=0 Jervais.wits.infirmity=2 Arain.np=0");
    assert!(is_offered(&phones, "Rob", "Narrate your defeat"));
}

#[test]
fn points_are_earned_and_spent_with_the_gms_word() {
    let mut phones = table("");
    refuses(&mut phones, "Emily", "Spend points", &[], "0 narrative points");
    assert_eq!(phones.tap("Emily", "Spend points", &[("harm", "minor"), ("text", "It rains.")]), Route::Gm);
    assert!(!is_offered(&phones, "Emily", "new mystery") && !is_offered(&phones, "Sam", "weakness"));
    assert_eq!(phones.tap("Emily", "weakness harm", &[("np", "3")]), Route::Gm);
    refuses(&mut phones, "Emily", "Spend points", &[("np", "0")], "no such field");
    phones.tap("Emily", "Spend points", &[("influence", "scene-major"), ("text", "Riders come.")]);
    phones.play.has("Jervais.np=1");
    assert_eq!(phones.tap("Emily", "new mystery", &[("text", "Whose riders?"), ("level", "3")]), Route::Gm);
    phones.play.has("Jervais.np=0 Jervais.mysteries.1.level=3");
}

#[test]
fn virtue_trains_heals_and_is_staked() {
    let mut phones =
        table("adjust Arain virtue=+9\nadjust Jervais virtue=+2\ninfirmity Arain wits level=2 text=Fear");
    assert!(!is_offered(&phones, "Emily", "Train") && !is_offered(&phones, "Emily", "Heal"));
    let train = phones.form("Rob", "Train a skill, for 2 virtue");
    assert_eq!(choices(&train, "aptitude"), ["Manner", "Survival", "Warfare"]);
    assert_eq!(phones.send("Rob", &train, &[("aptitude", "manner")]).unwrap().route, Route::AtOnce);
    lapsed(&mut phones, "Rob", &train, &[("aptitude", "manner")]);
    assert_eq!(phones.tap("Rob", "Heal", &[]), Route::Gm);
    phones.play.has("Arain.manner.skill=2 Arain.wits.infirmity=0 Arain.virtue=5");
    refuses(&mut phones, "Rob", "Stake", &[("virtue", "5"), ("target", "0")], "no such field");
    assert_eq!(phones.tap("Rob", "Stake", &[("virtue", "5")]), Route::AtOnce);
    assert!(!is_offered(&phones, "Rob", "Roll"));
    phones.hand_over("enlighten Arain target=3").tap(
        "Rob",
        "Roll for wisdom: 5 dice at 4+",
        &[("dice", "1,6,4,2,2")],
    );
    phones.play.has("Arain.wisdom=2 Arain.virtue=0");
}

#[test]
fn a_deed_that_is_due_is_rolled_by_its_doer() {
    let mut phones = table("trial Arain,Jervais wits deed=2 deed-target=5 successes=2");
    let (robs, emilys) =
        (phones.form("Rob", "virtue: 2 dice at 6+"), phones.form("Emily", "Roll for virtue"));
    refuses(&mut phones, "Rob", "Roll", &[("goodness", "9")], "no such field");
    assert_eq!(phones.send("Rob", &robs, &[("dice", "4,7")]).unwrap().route, Route::AtOnce);
    phones.send("Emily", &emilys, &[("successes", "2")]).unwrap();
    lapsed(&mut phones, "Rob", &robs, &[]);
    phones.play.has("Arain.virtue=1 Jervais.virtue=2");
    assert_eq!(phones.tap("Sam", "good deed", &[("goodness", "3"), ("target", "0")]), Route::Gm);
    phones.play.has("Hrofnar.virtue=3");
}

#[test]
fn only_its_holder_wields_or_passes_a_relic() {
    let mut phones =
        table("relic Sword holder=Arain bolster=warfare:2 wielded\nrelic Horn holder=Jervais\nrelic Candle");
    assert_eq!(choices(&phones.form("Rob", "Pass on"), "relic"), ["Sword"]);
    refuses(&mut phones, "Rob", "Pass on", &[("relic", "Horn"), ("to", "Hrofnar")], "cannot be chosen");
    phones.hand_over("trial Arain warfare").tap("Rob", "Wield Sword", &[]);
    assert!(is_offered(&phones, "Rob", "Roll 8 dice"));
    assert_eq!(phones.tap("Rob", "Pass on", &[("to", "Hrofnar")]), Route::Gm);
    phones.play.has("relics.0.holder=Hrofnar");
}

#[test]
fn nobody_takes_another_seats_offer() {
    let mut phones = table(&format!("adjust Arain virtue=+4 np=+2\n{WIN}\ninfirmity Arain manner"));
    phones.hand_over("trial Arain warfare");
    for form in phones.view("Rob").forms {
        lapsed(&mut phones, "Emily", &form, &[]);
        lapsed(&mut phones, "Stranger", &form, &[]);
        assert!(refusal(&mut phones, "Rob", &form, &[("who", "Jervais")]).reason.contains("no such field"));
    }
}

#[test]
fn the_absent_only_keep_their_sheets() {
    let phones = table("adjust Hrofnar virtue=+5\nevening open absent=Hrofnar");
    assert_eq!(phones.labels("Sam"), ["Finish your sheet", "Whisper to the GM"]);
}

#[test]
fn secrets_change_nothing_that_a_seat_is_given() {
    let public = |need: i32| {
        format!(
            "relic Horn holder=Arain wisdom={need}\nadjust Arain virtue=+3 wisdom=+2 np=+1\ninfirmity Arain manner\n{WIN}"
        )
    };
    let secrets = "answer Arain mystery=1 text=Maud\nrelic Candle wisdom=8\nsecret The ford is watched.";
    let seen = |script: String| {
        let mut phones = table(&script);
        phones.hand_over("trial Arain wits");
        let (sitter, roll) = (phones.sitter("Rob"), phones.form("Rob", "Roll"));
        let draft = phones.seating().draft(&sitter, &roll.name, &[("dice".to_owned(), "9,9,9".to_owned())]);
        format!("{:?} {draft:?}", ["Rob", "Emily", "Ann"].map(|name| phones.view(name)))
    };
    assert_eq!(seen(public(1)), seen(format!("{secrets}\n{}\njudge", public(9))));
}

#[test]
fn a_helper_joins_a_final_trial_under_the_house_rule() {
    let mut phones = table(&format!("{WORTHY}\ngrail begin master=4\ngrail split 0"));
    assert!(!is_offered(phones.hand_over("grail trial wits"), "Emily", "Help"));
    phones.play.run("house active");
    phones.tap("Emily", "Help in this trial", &[]);
    phones.tap("Emily", "Enter your 3 dice at 3+", &[("dice", "3,3,2")]);
    phones.tap("Rob", "Roll for the group", &[("dice", "7,7,6")]);
    phones.play.has("last_trial.margin=0 grail.stage=won");
}

#[test]
fn after_a_failure_the_lead_may_ask_to_end_the_quest() {
    let mut phones = table(&format!("{WORTHY}\ngrail begin master=3\ngrail split 0"));
    phones.hand_over("grail trial warfare").tap("Rob", "Roll", &[("successes", "1")]);
    phones.play.has("Arain.warfare.infirmity=2 Jervais.wisdom=18");
    assert!(is_offered(&phones, "Rob", "Describe your") && !is_offered(&phones, "Emily", "Accept defeat"));
    assert_eq!(phones.tap("Rob", "Accept defeat", &[]), Route::Gm);
    phones.play.has("grail.conceded=true");
    assert!(!is_offered(&phones, "Emily", "Spend"));
}

#[test]
fn an_evening_is_played_from_the_seats_to_the_end_of_the_epilogue() {
    let mut phones = Phones::at(empty());
    let mut arain = sheet("Arain", ["4/1", "3/1", "4/2", "3/0"]);
    arain.extend([("strength", "Heights"), ("weakness", "Pride"), ("mystery", "6 Who is my mother?")]);
    phones.tap("Rob", "Make", &arain);
    phones.tap("Emily", "Make", &sheet("Jervais", ["3/2", "3/4", "3/4", "3/2"]));
    phones.tap("Sam", "Make", &sheet("Hrofnar", ["2/2", "3/3", "5/6", "2/3"]));
    phones.play.run("evening open\nscene The ford");
    phones.hand_over("trial Arain warfare").tap("Rob", "weakness: Pride", &[]);
    phones.tap("Rob", "Roll 2 dice at 5+", &[("dice", "5,8")]);
    phones.tap("Rob", "Hand off", &[("to", "Hrofnar"), ("text", "His shield splits.")]);
    phones.tap("Sam", "Narrate", &[("text", "The knight yields.")]);
    phones.tap("Rob", "Stake", &[("virtue", "2")]);
    phones.hand_over("enlighten Arain target=2").tap("Rob", "Roll for wisdom", &[("dice", "3,9")]);
    phones.play.run("reveal Arain\nadjust Arain wisdom=+17\nadjust Jervais wisdom=+5");
    phones.play.has("Arain.wisdom=25 Arain.np=2 Jervais.np=2 Jervais.wisdom=6 Hrofnar.wisdom=1 Hrofnar.np=0");

    phones.play.run("grail begin").has("grail.master=16");
    for words in ["Spend", "weakness", "Stake", "fact"] {
        assert!(!is_offered(&phones, "Rob", words), "{words}");
    }
    let (emilys, sams) = (phones.form("Emily", "free fact"), phones.form("Sam", "free fact"));
    assert!(emilys.is_asked);
    phones.send("Emily", &emilys, &[("text", "It hums.")]).unwrap();
    phones.send("Sam", &sams, &[("text", "It is wooden.")]).unwrap();
    lapsed(&mut phones, "Emily", &emilys, &[("text", "It hums.")]);
    assert!(!is_offered(&phones, "Sam", "fact"));
    refuses(&mut phones, "Emily", "split of 16, with 7", &[("steps", "8")], "bring 7");
    assert_eq!(phones.tap("Emily", "split", &[("steps", "7")]), Route::Gm);
    assert_eq!(phones.tap("Rob", "Donate", &[("np", "2")]), Route::AtOnce);
    phones.play.has("grail.difficulties=[7,9] grail.donated=2 Jervais.np=2");

    let (emilys, sams) = (phones.form("Emily", "next trial"), phones.form("Sam", "next trial"));
    phones.send("Sam", &sams, &[("text", "A pillar."), ("aptitude", "survival")]).unwrap();
    phones.send("Emily", &emilys, &[("text", "It crumbles.")]).unwrap();
    phones.play.has("grail.donated=0 Jervais.np=2");
    let late = phones.form("Emily", "next trial");
    phones.hand_over("grail trial").tap("Rob", "Heights", &[("strength", "2")]);
    assert!(!is_offered(&phones, "Rob", "weakness") && !is_offered(&phones, "Emily", "Roll"));
    phones.tap("Rob", "Add wisdom", &[("wisdom", "10")]);
    phones.tap("Rob", "Roll 15 dice at 6+", &[("successes", "7")]);
    lapsed(&mut phones, "Emily", &late, &[("text", "It leans.")]);
    assert_eq!(choices(&phones.form("Emily", "next trial"), "aptitude"), ["Manner", "Warfare", "Wits"]);
    phones.tap("Emily", "next trial", &[("aptitude", "warfare")]);
    refuses(phones.hand_over("grail trial"), "Rob", "Roll", &[("wisdom", "16")], "at most 15");
    phones.tap("Rob", "Roll", &[("wisdom", "15"), ("successes", "10")]);
    phones.play.has("grail.stage=won Jervais.np=1 Arain.wisdom=25");
    phones.tap("Rob", "Narrate the victory", &[("text", "He lifts it.")]);

    // Each round goes from the lead's left, through the GM, to the lead.
    for round in 0..3 {
        let topic = if round < 2 { "Tell what the Grail brings about" } else { "Tell what becomes of" };
        for name in ["Emily", "Sam", "GM", "Rob"] {
            let asked: Vec<String> =
                seats(&phones).into_iter().filter(|seat| is_offered(&phones, seat, topic)).collect();
            if name == "GM" {
                assert!(asked.is_empty());
                phones.play.run("epilogue");
                continue;
            }
            assert_eq!(asked, [name]);
            let form = phones.form(name, topic);
            phones.send(name, &form, &[("text", "All is well.")]).unwrap();
            lapsed(&mut phones, name, &form, &[]);
        }
        if round == 0 {
            assert_eq!(phones.tap("Sam", "go round again", &[]), Route::Gm);
        }
    }
    phones.play.told("Here the tale ends");
}

#[test]
fn a_winner_is_asked_to_narrate_until_it_is_told_or_play_moves_on() {
    let mut phones = table(WIN);
    assert!(phones.form("Rob", "Narrate").is_asked);
    phones.tap("Rob", "Narrate", &[("text", "The riddle gives way.")]);
    assert!(!phones.form("Rob", "Narrate").is_asked);
    phones.play.run(WIN);
    assert!(phones.form("Rob", "Narrate").is_asked);
    assert!(!phones.hand_over("trial Jervais wits").form("Rob", "Narrate").is_asked);
}

#[test]
fn a_fact_says_its_price_to_the_player_and_the_gm() {
    let mut phones = table("award Jervais np=3");
    assert!(phones.form("Sam", "Spend points").help.contains("no points"));
    let form = phones.form("Emily", "Spend points");
    assert_eq!(form.cost.as_deref(), Some("Costs 1 narrative point"));
    let fields: Vec<_> = form.fields.iter().map(|field| (field.key, field.required, field.extra)).collect();
    assert_eq!(
        fields,
        [
            ("influence", true, false),
            ("advantage", true, false),
            ("harm", false, false),
            ("text", false, false)
        ]
    );
    let taken = phones.send("Emily", &form, &[("influence", "world"), ("text", "Riders come.")]).unwrap();
    assert!(taken.summary.contains("Riders come. · Costs 3 narrative points"), "{}", taken.summary);
    phones.play.has("Jervais.np=0");
}
