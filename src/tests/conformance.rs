//! What must hold for every game. A game joins by being in `games::all`.

use std::path::Path;

use rand::RngExt;

use super::play::{Play, fresh};
use super::player::Player;
use crate::engine::audience::Audience::{self, Gm, Players};
use crate::engine::call::Call;
use crate::engine::campaign::Campaign;
use crate::engine::dice::Dice;
use crate::engine::dispatch::Moment;
use crate::engine::pending::{PendingRoll, PendingSheet};
use crate::engine::reading::Source;
use crate::engine::refusal::RefusalKind;
use crate::engine::table_view::{Focus, TableView};
use crate::export::{self, Format};
use crate::games;
use crate::store::snapshot::Unwritten;
use crate::store::{journal, load};

const STEPS: usize = 120;

fn loaded(state: &str, journal: &str) -> Campaign {
    load::from_texts(state, journal, Path::new("a")).unwrap()
}

fn reloaded(campaign: &Campaign) -> Campaign {
    let again = loaded(&Unwritten::of(campaign).text(), &journal::text(campaign.history(), 0));
    assert_eq!(again.revision(), campaign.revision());
    again
}

/// Each game new and from its sample, and in the procedures that random play seldom reaches, with a seed for each.
pub fn starts() -> Vec<(Campaign, u64)> {
    let mut all = Vec::new();
    for about in games::all().iter().map(|game| game.about()) {
        all.extend([fresh(about.id, 7), loaded(about.sample.state, about.sample.journal)]);
    }
    all.push(
        super::play::party(
            "adjust Arain wisdom=+40\nadjust Jervais wisdom=+30 np=+9\ngrail begin master=4\ngrail split 2,1",
        )
        .campaign,
    );
    all.push(
        crate::games::heroquest::tests::cast("extended Ann Sword 17 foe=Ogre\njoin Bob Axe\nenter Wolf 14")
            .campaign,
    );
    all.extend(
        ["", crate::games::jagd::tests::OPENING].map(|then| crate::games::jagd::tests::three(then).campaign),
    );
    all.extend(
        ["", "dice program\nseat Conan computer"]
            .map(|then| crate::games::camelot::tests::commands::quest(then).campaign),
    );
    all.into_iter().zip(1..).collect()
}

fn apply(campaign: &mut Campaign, call: &Call, audience: Audience) -> Result<String, String> {
    let told = campaign.apply(call, audience, Moment { at: 0, played: 400, by: None });
    told.map(|report| format!("{report:?}")).map_err(|refusal| refusal.reason)
}

#[test]
fn offered_choices_are_accepted_and_refusals_change_nothing() {
    for (mut campaign, seed) in starts() {
        let (mut player, mut accepted) = (Player::new(seed, "word"), 0);
        for _ in 0..STEPS * 3 {
            let call = Call { force: player.chance.random_bool(0.2), ..player.call(&campaign, Gm, |_| true) };
            let reading = campaign.read(&call, Source::Form, Gm);
            let chosen =
                |key| reading.fields.iter().any(|field| field.key == key && !field.kind.choices().is_empty());
            assert!(
                !reading.fault.as_ref().is_some_and(
                    |fault| fault.kind != RefusalKind::Missing && fault.field.is_some_and(chosen)
                ),
                "{call:?}"
            );
            let (before, foreseen) =
                ((campaign.world(Gm).tree(), campaign.revision()), campaign.dry_run(&reading, Gm).1);
            match campaign.apply(&reading.call, Gm, Moment::default()) {
                Ok(_) => accepted += 1,
                Err(refusal) => {
                    let logged = u64::from(refusal.kind == RefusalKind::Claim);
                    assert_eq!((campaign.world(Gm).tree(), campaign.revision() - logged), before, "{call:?}");
                    assert!(
                        foreseen.is_some() || matches!(refusal.kind, RefusalKind::Dice | RefusalKind::Claim),
                        "{call:?} was offered, then: {refusal}"
                    );
                }
            }
        }
        assert!(accepted > STEPS, "only {accepted} were accepted");
    }
}

