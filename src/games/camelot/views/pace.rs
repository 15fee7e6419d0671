//! Which questions are worth a player's time. The dashboard skips the others, and a script is asked them all.

use crate::engine::refusal::Ruled;
use crate::games::camelot::machine::{self, Hand, Opt, Prompt, Table, Topic};
use crate::games::camelot::state::Camelot;

/// The key of the move that stays put. Joined to a request's key by a dash, it stands for both answers.
pub const STAY: &str = "stay";
/// The key that ends a turn without a request.
pub const END: &str = "end";

/// A table that says "stay", and then neither rolls nor answers.
struct Staying(Option<String>);

impl Table for Staying {
    fn faces(&mut self, _: usize, _: u8, _: Hand) -> Ruled<Option<Vec<u8>>> {
        Ok(None)
    }

    fn answer(&mut self) -> Option<String> {
        self.0.take()
    }
}

/// What the knight could ask or do if he stayed, provided that no die is rolled before he gets the chance.
pub fn after_staying(game: &Camelot, prompt: &Prompt) -> Vec<Opt> {
    if prompt.topic != Topic::Move || prompt.options.iter().all(|opt| opt.key != STAY) {
        return Vec::new();
    }
    let mut copy = game.clone();
    let next = machine::advance(&mut copy, &mut Staying(Some(STAY.to_owned())), true)
        .ok()
        .and_then(|_| machine::prompt(&copy))
        .filter(|next| next.topic == Topic::Audience && next.who == prompt.who && copy.round == game.round);
    next.map(|next| next.options)
        .filter(|options| options.iter().any(|opt| opt.key == END))
        .unwrap_or_default()
}

/// The options that the dashboard offers: the prompt's own, and after them those that staying would lead to.
pub fn options(game: &Camelot, prompt: &Prompt) -> Vec<Opt> {
    let mut options = prompt.options.clone();
    let requests = after_staying(game, prompt);
    let Some(stay) = options.iter_mut().find(|opt| opt.key == STAY && !requests.is_empty()) else {
        return options;
    };
    // Each request gives up whatever staying does, so it bears the same mark.
    let mark = stay.label.find(" !").map(|at| stay.label.split_off(at)).unwrap_or_default();
    stay.label = format!("{}, asking nothing{mark}", stay.label);
    let request =
        |opt: Opt| Opt { key: format!("{STAY}-{}", opt.key), label: format!("{}{mark}", opt.label), ..opt };
    options.extend(requests.into_iter().filter(|opt| opt.key != END).map(request));
    options
}

/// The answer to a question that is no decision. "One pass" is worth having only to yield, flee or change tactics
/// after it. If none of those is on offer, only a combat event can bring one, and "Fight on" stops there too.
pub fn foregone(prompt: &Prompt) -> Option<&str> {
    let keys: Vec<&str> = prompt.options.iter().map(|opt| opt.key.as_str()).collect();
    match keys[..] {
        [only] => Some(only),
        ["fight", "pass"] => Some("fight"),
        // The way to his errand is the only way open, and he may not stop.
        ["toward", leg] if leg == prompt.options[1].label || ["board", "land"].contains(&leg) => {
            Some("toward")
        }
        _ => None,
    }
}
