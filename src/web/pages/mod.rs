//! The pages as HTML. Every text is escaped, and nothing needs a style attribute or another origin.

pub mod dice;
mod emblems;
pub mod maps;
pub mod moment;
pub mod qr;
pub mod rows;
pub mod story;
pub mod television;

// The pages of phones, and what goes around every page.
pub mod asides;
mod controls;
pub mod form;
pub mod frame;
pub mod join;
pub mod phone;
pub mod posted;
mod room;
