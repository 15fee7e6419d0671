//! Where each click and turn of the wheel goes.

use super::Dashboard;
use crate::engine::call::Call;
use crate::layout::map;
use crate::tui::canvas::{Pane, Target};
use crate::tui::form::Reply;

impl Dashboard {
    pub(super) fn click(&mut self, target: Option<Target>) {
        if let Some(Target::Key(key)) = target {
            return self.press(key);
        }
        let (desk, context) = self.split();
        let outcome = desk.layers.last_mut().map(|layer| layer.click(target, context));
        if outcome.is_some_and(|outcome| !self.obey(outcome)) {
            return;
        }
        let cursors = &mut self.desk.cursors;
        match target {
            Some(target @ (Target::Item(_) | Target::Choice(_))) => self.click_form(target),
            Some(Target::Spot(size, spot)) => self.click_map(size, spot),
            Some(Target::Place(spot)) => {
                let atlas = self.seen.board.stage.as_ref().and_then(|stage| stage.atlas());
                let word = atlas.and_then(|atlas| atlas.word(spot)).cloned();
                self.point_at(word.as_slice());
            }
            Some(Target::Row(pane, place)) => {
                cursors.pane = pane;
                match pane {
                    Pane::Party => cursors.choose(&self.seen.board, place),
                    Pane::Builder => {
                        cursors.due = place;
                        self.enter();
                    }
                    Pane::Sheet | Pane::Log => cursors.log.point(place),
                }
            }
            Some(Target::Pane(pane)) => cursors.pane = pane,
            Some(Target::Note) => self.flip(),
            Some(Target::Key(_) | Target::Detail) | None => {}
        }
    }

    fn click_form(&mut self, target: Target) {
        if self.is_question_undrawn() {
            return;
        }
        let Some(form) = self.desk.form_mut() else { return };
        form.click(target, &self.host);
        if let Reply::Submit(call) = form.clicked_answer() {
            self.submit(&call);
        }
    }

    fn click_map(&mut self, size: map::Size, spot: usize) {
        let map = self.seen.board.stage.as_ref().and_then(|stage| stage.map.as_ref());
        let spot = map.and_then(|map| map::draw(map, size).spots.into_iter().nth(spot));
        self.point_at(&spot.map(|spot| spot.words).unwrap_or_default());
    }

    /// A click on a map fills in the builder.
    fn point_at(&mut self, words: &[String]) {
        let builder = self.world().about().builder;
        if (self.desk.work.is_none() || self.desk.is_asking()) && self.world().offers(builder.name) {
            self.open(Call::to(builder));
        }
        if let Some(form) = self.desk.form_mut().filter(|form| form.call().is_to(builder)) {
            form.point_at(words, &self.host);
        }
    }

    pub(super) fn wheel(&mut self, target: Option<Target>, by: isize) {
        let desk = &mut self.desk;
        if desk.layers.last_mut().is_some_and(|layer| layer.wheel(target, by, &mut desk.cursors)) {
            return;
        }
        match target {
            Some(Target::Pane(pane) | Target::Row(pane, _)) => self.step(pane, by, true),
            Some(Target::Place(_)) => self.step(Pane::Sheet, by, true),
            Some(Target::Note) => {
                self.beside.view.iter_mut().for_each(|view| view.top = view.top.saturating_add_signed(by))
            }
            _ if desk.layers.is_empty() => {
                desk.form_mut().into_iter().for_each(|form| form.wheel(target, by))
            }
            _ => {}
        }
    }
}
