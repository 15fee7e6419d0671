use crate::store::{saves::Saves, Stored, StoreError};
pub mod theme { #[derive(Clone,Copy,clap::ValueEnum)] pub enum Theme{Dark} impl Theme{pub fn preferred(_:&crate::store::saves::Saves)->Self{Self::Dark}} }
pub enum Start{Picker,Playing(Box<crate::session::Session>)}
pub struct Watcher; impl Watcher{pub fn start(_:&Saves,_:&str)->Stored<Self>{todo!()}}
pub fn play(_:&Saves,_:Start,_:theme::Theme)->std::io::Result<Option<StoreError>>{todo!()}
pub fn watch(_:Watcher,_:theme::Theme)->std::io::Result<()>{todo!()}
pub fn require_terminal()->std::io::Result<()>{todo!()}
pub fn manual(_:&crate::engine::world::Shared)->String{todo!()}