#[test]
fn every_action_undone_and_redone_twice_restores_the_whole_state() {
    for (campaign, seed) in starts() {
        let (mut player, mut play) = (Player::new(seed + 100, "word"), Play { campaign });
        for _ in 0..STEPS {
            let (call, before) = (player.call(&play.campaign, Gm, |spec| !spec.is_look), play.tree());
            let log = play.log(Gm);
            if apply(&mut play.campaign, &call, Gm).is_ok() {
                let after = (play.tree(), play.log(Gm));
                let is_indelible = play.campaign.spec(&call.verb).unwrap().indelible
                    || play.campaign.history().steps().last().unwrap().indelible;
                for _ in 0..2 {
                    if is_indelible {
                        assert_eq!(play.run("undo force").tree(), before, "{call:?}");
                        assert_eq!(play.run("redo").tree(), after.0, "{call:?}");
                        assert!(play.log(Gm).starts_with(&after.1), "{call:?}");
                        continue;
                    }
                    assert_eq!((&play.run("undo").tree(), &play.log(Gm)), (&before, &log), "{call:?}");
                    assert_eq!((play.run("redo").tree(), play.log(Gm)), after, "{call:?}");
                }
            }
        }
    }
}

#[test]
fn the_same_commands_give_the_same_campaign_with_or_without_reloading() {
    for ((mut steady, seed), (mut broken, _)) in starts().into_iter().zip(starts()) {
        let mut player = Player::new(seed + 200, "word");
        for step in 0..STEPS / 2 {
            let call = if step % 9 == 8 { Call::named("undo") } else { player.call(&steady, Gm, |_| true) };
            broken = reloaded(&broken);
            assert_eq!(apply(&mut steady, &call, Gm), apply(&mut broken, &call, Gm), "{call:?}");
        }
        assert_eq!(journal::text(steady.history(), 0), journal::text(broken.history(), 0));
    }
}

/// Everything that an audience can be shown, apart from the screens' own layout.
fn shown(campaign: &Campaign, audience: Audience) -> Vec<String> {
    let (world, history) = (campaign.world(audience), campaign.history());
    let labels = [history.to_undo(audience), history.to_redo(audience)]
        .map(|step| step.map(|step| campaign.label(step, audience)));
    let pages = [Format::Md, Format::Html]
        .map(|format| export::render("A", "".as_ref(), campaign, audience, None, format).unwrap());
    let choices = world.specs().into_iter().flat_map(|spec| world.fields(spec.name, &Default::default()));
    let choices: Vec<_> = choices
        .flat_map(|field| {
            field
                .kind
                .choices()
                .iter()
                .map(|choice| choice.label.clone())
                .chain(field.ideas.clone())
                .collect::<Vec<_>>()
        })
        .collect();
    let panels: Vec<_> = export::pages(world);
    // Ids count secret revisions, so they differ, but no screen shows one.
    let view = format!("{:?}", TableView::of(campaign, &Focus::default()));
    let view: Vec<&str> = view.split("Id(").map(|part| part.trim_start_matches(char::is_numeric)).collect();
    [pages.to_vec(), vec![world.json().to_string(), format!("{labels:?}{choices:?}{panels:?}{view:?}")]]
        .concat()
}

#[test]
fn secrets_change_nothing_that_players_see() {
    for ((mut plain, seed), (mut scheming, _)) in starts().into_iter().zip(starts()) {
        let (mut gm, mut secrets) = (Player::new(seed + 300, "SECRET"), 0);
        let mut players = [Player::new(seed + 400, "word"), Player::new(seed + 400, "word")];
        for _ in 0..STEPS / 2 {
            // A twist or an answer does tell the table something, once it is used.
            secrets += usize::from(scheme(&mut gm, &mut scheming, &["judge", "mock", "answer", "forget"]));
            let [a, b] = [(&mut plain, 0), (&mut scheming, 1)].map(|(campaign, side)| {
                let call = players[side].call(campaign, Players, |spec| !spec.is_gm_only());
                let told = campaign.apply(&call, Players, Moment { at: 0, played: 400, by: None });
                let told =
                    told.map(|report| report.entries.iter().map(ToString::to_string).collect::<Vec<_>>());
                (told.map_err(|refusal| refusal.reason), shown(campaign, Players))
            });
            assert_eq!(a.0, b.0);
            a.1.iter().zip(&b.1).for_each(|(a, b)| assert_eq!(a, b));
        }
        assert!(secrets > 15, "only {secrets} secrets were made");
    }
}

