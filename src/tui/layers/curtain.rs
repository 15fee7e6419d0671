//! The privacy curtain: the screen is covered while the laptop is passed to the player whose secrets a form shows.

use super::{Areas, Context, Layer, Outcome, Request};
use crate::engine::audience::Audience;
use crate::engine::call::Call;
use crate::engine::choice::{Choice, Pick};
use crate::engine::names;
use crate::engine::reading::Source;
use crate::engine::spec::Spec;
use crate::engine::view::{Row, Tone};
use crate::layout;
use crate::tui::canvas::{self, Canvas, Hint, Target, cells, hints};
use crate::tui::cursors::Cursors;
use crate::tui::input::Key;

pub struct Curtain {
    spec: Spec,
    /// The field that names the player.
    key: &'static str,
    players: Vec<Choice<Pick>>,
    chosen: Option<usize>,
}

impl Curtain {
    /// The curtain before the form of `call`, or the reason why no player can open that form now.
    pub fn before(spec: Spec, call: &Call, context: Context) -> Result<Self, String> {
        let campaign = context.host.campaign();
        let reading = campaign.read(call, Source::Form, Audience::Players);
        let is_open = context.world().offers(spec.name);
        let Some(field) = reading.fields.first().filter(|field| is_open && !field.kind.choices().is_empty())
        else {
            let why = campaign.dry_run(&reading, Audience::Players).1.filter(|_| reading.fault.is_none());
            return Err(
                why.map_or(format!("{}: not at this point of the game.", spec.title), |why| why.reason)
            );
        };
        let (players, word) = (field.kind.choices().to_vec(), reading.call.get(field.key));
        let chosen = players.iter().position(|player| word.is_some_and(|word| player.value.is_written(word)));
        Ok(Self { spec, key: field.key, players, chosen })
    }
}

impl Layer for Curtain {
    fn press(&mut self, key: Key, _: Context, _: &mut Cursors) -> Outcome {
        match (key, self.chosen) {
            (Key::Esc, _) => return Outcome::Close,
            // Not Enter, which the last player may still be pressing to get through a form.
            (Key::Char(' '), Some(place)) => {
                let call = Call::to(self.spec).with_word(self.key, &self.players[place].value);
                return Outcome::Finish(Request::OpenBehindCurtain(call));
            }
            (Key::Char(digit), None) => {
                self.chosen = (0..self.players.len())
                    .find(|place| Some(names::number(&self.players, *place)) == digit.to_digit(10))
            }
            _ => {}
        }
        Outcome::Stay
    }

    fn paste(&mut self, _: &str, _: Context, _: &mut Cursors) -> Outcome {
        Outcome::Stay
    }

    fn hints(&self) -> Vec<Hint> {
        let open = self.chosen.map(|_| hints([(Key::Char(' '), "open")])).unwrap_or_default();
        [open, hints([(Key::Esc, "close")])].concat()
    }

    fn draw(&mut self, canvas: &mut Canvas, Areas { body, .. }: Areas, _: Context, _: &mut Cursors) {
        canvas.cover();
        canvas.clear(body);
        let inner = canvas.pane(body, self.spec.title, true);
        let number = |place: usize| names::number(&self.players, place);
        let rows: Vec<Row> = match self.chosen.map(|place| &self.players[place].label) {
            Some(name) => vec![
                Tone::Accent.centred(format!("Pass the laptop to {name}.")),
                Row::Gap,
                Tone::Plain.centred(format!("{name}: press Space when nobody else can see the screen.")),
                Tone::Dim.centred("The log will say that this sheet was opened."),
            ],
            None => {
                let row = |(place, player): (usize, &Choice<Pick>)| {
                    Tone::Strong.centred(format!("{} {}", number(place), player.label))
                };
                [Tone::Accent.centred("Who is looking?"), Row::Gap]
                    .into_iter()
                    .chain(self.players.iter().enumerate().map(row))
                    .collect()
            }
        };
        let strips = layout::lay(&rows, inner.width.into());
        let area = canvas::centred(inner, inner.width, cells(strips.len()));
        canvas.strips(area, &strips);
        for (place, row) in
            area.rows().skip(2).enumerate().take(self.players.len()).filter(|_| self.chosen.is_none())
        {
            char::from_digit(number(place), 10)
                .into_iter()
                .for_each(|digit| canvas.target(row, Target::Key(Key::Char(digit))));
        }
    }
}
