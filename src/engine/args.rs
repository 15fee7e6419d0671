//! A command's checked values, which its rule, preview and fields read through their [`Arg`]s.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::arg::Arg;
use super::id::Id;
use super::refusal::{Refusal, RefusalKind, Ruled};
use super::text::capital;

/// While a form is being filled in, any of the values may still be missing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Args(Vec<(&'static str, Value)>);

impl Args {
    pub(super) fn insert(&mut self, key: &'static str, value: Value) {
        self.0.retain(|(other, _)| *other != key);
        self.0.push((key, value));
    }

    pub(super) fn value(&self, key: &str) -> Option<&Value> {
        self.0.iter().find(|(own, _)| *own == key).map(|(_, value)| value)
    }

    /// These arguments and one more, for a rule that stands in for a user.
    pub fn with<T: Serialize>(mut self, arg: Arg<T>, value: T) -> Self {
        self.insert(arg.key(), serde_json::to_value(value).expect("an argument's value is plain data"));
        self
    }

    pub fn get<T: DeserializeOwned>(&self, arg: Arg<T>) -> Option<T> {
        let value = T::deserialize(self.value(arg.key())?).ok();
        debug_assert!(value.is_some(), "the field {} was made from an Arg of another type", arg.key());
        value
    }

    /// The value of a required field.
    pub fn need<T: DeserializeOwned>(&self, arg: Arg<T>) -> Ruled<T> {
        let missing = || Refusal::new(RefusalKind::Missing, format!("{} is missing.", capital(arg.key())));
        self.get(arg).ok_or_else(|| missing().at(arg))
    }

    /// Whether it has a value. For a flag, see [`Self::flag`].
    pub fn has<T>(&self, arg: Arg<T>) -> bool {
        self.value(arg.key()).is_some_and(|value| *value != Value::Bool(false))
    }

    pub fn flag(&self, arg: Arg<bool>) -> bool {
        self.get(arg).unwrap_or(false)
    }

    /// A text, which is empty if it was not given.
    pub fn text(&self, arg: Arg<String>) -> String {
        self.get(arg).unwrap_or_default()
    }

    /// A list, which is empty if it was not given.
    pub fn list<T: DeserializeOwned>(&self, arg: Arg<Vec<T>>) -> Vec<T> {
        self.get(arg).unwrap_or_default()
    }

    /// The ids in a field of one choice or of many. It is for code that serves commands of both kinds.
    pub fn ids(&self, key: &str) -> Vec<Id> {
        let id = |value: &Value| serde::Deserialize::deserialize(value).ok();
        match self.value(key) {
            Some(Value::Array(values)) => values.iter().filter_map(id).collect(),
            value => value.and_then(id).into_iter().collect(),
        }
    }
}
