//! The GM's side of a shared table. What a phone would ask is handed straight to the dashboard.

use super::{Laptop, laptop, laptop_for};
use crate::engine::audience::Audience::Players;
use crate::host::sharing::{Reply, Visit};
use crate::store::links::{self, Admission, Links, Token};
use crate::tui::Showing;
use crate::tui::dashboard::Dashboard;

const SHARE: &str = ":share 127.0.0.1:0<Enter>";

impl Laptop {
    fn dashboard(&mut self) -> &mut Dashboard {
        let Showing::Dashboard(dashboard) = &mut self.app.showing else { panic!("no dashboard") };
        dashboard
    }

    fn links(&mut self) -> Links {
        self.dashboard().host.links().unwrap().clone()
    }

    fn link(&mut self, name: &str) -> Token {
        self.links().valid().find(|pass| pass.sitter.name == name).unwrap().link.clone()
    }

    /// Shares, and has every seat taken.
    fn seated(mut self) -> Self {
        for pass in self.press(SHARE).press("<Esc>").links().passes {
            self.dashboard().answer(Visit::Sit { link: pass.link });
        }
        self
    }

    /// The visit that takes the seat's offer whose label holds these words.
    #[track_caller]
    fn offer(&mut self, name: &str, words: &str, answers: &[(&str, &str)]) -> Visit {
        let (link, host) = (self.link(name), &self.dashboard().host);
        let forms = host.seating().view(&host.sitter(&link).unwrap()).forms;
        let form = forms.iter().find(|form| form.label.contains(words));
        let form = form.unwrap_or_else(|| {
            panic!("no {words:?} in {:?}", forms.iter().map(|f| &f.label).collect::<Vec<_>>())
        });
        let kept = form.fields.iter().filter(|field| answers.iter().all(|(key, _)| *key != field.key));
        let kept = kept.flat_map(|field| field.default.iter().map(|word| (field.key, word.as_str())));
        let answers = kept
            .chain(answers.iter().copied())
            .map(|(key, word)| (key.to_owned(), word.to_owned()))
            .collect();
        Visit::Answer { link, offer: form.name.clone(), answers }
    }

    #[track_caller]
    fn tap(&mut self, name: &str, words: &str, answers: &[(&str, &str)]) -> &mut Self {
        let visit = self.offer(name, words, answers);
        let reply = self.dashboard().answer(visit);
        assert!(matches!(reply, Reply::Done | Reply::Passed), "{reply:?}");
        self.frame();
        self
    }

    fn knock(&mut self, name: &str) -> Token {
        let ticket = Token::fresh();
        self.dashboard().answer(Visit::Knock { ticket: ticket.clone(), name: name.to_owned() });
        self.frame();
        ticket
    }

    fn admission(&mut self, ticket: &Token) -> Admission {
        self.links().knocks.into_iter().find(|knock| knock.ticket == *ticket).unwrap().admission
    }
}

#[test]
fn sharing_is_off_until_asked_for_and_both_screens_then_show_the_code() {
    let mut laptop = laptop("");
    let slot = laptop.dashboard().host.folder().to_owned();
    assert!(!links::is_shared(&slot) && laptop.dashboard().host.links().is_none());
    let links = laptop.press(SHARE).links();
    let join = links.join.url(&links.base);
    laptop.shows(&join).shows("█").shows("Emily").shows("hotspot").shows("phones 0/3");
    assert!(links::is_shared(&slot) && laptop.television().contains(&join));
    assert!(!laptop.press("<Esc>").television().contains(&join));
    laptop.press(":unshare<Enter>").hides("phones 0/3");
    assert!(!links::is_shared(&slot));
    laptop.press(":share nowhere<Enter>").shows("Give an address with its port");
}

#[test]
fn a_seats_own_link_takes_a_key_and_never_reaches_the_players_screen() {
    let mut laptop = laptop("");
    let link = laptop.press(SHARE).link("Rob").to_string();
    laptop.press("<Down><Down>").hides(&link).press("<Enter>").shows(&link);
    assert!(!laptop.television().contains(&link));
    laptop.press("<^n>").hides(&link);
    assert_ne!(laptop.link("Rob").to_string(), link);
}

#[test]
fn one_key_admits_and_only_the_gm_frees_a_seat() {
    let mut laptop = laptop("");
    let (first, second) = (laptop.press(SHARE).knock("Rob"), laptop.knock("rob"));
    let link = laptop.shows("Somebody asks for Rob's seat").press("<^d>").link("Rob");
    assert_eq!(laptop.admission(&first), Admission::Granted(link.clone()));
    laptop.press("<^d>").shows("taken meanwhile").press("<^q>x");
    assert_eq!(laptop.admission(&second), Admission::Declined);

    let mut laptop = laptop.restart();
    assert_eq!(laptop.press(SHARE).shows("away").link("Rob"), link);
    laptop.press("<Down><Down><^x>").hides("away");
    assert!(laptop.links().pass(&link).is_none());
}