#[test]
fn an_action_has_the_same_result_on_either_side_of_the_veil() {
    for (mut lifted, seed) in starts() {
        let (mut gm, mut player) = (Player::new(seed + 500, "word"), Player::new(seed + 600, "word"));
        for _ in 0..STEPS / 2 {
            let secret = gm.call(&lifted, Gm, |spec| spec.is_gm_only());
            let _ = apply(&mut lifted, &secret, Gm);
            let mut call = player.call(&lifted, Players, |spec| !spec.is_gm_only() && !spec.is_private());
            // The table names a hidden page wherever it can, and leaves the numbers to the notebook.
            let hidden = lifted.world(Gm).notebook().hidden.values().rfind(|page| page.numbers.is_some());
            let takes_foe =
                lifted.read(&call, Source::Line, Gm).fields.iter().any(|field| field.key == "foe");
            if let Some(page) = hidden.filter(|_| takes_foe) {
                call = call.with_word("foe", &page.name);
                ["resistance", "rating", "foe-talent", "foe-skill"].iter().for_each(|key| call.remove(key));
            }
            let mut veiled = lifted.clone();
            assert_eq!(
                apply(&mut veiled, &call, Players).is_ok(),
                apply(&mut lifted, &call, Gm).is_ok(),
                "{call:?}"
            );
            assert_eq!(veiled.history().last_mark(), lifted.history().last_mark(), "{call:?}");
        }
    }
}

/// A secret action that tells the table nothing, if the one that `gm` thinks of is such.
pub fn scheme(gm: &mut Player, campaign: &mut Campaign, left_out: &[&str]) -> bool {
    let secret = gm.call(campaign, Gm, |spec| spec.is_gm_only() && !left_out.contains(&spec.name));
    let mut tried = campaign.clone();
    let unseen =
        apply(&mut tried, &secret, Gm).is_ok() && !tried.history().steps().last().unwrap().seen_by(Players);
    if unseen {
        *campaign = tried;
    }
    unseen
}

#[test]
fn veiled_undo_redo_and_strike_are_alike_whatever_secrets_rest_on_the_step() {
    let mut taken_along = 0;
    for (mut plain, seed) in starts() {
        let (mut gm, mut player) = (Player::new(seed + 700, "SECRET"), Player::new(seed + 800, "word"));
        for _ in 0..STEPS / 8 {
            // What adds something for a secret to rest on is the likeliest to be undone from under one.
            let adds = |name: &str| {
                ["mystery", "questor", "hero", "place", "character", "say", "roll"].contains(&name)
            };
            let call = Call { force: true, ..player.call(&plain, Gm, |spec| adds(spec.name)) };
            let call = if plain.spec(&call.verb).unwrap().is_gm_only() {
                call.with_word("known", "yes")
            } else {
                call
            };
            if apply(&mut plain, &call, Gm).is_err() {
                continue;
            }
            let (mut bare, mut scheming) = (plain.clone(), Play { campaign: plain.clone() });
            (0..8).for_each(|_| _ = scheme(&mut gm, &mut scheming.campaign, &[]));
            let (before, last) =
                ((scheming.tree(), scheming.log(Gm)), plain.history().next_numbers().public - 1);
            let strike = Call::named("strike").with_word("entry", last);
            for (step, call) in
                [Call::named("undo"), Call::named("redo"), strike, Call::named("undo")].iter().enumerate()
            {
                let [a, b] = [&mut bare, &mut scheming.campaign].map(|campaign| {
                    let told = campaign.apply(call, Players, Moment::default());
                    taken_along += usize::from(told.as_ref().is_ok_and(|report| report.aside.is_some()));
                    (told.map(|report| (report.entries, report.message)), campaign.world(Players).tree())
                });
                assert_eq!(a, b, "{call:?}");
                if step == 1 {
                    assert_eq!((scheming.tree(), scheming.log(Gm)), before);
                }
                scheming.campaign = reloaded(&scheming.campaign);
            }
        }
    }
    assert!(taken_along > 3, "only {taken_along} took a secret along");
}

#[test]
fn one_players_secrets_change_nothing_that_the_gm_or_another_player_sees() {
    let mut compared = 0;
    let starts = starts();
    for (seed, (start, _)) in (0..6).flat_map(|seed| starts.iter().map(move |start| (seed, start))) {
        let world = start.world(Players);
        let private: Vec<_> =
            world.specs().into_iter().filter(|spec| spec.is_private() && world.offers(spec.name)).collect();
        let Some(spec) = private.first() else { continue };
        let mut both = [reloaded(start), reloaded(start)];
        let call = Player::new(seed, "word").call(&both[0], Players, |other| other.name == spec.name);
        let bluff = Call { words: call.words[..1].to_vec(), ..call.clone() };
        if call == bluff || apply(&mut both[0], &call, Players).is_err() {
            continue;
        }
        apply(&mut both[1], &bluff, Players).unwrap();
        let seen = both.each_ref().map(|campaign| {
            let world = campaign.world(Gm);
            let others = world.cast().into_iter().filter(|other| other.value.to_string() != call.words[0].1);
            let forms = others.flat_map(|other| private.iter().map(move |spec| (spec.name, other.value)));
            let previews = forms.map(|(verb, who)| {
                campaign.dry_run(
                    &campaign.read(&Call::named(verb).with_word(&call.words[0].0, who), Source::Form, Gm),
                    Gm,
                )
            });
            (
                shown(campaign, Players),
                shown(campaign, Gm),
                format!("{:?}{:?}", world.board(), previews.collect::<Vec<_>>()),
            )
        });
        assert!(seen[0] == seen[1], "{call:?}");
        compared += 1;
    }
    assert!(compared > 2, "only {compared} were compared");
}

