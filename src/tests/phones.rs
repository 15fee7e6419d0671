//! A campaign in memory, played from its seats as phones would play it.

use super::play::Play;
use crate::engine::audience::Audience;
use crate::engine::dispatch::Moment;
use crate::engine::refusal::Ruled;
use crate::engine::seat::Route;
use crate::engine::seat_view::{SeatForm, SeatView};
use crate::engine::seating::{Seating, Taken};
use crate::engine::sitter::{CalledRoll, Sitter};

pub struct Phones {
    pub play: Play,
    pub roll: Option<CalledRoll>,
}

impl Phones {
    pub fn at(play: Play) -> Self {
        Self { play, roll: None }
    }

    /// The seat of this name, or else a newcomer.
    pub fn sitter(&self, name: &str) -> Sitter {
        let seats = self.play.campaign.world(Audience::Players).seats();
        Sitter {
            seat: seats.iter().find(|seat| seat.name == name).map(|seat| seat.id),
            name: name.to_owned(),
        }
    }

    pub fn seating(&self) -> Seating<'_> {
        Seating::new(&self.play.campaign, self.roll.as_ref())
    }

    pub fn view(&self, name: &str) -> SeatView {
        self.seating().view(&self.sitter(name))
    }

    pub fn labels(&self, name: &str) -> Vec<String> {
        self.view(name).forms.into_iter().map(|form| form.label).collect()
    }

    /// The first form whose label holds these words.
    #[track_caller]
    pub fn form(&self, name: &str, words: &str) -> SeatForm {
        let found = self.view(name).forms.into_iter().find(|form| form.label.contains(words));
        found.unwrap_or_else(|| panic!("{name} is not offered {words:?}, only {:?}", self.labels(name)))
    }

    /// The GM sets this roll up, and hands it to the players.
    pub fn hand_over(&mut self, line: &str) -> &mut Self {
        let call = self.play.parse(line).unwrap().unwrap();
        self.roll = Some(CalledRoll { whole: call.clone(), public: call, is_handed: true });
        self
    }

    /// Posts the form as a browser would: its fields as they start, but for those that `answers` name. Where the GM must
    /// agree, the GM does.
    pub fn send(&mut self, name: &str, form: &SeatForm, answers: &[(&str, &str)]) -> Ruled<Taken> {
        let mut posted: Vec<(String, String)> =
            answers.iter().map(|(k, v)| (k.to_string(), v.to_string())).collect();
        let is_answered = |key: &str| answers.iter().any(|(own, _)| own.split(':').next() == Some(key));
        for field in form.fields.iter().filter(|field| !is_answered(field.key)) {
            let is_amounts = matches!(field.kind, crate::engine::field::Kind::Amounts(_));
            posted.extend(field.default.iter().map(
                |word| match word.rsplit_once(':').filter(|_| is_amounts) {
                    Some((choice, amount)) => (format!("{}:{choice}", field.key), amount.to_owned()),
                    None => (field.key.to_owned(), word.clone()),
                },
            ));
        }
        let sitter = self.sitter(name);
        let taken = self.seating().take(&sitter, &form.name, &posted)?;
        let campaign = &mut self.play.campaign;
        let roll = self.roll.as_ref().map(|roll| roll.with(campaign, &taken.call));
        match (taken.route, roll) {
            (Route::AddsToRoll, roll) => self.roll = roll,
            (Route::MakesRoll, Some(roll)) => {
                campaign.apply_for(&sitter, &roll.whole, &roll.public, Moment::default())?;
                self.roll = None;
            }
            _ => campaign.apply_for(&sitter, &taken.call, &taken.call, Moment::default())?,
        }
        Ok(taken)
    }

    /// Takes the offer whose label holds these words, and gives the way that it went.
    #[track_caller]
    pub fn tap(&mut self, name: &str, words: &str, answers: &[(&str, &str)]) -> Route {
        let form = self.form(name, words);
        self.send(name, &form, answers)
            .unwrap_or_else(|refusal| panic!("{words} was refused: {refusal}"))
            .route
    }
}
