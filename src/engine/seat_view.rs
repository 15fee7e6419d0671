//! What one player's phone is given, as plain data. All of it comes from the public facts and that seat's own secrets,
//! and it holds no id.

use super::field::Field;
use super::refusal::Refusal;
use super::seat::Route;
use super::view::{Panel, Preview};

#[derive(Clone, Debug)]
pub struct SeatView {
    pub name: String,
    /// What the player holds in hand, and then their characters' sheets. A newcomer has none.
    pub sheets: Vec<Panel>,
    /// What the player may do now, the most wanted first.
    pub forms: Vec<SeatForm>,
    /// What has passed between this seat and the GM, the newest last. Each says who spoke.
    pub whispers: Vec<String>,
}

/// An offer as a form to fill in.
#[derive(Clone, Debug)]
pub struct SeatForm {
    /// It stays the same for as long as the same thing is on offer, so a page can keep what is being typed.
    pub key: String,
    /// What an answer must name. It changes when the question does, and when this seat has answered it.
    pub name: String,
    pub label: String,
    /// The command's name, for a page that gives some form a place of its own. A seat never sends it.
    pub verb: &'static str,
    pub help: String,
    /// What its button says, if not its label.
    pub deed: Option<&'static str>,
    /// What it costs as it is filled in, if that depends on the answers.
    pub cost: Option<String>,
    pub route: Route,
    /// It goes to the GM, who may decline it.
    pub needs_gm: bool,
    /// Play is waiting for it.
    pub is_asked: bool,
    /// As [`super::blanks::for_page`] gives them.
    pub fields: Vec<Field>,
    /// Places on the stage's map, by index, each with the answer that tapping it gives the first field.
    pub spots: Vec<(usize, String)>,
    /// The word of the piece on that map which chooses this form.
    pub piece: String,
    /// Only a form that is asked, that has been filled in, or that has a field to follow it, has one.
    pub preview: Option<Preview>,
    /// The key of the field that follows the preview.
    pub after_preview: Option<&'static str>,
    /// Why it would be refused as it has been filled in.
    pub fault: Option<Refusal>,
}