#[test]
fn no_secret_or_private_form_is_a_pending_roll_whatever_it_asks() {
    let asking = crate::engine::view::Preview { ask: "Roll".to_owned(), ..Default::default() };
    for (campaign, seed) in starts() {
        let mut player = Player::new(seed, "word");
        for _ in 0..STEPS / 4 {
            let call = player.call(&campaign, Gm, |spec| spec.is_kept_from(Players));
            assert_eq!(PendingRoll::of(&campaign, &call, Some(&asking)), None, "{call:?}");
            assert_eq!(PendingRoll::behind_veil(&campaign, &call, None), None, "{call:?}");
            assert_eq!(PendingSheet::of(&campaign, &call, ""), None, "{call:?}");
        }
    }
}

#[test]
fn commands_have_distinct_names_and_fields_distinct_keys() {
    for game in games::all() {
        let specs = fresh(game.about().id, 1).specs();
        for (place, spec) in specs.iter().enumerate() {
            assert!(specs[..place].iter().all(|other| other.name != spec.name), "{}", spec.name);
            let fields = game.fields(spec.name, &Default::default());
            for (place, field) in fields.iter().enumerate() {
                let clashes = |other: &crate::engine::field::Field| {
                    other.key == field.key
                        || (other.hotkey == field.hotkey && field.hotkey.is_some_and(|key| key != '='))
                };
                assert!(!fields[..place].iter().any(clashes), "{} {}", spec.name, field.key);
            }
        }
    }
}

#[test]
fn a_key_means_the_same_in_every_role_playing_game() {
    // The commands of different games that do the same job, and so may share a key.
    let kindred: [&[&str]; 12] = [
        &["trial", "contest", "act"],
        &["questor", "hero"],
        &["spend", "bump", "destiny"],
        &["assist", "lend"],
        &["infirmity", "harm"],
        &["train", "improve"],
        &["give", "benefit"],
        &[
            "grail begin",
            "grail split",
            "grail trial",
            "grail epilogue",
            "epilogue",
            "scored",
            "exchange",
            "bid",
        ],
        &["parting", "final"],
        &["evening open", "evening close"],
        &["heal"],
        &["award"],
    ];
    let specs: Vec<_> =
        ["trials", "heroquest", "destiny"].iter().flat_map(|game| fresh(game, 1).specs()).collect();
    for (one, other) in specs.iter().flat_map(|one| specs.iter().map(move |other| (one, other))) {
        let is_kin = kindred.iter().any(|names| names.contains(&one.name) && names.contains(&other.name));
        if one.key.is_some() && one.key == other.key {
            assert!(
                one.name == other.name || is_kin,
                "{:?} is both {} and {}",
                one.key,
                one.name,
                other.name
            );
        }
    }
}

#[test]
fn the_dice_follow_the_published_pcg_sequence() {
    // The first outputs of the PCG reference program for seed 42, stream 54.
    let published: [u32; 6] = [0xa15c02b7, 0x7b47f409, 0xba1d3330, 0x83d2f293, 0xbfa4784b, 0xcbed606e];
    for sides in [6, 10, 20] {
        let mut dice = Dice::open(42);
        assert_eq!(
            published.map(|_| dice.roll(sides)),
            published.map(|drawn| (drawn % u32::from(sides)) as u8 + 1)
        );
    }
}

#[test]
fn faces_and_pairs_of_faces_are_unbiased() {
    // Chi-squared's 99.9th percentile, at one less than the square of the sides.
    for (sides, limit) in [(6u8, 66.6), (10, 148.2), (20, 492.0)] {
        let (mut dice, n) = (Dice::open(5), usize::from(sides));
        let mut counts = vec![0.0; n * n];
        (0..n * n * 500).for_each(|_| {
            counts[usize::from(dice.roll(sides) - 1) * n + usize::from(dice.roll(sides) - 1)] += 1.0
        });
        let spread: f64 = counts.iter().map(|count| (count - 500.0f64).powi(2) / 500.0).sum();
        assert!(spread < limit, "d{sides}: {spread}");
    }
}
