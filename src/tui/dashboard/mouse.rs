//! Where each click and turn of the wheel goes.

use super::{Dashboard, Overlay, Work};
use crate::engine::call::Call;
use crate::tui::canvas::{Pane, Target};
use crate::tui::form::Step;
use crate::tui::menu::Reply;

impl Dashboard {
    pub(super) fn click(&mut self, target: Option<Target>) {
        match (target, &mut self.desk.overlay, &mut self.desk.work) {
            (Some(Target::Key(key)), ..) => self.press(key),
            (_, Some(Overlay::Menu(menu)), _) => match menu.click(target) {
                Reply::Stay => {}
                Reply::Close => self.desk.overlay = None,
                Reply::Pick(errand) => self.run(errand),
            },
            (None, Some(Overlay::Page(..) | Overlay::Help(_) | Overlay::Ideas(_)), _) => {
                self.desk.overlay = None
            }
            (_, Some(_), _) | (None, ..) => {}
            (Some(target @ (Target::Item(_) | Target::Choice(_))), _, Some(Work::Form(form))) => {
                form.click(target, &self.session);
                if let Step::Submit(call) = form.clicked_answer() {
                    self.submit(&call);
                }
            }
            (Some(Target::Spot(map, spot)), ..) => self.click_map(map, spot),
            (Some(Target::Row(Pane::Party, place)), ..) => {
                self.choose(place);
                self.desk.pane = Pane::Party;
            }
            (Some(Target::Row(Pane::Builder, place)), ..) => {
                (self.desk.pane, self.desk.due) = (Pane::Builder, place);
                self.enter();
            }
            (Some(Target::Row(pane, place)), ..) => {
                self.desk.log.point(place);
                self.desk.pane = pane;
            }
            (Some(Target::Pane(pane)), ..) => self.desk.pane = pane,
            _ => {}
        }
    }

    /// A map fills in the builder.
    fn click_map(&mut self, map: usize, spot: usize) {
        let spot = self.board.stage.as_ref().and_then(|stage| stage.maps.get(map)?.spots.get(spot));
        let (words, builder) =
            (spot.map(|spot| spot.words.clone()).unwrap_or_default(), self.world().about().builder);
        if (self.desk.work.is_none() || self.is_asking()) && self.world().offers(builder) {
            self.open(Call::new(builder));
        }
        if let Some(Work::Form(form)) = self.desk.work.as_mut().filter(|work| work.spec().name == builder) {
            form.point_at(&words, &self.session);
        }
    }

    pub(super) fn wheel(&mut self, target: Option<Target>, by: isize) {
        match (target, &mut self.desk.overlay, &mut self.desk.work) {
            (_, Some(Overlay::Menu(menu)), _) => menu.wheel(target, by),
            (_, Some(Overlay::Page(_, top, _) | Overlay::Help(top)), _) => {
                *top = top.saturating_add_signed(by * 3)
            }
            (_, Some(Overlay::Sheet), _) => self.step(Pane::Sheet, by * 3, true),
            (Some(Target::Pane(pane) | Target::Row(pane, _)), ..) => self.step(pane, by, true),
            (_, None, Some(Work::Form(form))) => form.wheel(target, by),
            _ => {}
        }
    }
}
