//! A campaign in memory, driven by lines of the command language.

use serde_json::Value;

use crate::engine::audience::Audience;
use crate::engine::call::Call;
use crate::engine::campaign::Campaign;
use crate::engine::dispatch::{Moment, Report};
use crate::engine::reading::Source;
use crate::engine::refusal::{Refusal, RefusalKind, Ruled};
use crate::engine::view::Preview;
use crate::{games, layout};

/// The book's sample lead and two supporters, with no points left over.
pub const PARTY: &str = r#"
    questor Arain role=lead player=Rob manner=4/1 survival=3/1 warfare=6/2 wits=3/0 strength="The very ill" weakness=Pride mystery="6 Who is my mother?" mystery="5 Why the scar?" impersonal="4 The green tower"
    questor Jervais role=support player=Emily manner=3/2 survival=3/4 warfare=3/4 wits=3/4 weakness=Sloth mystery="4 Who sent the ring?"
    questor Hrofnar role=support player=Sam manner=2/2 survival=3/3 warfare=5/6 wits=2/3
"#;

pub struct Play {
    pub campaign: Campaign,
}

pub fn fresh(game: &str, seed: u64) -> Campaign {
    Campaign::begin(games::find(game).unwrap().fresh(seed), 0)
}

pub fn empty() -> Play {
    Play { campaign: fresh("trials", 1) }
}

pub fn party(then: &str) -> Play {
    let mut play = empty();
    play.run(PARTY).run(then);
    play
}

impl Play {
    pub fn parse(&self, line: &str) -> Ruled<Option<Call>> {
        let fields = |call: &Call| self.campaign.read(call, Source::Line, Audience::Gm).fields;
        Call::parse(line, &self.campaign.specs(), &fields)
    }

    /// Runs one line as the GM would type it with the veil down.
    #[track_caller]
    pub fn veiled(&mut self, line: &str) -> Report {
        let call = self.parse(line).unwrap().unwrap();
        self.campaign.apply(&call, Audience::Players, Moment::default()).unwrap()
    }

    pub fn attempt(&mut self, line: &str) -> Ruled<Report> {
        match self.parse(line)? {
            Some(mut call) => {
                // With no store to fetch them, shipped documents are put in here.
                let fetches = call.verb == "genre";
                for crate::engine::about::ShippedDocument { name, text, .. } in
                    self.campaign.world(Audience::Gm).about().documents.iter().filter(|_| fetches)
                {
                    call.words
                        .iter_mut()
                        .filter(|(_, word)| word == name)
                        .for_each(|(_, word)| *word = crate::engine::document::inline(name, text));
                }
                self.campaign.apply(&call, Audience::Gm, Moment::default())
            }
            None => Ok(Report::default()),
        }
    }

    #[track_caller]
    pub fn run(&mut self, script: &str) -> &mut Self {
        for line in script.lines() {
            if let Err(refusal) = self.attempt(line) {
                panic!("{line}\nwas refused: {refusal}");
            }
        }
        self
    }

    #[track_caller]
    pub fn refusal(&mut self, line: &str) -> Refusal {
        let (tree, revision) = (self.tree(), self.campaign.revision());
        let Err(refusal) = self.attempt(line) else { panic!("{line}\nwas accepted") };
        let logged = u64::from(refusal.kind == RefusalKind::Claim);
        assert_eq!((self.tree(), self.campaign.revision()), (tree, revision + logged));
        refusal
    }

    /// The line is refused, for a reason that holds these words.
    #[track_caller]
    pub fn refuses(&mut self, line: &str, words: &str) -> &mut Self {
        let reason = self.refusal(line).reason;
        assert!(reason.contains(words), "{line}: {reason:?} lacks {words:?}");
        self
    }

    /// The game's rules refuse the line.
    #[track_caller]
    pub fn forbids(&mut self, line: &str) -> &mut Self {
        let refusal = self.refusal(line);
        assert_eq!(refusal.kind, RefusalKind::Rule, "{line}: {refusal}");
        self
    }

    pub fn tree(&self) -> Value {
        self.campaign.world(Audience::Gm).tree()
    }

    /// A value of `show --json`. A path may start with a questor's name, and go on with an aptitude.
    #[track_caller]
    pub fn get(&self, path: &str) -> Value {
        let json = self.campaign.world(Audience::Gm).json();
        let (head, rest) = path.split_once('.').unwrap_or((path, ""));
        let everyone = ["questors", "heroes", "retired", "seats", "knights"]
            .iter()
            .filter_map(|key| json[key].as_array())
            .flatten();
        let root = everyone.into_iter().find(|one| one["name"] == head).unwrap_or(&json[head]);
        let pointer: String = rest
            .split('.')
            .filter(|part| !part.is_empty())
            .map(|part| format!("/{}", part.replace('~', " ")))
            .collect();
        let found = root
            .pointer(&pointer)
            .or(root["aptitudes"].pointer(&pointer))
            .or(root["abilities"].pointer(&pointer));
        found.unwrap_or_else(|| panic!("no {path} in {root}")).clone()
    }

    /// Checks `path=JSON` pairs, between spaces. A bare word is a string, and `~` is a space.
    #[track_caller]
    pub fn has(&mut self, expected: &str) -> &mut Self {
        for (path, value) in expected.split_whitespace().map(|pair| pair.split_once('=').unwrap()) {
            let value = serde_json::from_str(value).unwrap_or_else(|_| Value::from(value.replace('~', " ")));
            assert_eq!(self.get(path), value, "{path}, after: {}", self.last());
        }
        self
    }

    pub fn log(&self, audience: Audience) -> Vec<String> {
        self.campaign.history().entries(audience).map(|entry| format!("{} {entry}", entry.tag())).collect()
    }

    pub fn last(&self) -> String {
        self.log(Audience::Players).pop().unwrap_or_default()
    }

    #[track_caller]
    pub fn told(&mut self, words: &str) -> &mut Self {
        assert!(self.last().contains(words), "{:?} lacks {words:?}", self.last());
        self
    }

    pub fn dues(&self) -> String {
        let dues = self.campaign.world(Audience::Gm).board().dues;
        dues.into_iter().map(|due| due.text.text).collect::<Vec<_>>().join("\n")
    }

    /// What the line's form would show.
    pub fn preview(&self, line: &str) -> String {
        let call = self.parse(line).unwrap().unwrap();
        let Preview { ask, rollers, rows, odds, tables, .. } =
            self.campaign.slow_preview(&call, Audience::Gm).unwrap().advised();
        let strips = layout::lay(&[rows, odds, tables].concat(), 200);
        let lines = strips.iter().map(|strip| crate::engine::view::plain(strip));
        std::iter::once(ask).chain(rollers).chain(lines).collect::<Vec<_>>().join("\n")
    }
}
