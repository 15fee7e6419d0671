//! The privacy curtain: the screen is covered while the laptop is passed to the player whose secrets a form shows.

use ratatui::layout::Rect;

use super::{Dashboard, Overlay, Work};
use crate::engine::call::Call;
use crate::engine::command::Spec;
use crate::engine::field::Choice;
use crate::engine::history::Audience;
use crate::engine::names;
use crate::engine::reading::Source;
use crate::engine::view::{Row, Tone};
use crate::layout;
use crate::tui::canvas::{self, Canvas, Hint, Target, cells, hints};
use crate::tui::form::Form;
use crate::tui::input::Key;

pub struct Curtain {
    spec: Spec,
    /// The field that names the player.
    key: &'static str,
    players: Vec<Choice>,
    chosen: Option<usize>,
}

impl Curtain {
    /// The call to open, once a player is chosen and has the laptop.
    pub fn press(&mut self, key: Key) -> Option<Call> {
        match (key, self.chosen) {
            // Not Enter, which the last player may still be pressing to get through a form.
            (Key::Char(' '), Some(place)) => {
                return Some(Call::new(self.spec.name).with(self.key, &self.players[place].value));
            }
            (Key::Char(digit), None) => {
                self.chosen = (0..self.players.len())
                    .find(|place| Some(names::number(&self.players, *place)) == digit.to_digit(10))
            }
            _ => {}
        }
        None
    }

    pub fn hints(&self) -> Vec<Hint> {
        let open = self.chosen.map(|_| hints([(Key::Char(' '), "open")])).unwrap_or_default();
        [open, hints([(Key::Esc, "close")])].concat()
    }

    pub fn draw(&self, canvas: &mut Canvas, body: Rect) {
        canvas.cover();
        canvas.clear(body);
        let inner = canvas.pane(body, self.spec.title, true);
        let number = |place: usize| names::number(&self.players, place);
        let rows: Vec<Row> = match self.chosen.map(|place| &self.players[place].label) {
            Some(name) => vec![
                Tone::Accent.centred(format!("Pass the laptop to {name}.")),
                Row::Gap,
                Tone::Plain.centred(format!("{name}: press Space when nobody else can see the screen.")),
            ],
            None => {
                let row = |(place, player): (usize, &Choice)| {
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

impl Dashboard {
    /// The command whose form is open behind the curtain.
    pub(super) fn curtained(&self) -> Option<&Spec> {
        self.desk.work.as_ref().map(Work::spec).filter(|spec| spec.private)
    }

    /// Nothing that was typed behind the curtain is kept.
    pub(super) fn leave_curtain(&mut self) {
        if self.curtained().is_some() {
            self.desk.work = None;
        }
    }

    pub(super) fn lower_curtain(&mut self, spec: Spec, call: Call) {
        self.close();
        let reading = self.session.campaign().read(&call, Source::Form, Audience::Players);
        let field = reading
            .fields
            .first()
            .filter(|field| !field.kind.choices().is_empty() && self.world().offers(spec.name));
        let Some(field) = field else {
            let why = self
                .session
                .campaign()
                .foresee(&reading, Audience::Players)
                .1
                .filter(|_| reading.fault.is_none());
            return self.tell(
                Tone::Bad,
                why.map_or(format!("{}: not at this point of the game.", spec.title), |why| why.reason),
            );
        };
        let players = field.kind.choices().to_vec();
        let chosen =
            players.iter().position(|player| Some(player.value.as_str()) == reading.call.get(field.key));
        self.desk.overlay = Some(Overlay::Curtain(Curtain { spec, key: field.key, players, chosen }));
    }

    /// The form reads the whole state, of which the game shows it only this player's part.
    pub(super) fn go_behind_curtain(&mut self, call: Call) {
        let form =
            self.world().spec(&call.verb).map(|spec| Form::new(spec, call, &self.session, Audience::Gm));
        self.desk.work = form.map(|form| Work::Form(Box::new(form)));
    }
}
