//! The four aptitudes.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::engine::choice::Choosable;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Aptitude {
    #[default]
    Manner,
    Survival,
    Warfare,
    Wits,
}

impl Choosable for Aptitude {}

impl Aptitude {
    pub const ALL: [Self; 4] = [Self::Manner, Self::Survival, Self::Warfare, Self::Wits];

    /// The aptitude's word in commands and JSON, whatever the setting calls it.
    pub fn key(self) -> &'static str {
        ["manner", "survival", "warfare", "wits"][self as usize]
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct PerAptitude<T: Default> {
    manner: T,
    survival: T,
    warfare: T,
    wits: T,
}

impl<T: Default> PerAptitude<T> {
    pub fn from_fn(value: impl Fn(Aptitude) -> T) -> Self {
        let [manner, survival, warfare, wits] = Aptitude::ALL.map(value);
        Self { manner, survival, warfare, wits }
    }
}

impl<T: Default> Index<Aptitude> for PerAptitude<T> {
    type Output = T;

    fn index(&self, aptitude: Aptitude) -> &T {
        [&self.manner, &self.survival, &self.warfare, &self.wits][aptitude as usize]
    }
}

impl<T: Default> IndexMut<Aptitude> for PerAptitude<T> {
    fn index_mut(&mut self, aptitude: Aptitude) -> &mut T {
        match aptitude {
            Aptitude::Manner => &mut self.manner,
            Aptitude::Survival => &mut self.survival,
            Aptitude::Warfare => &mut self.warfare,
            Aptitude::Wits => &mut self.wits,
        }
    }
}
