//! The typed names of a command's arguments.
//!
//! A command declares each argument once, as a constant such as `const GOAL: Arg<String> = Arg::new("goal")`. Its
//! field is made from that constant and its rule reads the value through it, so a misspelt name or a value of the
//! wrong type does not compile.

use std::marker::PhantomData;

use super::choice::Choosable;

pub struct Arg<T> {
    key: &'static str,
    repeats: bool,
    value: PhantomData<fn() -> T>,
}

impl<T> Clone for Arg<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Arg<T> {}

impl<T> Arg<T> {
    /// `key` is what users type before the `=`. It is also saved in the journal.
    pub const fn new(key: &'static str) -> Self {
        Self { key, repeats: false, value: PhantomData }
    }

    pub const fn key(self) -> &'static str {
        self.key
    }

    pub(super) const fn repeats(self) -> bool {
        self.repeats
    }
}

impl<T> Arg<Vec<T>> {
    /// One item of the list. A field that is made from this may be given again and again.
    pub const fn each(self) -> Arg<T> {
        Arg { key: self.key, repeats: true, value: PhantomData }
    }
}

/// The faces of one or more pools of dice.
pub type Faces = Vec<Vec<u8>>;

/// A value that can be written as the word of an argument of type `T`.
pub trait Word<T> {
    fn word(&self) -> String;
}

impl<T: Choosable> Word<T> for T {
    fn word(&self) -> String {
        self.pick().to_string()
    }
}

impl<T: Choosable> Word<Vec<T>> for Vec<T> {
    fn word(&self) -> String {
        joined(self.iter().map(T::pick))
    }
}

impl Word<String> for &str {
    fn word(&self) -> String {
        (*self).to_owned()
    }
}

impl Word<String> for &String {
    fn word(&self) -> String {
        (*self).clone()
    }
}

impl Word<i32> for i32 {
    fn word(&self) -> String {
        self.to_string()
    }
}

impl Word<Vec<i32>> for Vec<i32> {
    fn word(&self) -> String {
        joined(self)
    }
}

impl Word<bool> for bool {
    fn word(&self) -> String {
        self.to_string()
    }
}

/// Several ids, words or numbers as the one word of a list.
pub fn joined<W: ToString>(items: impl IntoIterator<Item = W>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(",")
}
