//! What must hold for every game's seats. A game joins by being in `games::all`.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::conformance::{scheme, starts};
use super::phones::Phones;
use super::play::{Play, party};
use super::player::Player;
use crate::engine::audience::Audience::{Gm, Players};
use crate::engine::call::Call;
use crate::engine::campaign::Campaign;
use crate::engine::dispatch::Moment;
use crate::engine::field::Kind;
use crate::engine::refusal::RefusalKind;
use crate::engine::seat_view::SeatForm;
use crate::engine::sitter::CalledRoll;

const STEPS: usize = 40;

fn table(campaign: Campaign) -> Phones {
    Phones::at(Play { campaign })
}

/// Every seat, and a newcomer.
fn names(phones: &Phones) -> Vec<String> {
    let seats = phones.play.campaign.world(Players).seats();
    seats.into_iter().map(|seat| seat.name).chain(["Newcomer".to_owned()]).collect()
}

/// Answers to a form, as a player who knows no game would give them.
fn answers(player: &mut Player, form: &SeatForm) -> Vec<(String, String)> {
    let mut answers = Vec::new();
    for field in &form.fields {
        let is_wanted = (field.required && field.default.is_empty()) || player.chance.random_bool(0.2);
        match player.word(field).filter(|_| is_wanted) {
            Some(word) if matches!(field.kind, Kind::Amounts(_)) => {
                answers.push((format!("{}:{}", field.key, word.trim_end_matches(":1")), "1".to_owned()))
            }
            word => answers.extend(word.map(|word| (field.key.to_owned(), word))),
        }
    }
    answers
}

fn send(
    phones: &mut Phones,
    name: &str,
    form: &SeatForm,
    answers: &[(String, String)],
) -> Result<String, String> {
    let answers: Vec<(&str, &str)> =
        answers.iter().map(|(key, word)| (key.as_str(), word.as_str())).collect();
    phones.send(name, form, &answers).map(|taken| taken.summary).map_err(|refusal| refusal.reason)
}

/// One step of play: the GM acts or hands a roll over, or a seat takes one of its offers. It gives what the seat is told.
fn step(player: &mut Player, phones: &mut Phones) -> Option<Result<String, String>> {
    let (name, campaign) = (names(phones).choose(&mut player.chance).unwrap().clone(), &phones.play.campaign);
    let forms = phones.view(&name).forms;
    if let Some(form) = forms.choose(&mut player.chance).filter(|_| player.chance.random_bool(0.6)) {
        let answers = answers(player, form);
        return Some(send(phones, &name, form, &answers));
    }
    let builder = campaign.world(Players).about().builder.name;
    if campaign.world(Players).offers(builder) && player.chance.random_bool(0.3) {
        let call = player.call(campaign, Players, |spec| spec.name == builder);
        phones.roll = Some(CalledRoll { whole: call.clone(), public: call, is_handed: true });
    } else {
        let call = player.call(campaign, Players, |spec| !spec.is_kept_from(Players));
        let _ = phones.play.campaign.apply(&call, Players, Moment::default());
    }
    None
}

fn views(phones: &Phones) -> Vec<String> {
    names(phones).iter().map(|name| format!("{:?}", phones.view(name))).collect()
}

#[test]
fn the_gms_secrets_change_nothing_that_a_seat_is_given_or_told() {
    let mut taken = std::collections::BTreeMap::<&str, usize>::new();
    for ((plain, seed), (scheming, _)) in starts().into_iter().zip(starts()) {
        let game = plain.world(Gm).about().id;
        let mut gm = Player::new(seed + 900, "SECRET");
        let mut sides = [plain, scheming].map(|campaign| (Player::new(seed + 1000, "word"), table(campaign)));
        for _ in 0..STEPS {
            // A twist or an answer does tell the table something once it is used, and a whisper tells its seat.
            scheme(
                &mut gm,
                &mut sides[1].1.play.campaign,
                &["judge", "mock", "answer", "forget", "whisper", "whispered"],
            );
            let [a, b] = sides.each_mut().map(|(player, phones)| (step(player, phones), views(phones)));
            assert_eq!(a.0, b.0);
            a.1.iter().zip(&b.1).for_each(|(a, b)| assert_eq!(a, b));
            assert!(a.1.iter().all(|view| !view.contains("Id(")), "{:?}", a.1);
            *taken.entry(game).or_default() += usize::from(matches!(a.0, Some(Ok(_))));
        }
    }
    assert!(taken.len() == 5 && taken.values().all(|count| *count > 8), "{taken:?}");
}

