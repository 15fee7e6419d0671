//! The part of Seneschal that knows no game, terminal, disk or clock.
//!
//! A [`call::Call`] is read against a command's [`field::Field`]s, reduced by a [`world::World`] and
//! recorded by the [`campaign::Campaign`] as one revision of its [`history::History`].

pub mod amend;
pub mod call;
pub mod campaign;
pub mod command;
pub mod dice;
pub mod document;
pub mod entry;
pub mod field;
pub mod game;
pub mod history;
pub mod id;
pub mod lexer;
pub mod limits;
pub mod line;
pub mod names;
pub mod notation;
pub mod patch;
pub mod reading;
pub mod record;
pub mod refusal;
pub mod replay;
pub mod shell;
pub mod text;
pub mod turn;
pub mod undo;
pub mod view;
pub mod world;
