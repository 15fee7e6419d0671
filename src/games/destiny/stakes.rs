//! What the table is shown before a roll: the passing faces, the three outcomes and their odds.

use super::Destiny;
use super::action::{Action, Face, Odds};
use super::clocks::Purpose;
use super::fate::BEFOREHAND;
use crate::engine::args::Args;
use crate::engine::text::{capital, clip, listed, percent, sentence};
use crate::engine::view::{Preview, Row, Tone};

/// The characters that the names in one outcome share, so that a small screen holds all three outcomes.
const NAMES: usize = 60;

/// What the rules do when `passes` of the dice pass.
fn effects(game: &Destiny, action: &Action, passes: usize) -> Vec<String> {
    let names = action.progress.iter().count() + action.helps.iter().count() + action.setbacks().count();
    let longest = NAMES / names;
    let mut effects = Vec::new();
    if passes > 0 {
        let marked = action.progress.map(|target| target.name(game, Purpose::Progress, longest));
        effects.extend(marked.map(|name| format!("{name} +{passes}")));
        effects.extend(action.helps.map(|id| format!("twos pass for {}", clip(game.name(id), longest))));
    }
    if passes < 2 {
        let failing = 2 - passes as i32;
        effects.extend(action.setbacks().map(|(setback, on)| setback.threat(game, on, failing, longest)));
    }
    effects
}

/// One outcome. The guide's words come last, since they are what a small screen cuts short.
fn outcome(game: &Destiny, action: &Action, label: &str, passes: usize) -> Row {
    let (words, mut parts) = (&action.words[passes], effects(game, action, passes));
    if words.is_empty() && (passes == 0 || (action.progress.is_none() && action.helps.is_none())) {
        parts.insert(0, if passes == 0 { "goal missed" } else { "goal met" }.to_owned());
    }
    let rules = parts.join("; ");
    let lead = if words.is_empty() || rules.is_empty() { rules } else { format!("{} ", sentence(&rules)) };
    let spans = [lead, capital(words)].map(|text| Tone::Plain.span(text));
    Row::Item(label.to_owned(), spans.into())
}

pub fn preview(game: &Destiny, action: &Action, args: &Args) -> Preview {
    let faces = action.faces().map(|Face { number, passes, reason }| match passes {
        true => Tone::Good.span(format!("{number}✓ {reason}")),
        false => Tone::Dim.span(format!("{number}○ {reason}")),
    });
    let outcomes = [(2, "Success"), (1, "Mixed"), (0, "Failure")]
        .map(|(passes, label)| outcome(game, action, label, passes));
    let destined = args.has(BEFOREHAND);
    let odds = if destined { Odds::CERTAIN } else { action.odds() };
    let faces_that_pass = listed(action.passing().iter().map(u8::to_string), "or");
    Preview {
        ask: match destined {
            true => "No roll: destiny decides".to_owned(),
            false => format!("Roll 2d6; each passes on {faces_that_pass}"),
        },
        odds: vec![Row::Text(vec![
            Tone::Good.span(format!("Success {}", percent(odds.success))),
            Tone::Plain.span(format!(" · mixed {} · ", percent(odds.mixed))),
            Tone::Bad.span(format!("failure {}", percent(odds.failure))),
        ])],
        ..Preview::of([Row::List(faces.into())].into_iter().chain(outcomes).collect())
    }
}