#[test]
fn a_newcomer_gets_the_seat_of_the_questor_whom_they_make() {
    let mut laptop = laptop_for("trials", "");
    laptop.press(SHARE).knock("Zoë");
    let link = laptop.shows("Zoë asks for a new seat").press("<^d><Esc>").link("Zoë");
    laptop.tap("Zoë", "questor", &[("name", "Lynet")]).shows("Lynet");
    let links = laptop.links();
    assert!(links.passes.len() == 1 && links.is_seated(links.pass(&link).unwrap()));
    laptop.press("u").shows("Nobody yet.");
    assert_eq!(laptop.link("Zoë"), link);
}

#[test]
fn a_request_and_an_action_leave_what_the_gm_is_typing_alone() {
    let mut laptop = laptop("adjust Jervais np=+5 virtue=+9").seated();
    laptop
        .press("nSnow fa")
        .tap("Emily", "Spend points", &[("text", "A boat waits.")])
        .shows("A boat waits.");
    laptop.tap("Emily", "Whisper", &[("text", "Psst")]).shows("A whisper waits").hides("Psst");
    laptop.press("ll<^d>s.<Enter>").has("Jervais.np=4").saved().told("Snow falls.");
    laptop.press("<^g>").shows("Emily to the GM: Psst").hides("A whisper waits");
}

#[test]
fn a_request_can_be_changed_or_declined_and_outlasts_a_restart() {
    let mut laptop = laptop("adjust Jervais np=+5").seated();
    laptop.tap("Emily", "Spend points", &[("text", "A boat waits.")]);
    let mut laptop = laptop.restart().seated();
    laptop.shows("A boat waits.").press("<^q>x").hides("A boat waits.").has("Jervais.np=5");
    laptop.tap("Emily", "Spend points", &[("text", "A raft waits.")]).press("<^q>c").has("Jervais.np=5");
    laptop.press("<^s>").has("Jervais.np=4").press("u").has("Jervais.np=5");
}

#[test]
fn a_strength_joins_the_open_form_only_when_the_gm_accepts_it() {
    let mut laptop = laptop("").seated();
    laptop.press("t12").tap("Rob", "strength", &[]).shows("Roll 3 dice").press("<^d>").shows("Roll 4 dice");
}

#[test]
fn a_roll_waits_for_the_gm_until_it_is_handed_over() {
    let mut laptop = laptop("").seated();
    laptop.press("t12").tap("Rob", "Roll", &[("dice", "6,0,5")]).shows("Roll 3 dice");
    assert!(laptop.saved().campaign.history().last_roll(Players).is_none());
    laptop.press("<^d>").has("last_trial.successes=2");

    laptop.press("t22").shows("to the phone").press("<^t>").shows("Waiting for a player's roll");
    assert!(laptop.television().contains("Jervais"));
    laptop.press("<^t>").hides("Waiting for").press("<^t>");
    let mut laptop = laptop.restart().seated();
    let visit = laptop.offer("Emily", "Roll", &[("dice", "9,9,9")]);
    assert!(matches!(laptop.dashboard().answer(visit.clone()), Reply::Done));
    assert!(matches!(laptop.dashboard().answer(visit), Reply::Lapsed(_)));
    laptop.has("last_trial.successes=3").hides("Waiting for");
}

#[test]
fn in_a_hunt_the_log_says_whenever_a_phone_is_given_a_sheet() {
    let mut laptop = laptop_for("jagd", "seat Ann\nseat Bob\nstart").seated();
    let given =
        |laptop: &Laptop| laptop.saved().log(Players).concat().matches("A phone is given Ann's seat").count();
    assert_eq!(given(&laptop), 1);
    laptop.press("<Esc>:share<Enter><Down><Down><Enter>");
    assert_eq!(given(&laptop), 2);
}

#[test]
fn a_sheet_left_open_at_the_laptop_closes_when_its_player_writes_on_their_phone() {
    let mut laptop = laptop_for("jagd", "seat Ann\nseat Bob\nstart").seated();
    laptop.press("v1 ").shows("Ann's sheet");
    laptop.tap("Ann", "Assign", &[]).hides("Ann's sheet");
}

#[test]
fn a_handed_roll_waits_for_what_was_offered_for_it_and_comes_back_with_an_undo() {
    let mut laptop = laptop("").seated();
    let early = laptop.press("t12<^t>").tap("Rob", "strength", &[]).offer("Rob", "Roll", &[]);
    let reply = laptop.dashboard().answer(early);
    assert!(format!("{reply:?}").contains("Wait for the GM"), "{reply:?}");
    laptop.press("<^d>").tap("Rob", "Roll 4 dice", &[("dice", "9,9,9,9")]).has("last_trial.successes=4");
    laptop.press("u").shows("Waiting for a player's roll").offer("Rob", "Roll 4 dice", &[]);
    laptop.press("U").hides("Waiting for").has("last_trial.successes=4");
    laptop.restart().shows("Type :share to let their phones back in");
}
