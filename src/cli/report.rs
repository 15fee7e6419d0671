//! The subcommands that read a slot and print it.

use serde_json::{Value, json};

use super::{Done, Failure, Viewed, print};
use crate::engine::entry::Entry;
use crate::engine::refusal::Refusal;
use crate::engine::text::is_unsafe;
use crate::engine::view::{Panel, Row, Tone, plain};
use crate::store::saves::{Saves, Summary};
use crate::store::{self, checkpoints};
use crate::{export, layout};

const WIDTH: usize = 80;

pub fn entry(entry: &Entry) -> String {
    format!("{:>3} {}", entry.tag(), entry.to_string().replace('\n', "\n    "))
}

/// JSON in which whatever a terminal would obey is escaped.
pub fn print_json(value: &Value) -> Done {
    let escape = |c: char| if is_unsafe(c) { format!("\\u{:04x}", c as u32) } else { c.to_string() };
    print(&format!("{value:#}").chars().map(escape).collect::<String>())
}

pub fn slots(saves: &Saves, json: bool) -> Done {
    let slots = saves.list()?;
    if json {
        let describe = |Summary { name, played, content }: &Summary| {
            let played = jiff::Timestamp::from_second(*played).unwrap_or_default().to_string();
            match content {
                Ok((about, party)) => {
                    json!({"name": name, "game": about.id, "party": party, "last_played": played})
                }
                Err(fault) => {
                    json!({"name": name, "game": null, "party": [], "last_played": played, "error": fault.to_string()})
                }
            }
        };
        return print_json(&slots.iter().map(describe).collect());
    }
    if slots.is_empty() {
        super::warn(&format!("There are no slots in {}.", saves.root().display()));
    }
    slots.into_iter().try_for_each(|Summary { name, played, content }| {
        let content = content.map_or_else(
            |fault| fault.to_string(),
            |(about, party)| format!("{}  {}", about.title, party.join(", ")),
        );
        print(format!("{name}  {}  {content}", store::local(played, "%Y-%m-%d %H:%M")).trim_end())
    })
}

pub fn show(saves: &Saves, viewed: &Viewed, json: bool) -> Done {
    let (name, campaign) = viewed.read(saves)?;
    let world = campaign.world(viewed.audience());
    if json {
        return print_json(&world.json());
    }
    let board = world.board();
    let mut rows: Vec<Row> =
        world.table().scene.iter().map(|scene| Tone::Plain.item("Scene", scene)).collect();
    rows.extend(board.progress.into_iter().chain(board.advice));
    rows.extend(board.dues.iter().map(|due| Tone::Plain.item("Due", &due.text.text)));
    let mut panels = vec![Panel { title: format!("{name}: {}", world.about().title), rows }];
    let map = board.stage.as_ref().and_then(|stage| stage.map.as_ref());
    let smallest = map.and_then(|map| Some(layout::map::draw(map, *layout::map::sizes(map).last()?)));
    let map: String = smallest.unwrap_or_default().lines.iter().map(|line| plain(line) + "\n").collect();
    panels.extend(board.stage.map(|stage| stage.advised().panel));
    panels.extend(Some(board.premise).filter(|premise| !premise.rows.is_empty()));
    panels.extend(board.members.into_iter().map(|member| member.sheet).chain(export::pages(world)));
    let text = |panel: &Panel| {
        let lines = layout::lay(&panel.rows, WIDTH)
            .into_iter()
            .map(|strip| format!("\n{}", plain(&strip).trim_end()));
        format!("== {} =={}", panel.title, lines.collect::<String>())
    };
    print(&(map + &panels.iter().map(text).collect::<Vec<_>>().join("\n\n")))
}

pub fn log(saves: &Saves, viewed: &Viewed, search: &str) -> Done {
    let (_, campaign) = viewed.read(saves)?;
    let lines: Vec<String> = campaign.history().search(viewed.audience(), search).map(entry).collect();
    if lines.is_empty() { Ok(()) } else { print(&lines.join("\n")) }
}

pub fn character(saves: &Saves, viewed: &Viewed, name: &str) -> Result<String, Failure> {
    let (_, campaign) = viewed.read(saves)?;
    let world = campaign.world(viewed.audience());
    let members = world.board().members;
    let found = export::member(&members, name)?;
    let text = world.character(found.id);
    Ok(text.ok_or_else(|| Refusal::input(format!("{} has no sheet to export.", found.name)))?)
}

pub fn checkpoints(saves: &Saves, slot: &str) -> Done {
    let (_, folder) = saves.find(slot)?;
    let campaign = checkpoints::readable_history(&folder)?;
    checkpoints::list(&folder)?.iter().try_for_each(|checkpoint| {
        let after = checkpoint.after(campaign.history());
        print(&format!(
            "{:>6}  {}  {after}",
            checkpoint.revision,
            store::local(checkpoint.at, "%Y-%m-%d %H:%M")
        ))
    })
}