#[test]
fn a_request_that_was_not_offered_is_refused_and_changes_nothing() {
    for (campaign, seed) in starts() {
        let (mut player, mut phones) = (Player::new(seed + 1100, "word"), table(campaign));
        for _ in 0..STEPS / 2 {
            step(&mut player, &mut phones);
            let (names, seating) = (names(&phones), phones.seating());
            let name = names.choose(&mut player.chance).unwrap();
            let (sitter, own) = (phones.sitter(name), phones.view(name).forms);
            let wild: Call = player.call(&phones.play.campaign, Gm, |_| true);
            let others = names.iter().flat_map(|other| phones.view(other).forms).map(|form| form.name);
            for offer in others.chain([wild.verb.clone(), String::new()]) {
                if own.iter().all(|form| form.name != offer) {
                    let refusal = seating.take(&sitter, &offer, &wild.words).unwrap_err();
                    assert_eq!(refusal.kind, RefusalKind::Lapsed);
                }
            }
            for form in &own {
                let fields = phones.play.campaign.world(Gm).fields(form.verb, &Default::default());
                let closed = fields.iter().map(|field| field.key).chain(["force", "verb"]);
                for key in closed.filter(|key| form.fields.iter().all(|field| field.key != *key)) {
                    let mut answers = answers(&mut player, form);
                    answers.push((key.to_owned(), "yes".to_owned()));
                    let taken = seating.take(&sitter, &form.name, &answers).ok();
                    assert!(
                        taken.is_none_or(|taken| taken.call.get(key) != Some("yes") && !taken.call.force),
                        "{key} of {}",
                        form.verb
                    );
                }
                for field in
                    form.fields.iter().filter(|field| matches!(field.kind, Kind::One(_) | Kind::Many(_)))
                {
                    let id =
                        phones.play.campaign.world(Gm).cast().first().map(|choice| choice.value.to_string());
                    let answers = [(field.key.to_owned(), id.unwrap_or("#1001".to_owned()))];
                    assert!(
                        seating.take(&sitter, &form.name, &answers).is_err(),
                        "{} takes an id",
                        form.verb
                    );
                }
            }
        }
    }
}

#[test]
fn an_answer_that_is_sent_twice_counts_once() {
    let mut repeated = 0;
    for (campaign, seed) in starts() {
        let (mut player, mut phones) = (Player::new(seed + 1200, "word"), table(campaign));
        for _ in 0..STEPS / 2 {
            step(&mut player, &mut phones);
            let seats = phones.play.campaign.world(Players).seats();
            let Some(seat) = seats.choose(&mut player.chance) else { continue };
            let form = phones.view(&seat.name).forms.choose(&mut player.chance).unwrap().clone();
            let (answers, before) = (answers(&mut player, &form), phones.play.campaign.revision());
            if send(&mut phones, &seat.name, &form, &answers).is_ok()
                && phones.play.campaign.revision() > before
            {
                let sitter = crate::engine::sitter::Sitter { seat: Some(seat.id), name: seat.name.clone() };
                assert!(!phones.seating().is_offered(&sitter, &form.name), "{} is offered again", form.label);
                repeated += 1;
            }
        }
    }
    assert!(repeated > 60, "only {repeated} were repeated");
}

#[test]
fn a_whisper_reaches_its_seat_and_the_gm_alone() {
    let mut phones = Phones::at(party(""));
    let (sam, log) = (format!("{:?}", phones.view("Sam")), phones.play.log(Players));
    phones.play.run(r#"whisper Emily Use force, or say "a=b."#);
    phones.tap("Emily", "Whisper", &[("text", "I will.")]);
    assert_eq!(
        phones.view("Emily").whispers,
        [r#"The GM to Emily: Use force, or say "a=b."#, "Emily to the GM: I will."]
    );
    assert_eq!((format!("{:?}", phones.view("Sam")), phones.play.log(Players)), (sam, log));
    assert!(phones.play.log(Gm).concat().contains("Emily to the GM: I will."));
    phones
        .play
        .run("undo\nundo")
        .refuses("whisper Nobody Hello", "Nobody")
        .refuses("whisper Emily", "Words is missing");
    assert!(phones.view("Emily").whispers.is_empty());
}
