//! What the table agrees before play: the series, and which optional rules it uses.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::tiers;
use super::{Commands, HeroQuest, Turn, cycle, fields, genre};
use crate::engine::command::{Command, Frame, Spec};
use crate::engine::field::{Choice, Field, Kind};
use crate::engine::refusal::Ruled;
use crate::engine::text::listed;
use crate::engine::view::{Panel, Row, Tone};

pub fn commands() -> Commands {
    let spec = |name, title, help| Spec::new(name, title, help).topic("series").frame(Frame::Sheet);
    vec![
        Command::new(
            spec("series", "Set up the series", "Records the genre, setting, mode and premise."),
            |state, _| series_fields(&state.game.series),
            describe,
        ),
        Command::new(
            spec("options", "Optional rules", "Changes the series' optional rules, at any time."),
            |state, _| option_fields(&state.game.options),
            change,
        ),
    ]
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Series {
    genre: String,
    setting: String,
    mode: String,
    premise: String,
    /// Every hero belongs to it for free.
    pub community: String,
}

impl Series {
    fn parts(&self) -> [(&'static str, &'static str, &'static str, &String); 5] {
        [
            ("genre", "Genre", "A few words that the players will recognise.", &self.genre),
            ("setting", "Setting", "Where the story takes place.", &self.setting),
            (
                "mode",
                "Mode",
                "Epic, procedural, picaresque, chronicle, gritty, parody or satire.",
                &self.mode,
            ),
            ("premise", "Premise", "Who the heroes are, and what they do together.", &self.premise),
            ("community", "Community", "One that each new hero belongs to, for free.", &self.community),
        ]
    }
}

fn series_fields(series: &Series) -> Vec<Field> {
    series
        .parts()
        .map(|(key, label, help, old)| {
            Field::new(key, label, if key == "community" { Kind::Name } else { Kind::Text }, help)
                .default(old)
        })
        .into()
}

fn describe(turn: &mut Turn, series: Series) -> Ruled {
    turn.tell("The table agrees on the series");
    series
        .parts()
        .iter()
        .filter(|part| !part.3.is_empty())
        .for_each(|(_, label, _, text)| turn.tell(format!("{label}: {text}")));
    turn.game.series = series;
    Ok(())
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Healing {
    #[default]
    Standard,
    High,
    Long,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    #[default]
    Points,
    Bid,
    Daring,
}

/// This is also the action of `options`, whose keys are the aliases.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Options {
    #[serde(alias = "high-die")]
    pub high_die: bool,
    pub incremental: bool,
    #[serde(alias = "made-together")]
    pub made_together: bool,
    #[serde(alias = "raised-together")]
    pub raised_together: bool,
    pub sidekicks: bool,
    pub retainers: bool,
    pub edges: bool,
    #[serde(alias = "double-fumble")]
    pub double_fumble: bool,
    pub order: Order,
    pub healing: Healing,
    #[serde(alias = "mundane-limit")]
    pub mundane_limit: bool,
    #[serde(alias = "injury-days")]
    pub injury_days: i32,
    pub cost: i32,
    #[serde(alias = "ordinary-cap")]
    pub ordinary_cap: i32,
    pub base: i32,
    #[serde(alias = "best-player")]
    pub best_player: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            high_die: false,
            incremental: false,
            made_together: true,
            raised_together: true,
            sidekicks: true,
            retainers: false,
            edges: false,
            double_fumble: false,
            order: Order::Points,
            healing: Healing::Standard,
            mundane_limit: false,
            injury_days: 30,
            cost: 1,
            ordinary_cap: 0,
            base: 0,
            best_player: false,
        }
    }
}

fn option_fields(options: &Options) -> Vec<Field> {
    let fields = [
        fields::flag(
            "high-die",
            "High die wins",
            "Between equal results the high die wins, which favours masteries strongly.",
        ),
        fields::flag(
            "incremental",
            "Incremental augments",
            "Augments add a tenth of their rating, without a roll.",
        ),
        fields::flag(
            "made-together",
            "Keywords made together",
            "At creation, a keyword's abilities share its rating.",
        ),
        fields::flag(
            "raised-together",
            "Keywords rise together",
            "Improving a keyword improves all its abilities.",
        ),
        fields::flag("sidekicks", "Sidekicks", "A hero may have one."),
        fields::flag("retainers", "Retainers contest", "In long contests they count as followers rated 17."),
        fields::flag("edges", "Edges", "Edges and handicaps alter an attacker's winning bid."),
        fields::flag(
            "double-fumble",
            "Double fumbles cost",
            "In a group extended contest, both lose half the bid.",
        ),
        Field::new(
            "order",
            "Order of a group",
            Kind::One(Choice::words(&["points", "bid", "daring"])),
            "What decides who acts first in an extended contest.",
        ),
        fields::word(
            "healing",
            "Healing",
            &["standard", "high", "long"],
            "High goes by the opponent's target number; long by a long contest's result.",
        ),
        fields::flag("mundane-limit", "Mundane limit", "Ordinary healing removes one level at most."),
        fields::number(
            "injury-days",
            "Days for an injury",
            1,
            "The rest that mends an injury in this genre.",
        ),
        fields::number("cost", "Cost of improving", 0, "Multiplies the hero points that improvements cost."),
        Field::new(
            "ordinary-cap",
            "Cap on ordinary abilities",
            tiers::TIERED,
            "Only powers can be improved past it. 0 is none.",
        ),
        Field::new(
            "base",
            "Fixed base",
            tiers::TIERED,
            "Resistances start from this and not from the party. 0 is none.",
        ),
        fields::flag(
            "best-player",
            "Best player",
            "The table may give one more hero point for the best play.",
        ),
    ];
    let values = serde_json::to_value(options).unwrap_or_default();
    let word = |key: &str| match &values[key.replace('-', "_")] {
        Value::Bool(on) => (if *on { "yes" } else { "no" }).to_owned(),
        Value::String(word) => word.clone(),
        number => number.to_string(),
    };
    fields.into_iter().map(|field| Field { default: vec![word(field.key)], ..field }).collect()
}

fn differences(new: &Options, old: &Options) -> Vec<String> {
    let changed = option_fields(new)
        .into_iter()
        .zip(option_fields(old))
        .filter(|(new, old)| new.default != old.default);
    changed.map(|(new, _)| format!("{}: {}", new.label.to_lowercase(), new.default.concat())).collect()
}

fn change(turn: &mut Turn, options: Options) -> Ruled {
    turn.tell(match differences(&options, &turn.game.options) {
        changes if changes.is_empty() => "The optional rules stay as they were".to_owned(),
        changes => format!("The optional rules change ({})", listed(changes, "and")),
    });
    turn.game.options = options;
    Ok(())
}

pub fn panel(game: &HeroQuest) -> Panel {
    let mut rows: Vec<Row> = game
        .series
        .parts()
        .iter()
        .filter(|part| !part.3.is_empty())
        .map(|(_, label, _, text)| Tone::Plain.item(*label, text))
        .collect();
    rows.extend(
        differences(&game.options, &Options::default())
            .into_iter()
            .map(|option| Tone::Dim.item("Option", option)),
    );
    rows.extend(game.ventures.iter().map(|venture| Tone::Plain.item(&venture.name, venture.word())));
    if !game.heroes.is_empty() {
        rows.extend([Row::Gap].into_iter().chain(cycle::full(game)));
    }
    rows.extend(game.packs.iter().flat_map(|pack| {
        [Row::Gap, Row::Heading(pack.name.clone())].into_iter().chain(genre::summary(pack))
    }));
    Panel { title: "The series".to_owned(), rows }
}
