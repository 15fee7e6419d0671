//! `links`: the links of a campaign that a dashboard is sharing.

use serde_json::{Map, json};

use super::{Done, report};
use crate::engine::refusal::Refusal;
use crate::store::links::{self, Links};
use crate::store::saves::Saves;

pub fn print(saves: &Saves, slot: &str, json: bool) -> Done {
    let (name, folder) = saves.find(slot)?;
    if !links::is_shared(&folder) {
        let how = format!("Type :share in its dashboard, or run: seneschal play {name:?} --share");
        return Err(Refusal::input(format!("{name} is not being shared. {how}")).into());
    }
    let links = Links::read(&folder)?;
    let (table, join) = (links.table.url(&links.base), links.join.url(&links.base));
    let seats = links.valid().map(|pass| (pass.sitter.name.clone(), pass.link.url(&links.base)));
    if json {
        let seats: Map<_, _> = seats.map(|(name, link)| (name, link.into())).collect();
        return report::print_json(&json!({"table": table, "join": join, "seats": seats}));
    }
    let seats = seats.map(|(name, link)| (format!("{name}'s seat"), link));
    let mut all = [("Television".to_owned(), table), ("Joining".to_owned(), join)].into_iter().chain(seats);
    all.try_for_each(|(name, link)| super::print(&format!("{link}  {name}")))
}
