//! The part of Seneschal that knows no game, terminal, disk or clock.
//!
//! A [`call::Call`] is read against a command's [`field::Field`]s, reduced by [`reducer::reduce`] and recorded by the
//! [`campaign::Campaign`] as one revision of its [`history::History`].
//!
//! The modules stand in layers, and each uses only those above it in this file. A test holds them to that.

// Plain values.
pub mod audience;
pub mod dice;
pub mod id;
pub mod limits;
pub mod patch;
pub mod text;
pub mod search;
pub mod document;
pub mod entry;
pub mod highlights;

// The command language.
pub mod choice;
pub mod arg;
pub mod refusal;
pub mod args;
pub mod field;
pub mod spec;
pub mod lexer;
pub mod names;
pub mod notation;
pub mod call;
pub mod reading;
pub mod seat;

// The state, and the rules that change it.
pub mod view;
pub mod markdown;
pub mod prose;
pub mod random_tables;
pub mod about;
pub mod reference;
pub mod notebook;
pub mod table;
pub mod state;
pub mod turn;
pub mod command;
pub mod game;
pub mod shell;
pub mod reducer;
pub mod world;

// A campaign through time.
pub mod record;
pub mod line;
pub mod history;
pub mod replay;
pub mod undo;
pub mod campaign;
pub mod indelible;
pub mod amend;
pub mod dispatch;
pub mod bookkeeping;
pub mod pending;
pub mod staging;
pub mod table_view;

// The table as one player has it.
pub mod blanks;
pub mod seat_view;
pub mod sitter;
pub mod seating;
