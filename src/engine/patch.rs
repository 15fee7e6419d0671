//! Reversible differences between two states.
//!
//! Every revision stores one, so undo, redo and recovery rerun no rule and keep working when a later
//! release changes one. JSON Patch would do, but it does not keep the values that it replaces.

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// Changes between semicolons, each `pointer|before|after`: a JSON pointer into the state, and the JSON
/// there, which is empty where there is none. It is one text so that loading a journal need not take it apart.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Patch(String);

impl Patch {
    /// Puts a whole state in place of whatever was there.
    pub fn whole(tree: &Value) -> Self {
        let mut patch = Self::default();
        patch.push("", "", &text(Some(tree)));
        patch
    }

    pub fn is_public(&self) -> bool {
        self.changes().any(|change| !is_secret(change))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The changes whose pointer is `wanted`.
    pub fn only(&self, wanted: impl Fn(&str) -> bool) -> Self {
        Self(self.0.split_inclusive(';').filter(|change| wanted(change)).collect())
    }

    fn changes(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.0.split_terminator(';')
    }

    fn push(&mut self, path: &str, old: &str, new: &str) {
        self.0.extend([path, "|", old, "|", new, ";"]);
    }
}

fn is_secret(pointer: &str) -> bool {
    pointer.starts_with("/secrets/")
}

/// Whether the pointer leads into one of the two generators of dice.
pub fn is_generator(pointer: &str) -> bool {
    pointer.starts_with("/dice/") || pointer.starts_with("/secrets/dice/")
}

/// JSON has the two separators only inside strings, where they can be escaped.
fn text(value: Option<&Value>) -> String {
    value.map(Value::to_string).unwrap_or_default().replace('|', "\\u007c").replace(';', "\\u003b")
}

fn parts(change: &str) -> [&str; 3] {
    let mut parts = change.splitn(3, '|');
    [(); 3].map(|()| parts.next().unwrap_or_default())
}

/// The keys of a state are field names and ids, so they hold no separator.
pub fn diff(before: &Value, after: &Value) -> Patch {
    let mut changes = Patch::default();
    walk(String::new(), Some(before), Some(after), &mut changes);
    changes
}

fn walk(path: String, before: Option<&Value>, after: Option<&Value>, changes: &mut Patch) {
    match (before, after) {
        (Some(Value::Object(old)), Some(Value::Object(new))) => {
            let keys = old.keys().chain(new.keys().filter(|key| !old.contains_key(*key)));
            for key in keys.filter(|key| old.get(*key) != new.get(*key)) {
                let step = key.replace('~', "~0").replace('/', "~1");
                walk(format!("{path}/{step}"), old.get(key), new.get(key), changes);
            }
        }
        (Some(Value::Array(old)), Some(Value::Array(new))) => {
            let same_end = old.iter().rev().zip(new.iter().rev()).take_while(|(a, b)| a == b).count();
            let (old, new) = (&old[..old.len() - same_end], &new[..new.len() - same_end]);
            for place in (0..old.len().max(new.len())).filter(|place| old.get(*place) != new.get(*place)) {
                // Each removal moves the next item into the same place.
                walk(format!("{path}/{}", place.min(new.len())), old.get(place), new.get(place), changes);
            }
        }
        _ => changes.push(&path, &text(before), &text(after)),
    }
}

pub fn reversed(patch: &Patch) -> Patch {
    let mut reversed = Patch::default();
    patch.changes().rev().map(parts).for_each(|[path, old, new]| reversed.push(path, new, old));
    reversed
}

/// Fails, part-way, where the tree does not hold what a change expects to replace.
pub fn apply(tree: &mut Value, patch: &Patch) -> Result<(), String> {
    patch
        .changes()
        .map(parts)
        .try_for_each(|change| step(tree, change).ok_or_else(|| format!("{} has changed", change[0])))
}

/// Like [`apply`], but a change to a secret is left out where it no longer fits. A secret must never be
/// the reason why a public step cannot be undone or redone, or the players would learn of it. A change to
/// a generator is left out likewise, since the campaign may have been given new dice after it.
pub fn apply_public(tree: &mut Value, patch: &Patch) -> Result<(), String> {
    patch.changes().map(parts).try_for_each(|change| match step(tree, change) {
        None if !is_secret(change[0]) && !is_generator(change[0]) => {
            Err(format!("{} has changed", change[0]))
        }
        _ => Ok(()),
    })
}

fn step(tree: &mut Value, [path, old, new]: [&str; 3]) -> Option<()> {
    let parse =
        |text: &str| if text.is_empty() { Some(None) } else { serde_json::from_str(text).ok().map(Some) };
    let (old, new): (Option<Value>, Option<Value>) = (parse(old)?, parse(new)?);
    let Some((parent, last)) = path.rsplit_once('/') else {
        *tree = new?;
        return Some(());
    };
    if let Some(old) = &old
        && !holds(tree.pointer(path)?, old)
    {
        return None;
    }
    match tree.pointer_mut(parent)? {
        Value::Object(map) => {
            let key = last.replace("~1", "/").replace("~0", "~");
            match new {
                Some(new) => map.insert(key, new),
                None => map.remove(&key),
            };
        }
        Value::Array(items) => {
            let place = last.parse::<usize>().ok().filter(|place| *place <= items.len())?;
            items.splice(place..place + usize::from(old.is_some()), new);
        }
        _ => return None,
    }
    Some(())
}

/// Equality that overlooks fields added since `recorded` was written.
fn holds(present: &Value, recorded: &Value) -> bool {
    match (present, recorded) {
        (Value::Object(a), Value::Object(b)) => b.iter().all(|(k, b)| a.get(k).is_some_and(|a| holds(a, b))),
        (Value::Array(a), Value::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| holds(a, b)),
        _ => present == recorded,
    }
}

/// A cheap way to tell that a loaded state is the one that the journal ends on.
pub fn checksum(tree: &Value) -> u32 {
    checksum_of_text(&tree.to_string())
}

/// The checksum of a state that has been written as JSON already.
pub fn checksum_of_text(json: &str) -> u32 {
    crc32fast::hash(json.as_bytes())
}
