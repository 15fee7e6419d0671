//! The rules of HeroQuest. Expected values are worked from the draft's rules, where its examples slip.

mod arena;
mod campaign;
mod characters;
mod contests;
mod every_contest;
mod extended;
mod making;
mod scored;
mod seats;
mod veil;

use crate::tests::play::{Play, fresh};

pub const CAST: &str = r#"
    hero Ann ability="Sword 7W" ability="Charm 18" ability="Lore 14" ability=Climb flaw=Pride flaw="penalty: Shy"
    hero Bob ability="Axe 17" ability="Heal 18" ability="Sneak 15" ability="sidekick: Pip" ability="retainer: Guards"
"#;

/// Rates Bob's sidekick.
const PIP: &str = "sidekick Bob Pip ability=\"Sling 17\" ability=Cheek";

pub fn series() -> Play {
    Play { campaign: fresh("heroquest", 1) }
}

pub fn cast(then: &str) -> Play {
    let mut play = series();
    play.run(CAST).run(then);
    play
}

/// Ann's Sword is at `rating`.
fn rated(rating: &str, then: &str) -> Play {
    cast(&format!("adjust Ann ability=Sword rating={rating}\n{then}"))
}

impl Play {
    #[track_caller]
    fn gives(&mut self, result: &str) -> &mut Self {
        assert_eq!(self.get("last_contest.result"), result, "{}", self.last());
        self
    }
}
