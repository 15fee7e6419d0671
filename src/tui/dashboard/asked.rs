//! What passes between the GM and the players' phones: requests under To do, and rolls that are handed over.
//!
//! Nothing here happens by itself. A request waits in its own lines at the foot of the screen until the GM presses a key.

use ratatui::layout::Rect;

use super::Dashboard;
use crate::engine::call::Call;
use crate::engine::id::Id;
use crate::engine::pending::{self, PendingRoll};
use crate::engine::refusal::{Refusal, RefusalKind};
use crate::engine::seat::Route;
use crate::engine::sitter::CalledRoll;
use crate::engine::spec::Frame;
use crate::engine::view::{Board, Due, Span, Tone};
use crate::host::sharing::{Accepted, Matter};
use crate::layout;
use crate::tui::canvas::{self, Canvas, Hint, Target, beside, cells, split_foot};
use crate::tui::form::{Form, Reply};
use crate::tui::input::Key;
use crate::tui::layers::Verdict;
use crate::tui::shortcuts::Shortcut;

/// In a roll's form, where it has no advice to take, this key hands the roll to its player. It also takes it back.
pub(super) const HAND_OVER: Key = Key::Ctrl('t');

const NOBODY: &str = "Nobody is waiting for you.";
const HEADING: &str = " To do ";

impl Dashboard {
    /// The roll whose form is open, on either side of the veil.
    pub(super) fn called_roll(&self) -> Option<CalledRoll> {
        let is_roll = |form: &&Form| !form.spec.is_prompt && form.spec.frame != Frame::Sheet;
        let (front, behind) =
            if self.is_veiled() { (&self.desk, None) } else { (&self.other, Some(&self.desk)) };
        let seen = front.form().filter(is_roll).filter(|form| !form.spec.is_private()).map(Form::call);
        let hidden = behind.and_then(|desk| desk.form()).filter(is_roll).and_then(|form| {
            Some((form.call(), pending::public_words(self.host.campaign(), form.call(), seen)?.0))
        });
        let (whole, public) = hidden.or(seen.map(|call| (call, call.clone())))?;
        Some(CalledRoll { whole: whole.clone(), public, is_handed: false })
    }

    /// What the table sees of the roll that has been handed over.
    pub(super) fn handed_roll(&self) -> Option<PendingRoll> {
        let roll = self.host.handed()?;
        PendingRoll::behind_veil(self.host.campaign(), &roll.whole, Some(&roll.public))
    }

    /// Whether a player with a phone could make the roll whose form is open.
    fn has_roller(&self) -> bool {
        self.phones.is_some() && self.called_roll().is_some_and(|roll| self.host.has_roller(&roll))
    }

    /// Whether [`HAND_OVER`] means that now, and not something of the open form's own.
    pub(super) fn means_hand_over(&self) -> bool {
        let has_no_advice =
            |form: &Form| form.preview.as_ref().is_none_or(|preview| preview.advice.is_empty());
        self.phones.is_some() && self.desk.layers.is_empty() && self.desk.form().is_some_and(has_no_advice)
    }

    /// Whether that key would do it.
    pub(super) fn can_hand_over(&self) -> bool {
        let preview = self.desk.form().and_then(|form| form.preview.as_ref());
        self.means_hand_over() && preview.is_some_and(|preview| !preview.ask.is_empty()) && self.has_roller()
    }

    pub(super) fn hand_over(&mut self) {
        if !self.has_roller() {
            return self.tell(Tone::Bad, "No phone can make this roll yet. Choose who rolls, and with what. That player must hold a seat.");
        }
        if self.host.handed().is_some() {
            return self.tell(
                Tone::Bad,
                "Another roll is waiting for its player. Close this one to take that back.",
            );
        }
        if self.desk.form_mut().is_some_and(|form| form.finish(&self.host)) {
            let roll = self.called_roll();
            let verb = self.desk.work.take().map(|work| work.spec().name);
            self.other.work.take_if(|work| Some(work.spec().name) == verb);
            self.host.hand_over(roll);
        }
    }

    /// Opens the form of the roll that was handed over, and says whether there was one to open.
    pub(super) fn take_back(&mut self) -> bool {
        let Some(roll) = self.host.handed().cloned() else { return false };
        if self.is_veiled() && roll.whole != roll.public {
            self.tell(Tone::Bad, Refusal::veiled());
            return false;
        }
        self.host.hand_over(None);
        self.close();
        self.desk.work =
            self.host.campaign().spec(&roll.whole.verb).and_then(|spec| self.work_for(spec, roll.whole));
        true
    }

    /// Takes note of what players have asked.
    pub(super) fn follow_phones(&mut self) {
        if !self.is_veiled() && self.host.links().is_some_and(|links| links.has_whisper) {
            self.host.note_whispers_read();
            let whisper =
                self.host.campaign().history().entries(self.audience).rfind(|entry| entry.seat.is_some());
            self.tell(Tone::Secret, whisper.map(|entry| entry.text.clone()).unwrap_or_default());
        }
        if self.phones.is_some() {
            self.host.set_up(self.called_roll());
        }
        self.matters = self.host.matters();
        if !self.matters.is_empty() && self.desk.message.text == NOBODY {
            self.desk.message = Span::default();
        }
    }

    /// After a player's action, closes an untouched form whose step of play that player has taken. Says whether the action
    /// was a player's and has left the pending question as it was. `board` is the board after it.
    pub(super) fn drop_answered_forms(&mut self, board: &Board) -> bool {
        let campaign = self.host.campaign();
        let step = campaign.history().steps().last().filter(|step| step.revision == campaign.revision());
        let Some(step) = step.filter(|step| step.by.is_some() && step.revision != self.seen.revision) else {
            return false;
        };
        let before = &self.seen.board.dues;
        let is_answered = |form: &Form| {
            let has = |dues: &[Due]| dues.iter().any(|due| form.is_untouched(&due.call));
            has(before) && !has(&board.dues)
        };
        for desk in [&mut self.desk, &mut self.other] {
            // A sheet that was left open behind the curtain must not show what its player has since written elsewhere.
            let is_overtaken = |form: &Form| {
                form.spec.is_private() && form.call().words.iter().any(|(_, word)| Id::parse(word) == step.by)
            };
            if desk.form().is_some_and(|form| is_answered(form) || is_overtaken(form)) {
                desk.work = None;
            }
        }
        let question = |dues: &[Due]| dues.first().map(|due| (due.text.clone(), due.call.clone()));
        campaign.spec(step.verb()).is_some_and(|spec| !spec.is_prompt)
            && question(before) == question(&board.dues)
    }

    /// Accepts the request that the last frame showed first.
    pub(super) fn accept_first(&mut self) {
        match self.frame.matter.take() {
            Some(matter) => self.decide(&matter, Verdict::Accept),
            None => self.tell(Tone::Plain, NOBODY),
        }
    }

    pub(super) fn decide(&mut self, matter: &Matter, verdict: Verdict) {
        if !self.matters.contains(matter) {
            return self.tell(Tone::Bad, "That request has changed or lapsed meanwhile.");
        }
        match (verdict, matter) {
            (Verdict::Decline, _) => {
                self.host.decline(matter);
                self.tell(Tone::Plain, "Declined.");
            }
            (Verdict::Change, Matter::Knock(_)) => {
                self.tell(Tone::Plain, "A request for a seat is accepted or declined.")
            }
            (Verdict::Change, Matter::Wish(_, wish)) if wish.taken.route.is_for_roll() => {
                if self.host.handed().is_none() || self.take_back() {
                    self.host.take_up(wish);
                    self.add_to_form(&wish.taken.call, Route::AddsToRoll);
                }
            }
            (Verdict::Change, Matter::Wish(_, wish)) => {
                self.host.take_up(wish);
                self.close();
                let call = wish.taken.call.clone();
                match self.host.campaign().spec(&call.verb).and_then(|spec| self.work_for(spec, call.clone()))
                {
                    Some(work) => self.desk.work = Some(work),
                    None => self.act(&call),
                }
            }
            (Verdict::Accept, _) => match self.host.accept(matter, self.audience) {
                Ok(Accepted::Settled(words)) => self.tell(Tone::Good, words),
                Ok(Accepted::Acted(call, report))
                    if self.desk.work.is_none() && self.desk.layers.is_empty() =>
                {
                    self.follow_own_action(&call, &report)
                }
                Ok(Accepted::Acted(..)) => self.tell(Tone::Good, "Accepted."),
                Ok(Accepted::ForForm(words, route)) => self.add_to_form(&words, route),
                Err(refusal) if refusal.kind == RefusalKind::Rule => self
                    .tell(Tone::Bad, format!("{refusal} Ctrl+Q, then c, opens its form to overrule that.")),
                Err(refusal) => self.tell(Tone::Bad, refusal),
            },
        }
    }

    fn add_to_form(&mut self, words: &Call, route: Route) {
        let forms = [&mut self.desk, &mut self.other].into_iter().filter_map(|desk| desk.form_mut());
        forms.filter(|form| form.spec.name == words.verb).for_each(|form| form.add(words, &self.host));
        let form =
            self.desk.form_mut().filter(|form| form.spec.name == words.verb && route == Route::MakesRoll);
        if let Some(Reply::Submit(call)) = form.map(|form| form.complete(&self.host)) {
            self.submit(&call);
        }
    }

    /// Each line of To do with its keys, the one that a key accepts first.
    fn waiting(&self) -> Vec<(Span, Vec<Hint>)> {
        let key = |shortcut: Shortcut, word: String| Some((self.keymap.key(shortcut)?, word));
        let mut lines = Vec::new();
        if let Some(matter) = self.matters.first() {
            let more = match self.matters.len() {
                1 => "change, decline".to_owned(),
                all => format!("all {all}"),
            };
            let keys = [key(Shortcut::Accept, "accept".to_owned()), key(Shortcut::Requests, more)];
            lines.push((Tone::Strong.span(matter.text()), keys.into_iter().flatten().collect()));
        }
        if self.host.handed().is_some() {
            let caption = self.handed_roll().map(|roll| format!(": {}", roll.caption)).unwrap_or_default();
            let keys = self.desk.work.is_none().then(|| (HAND_OVER, "take back".to_owned()));
            lines.push((
                Tone::Plain.span(format!("Waiting for a player's roll{caption}")),
                Vec::from_iter(keys),
            ));
        }
        if self.host.links().is_some_and(|links| links.has_whisper) {
            let keys = key(Shortcut::Veil, "read".to_owned());
            lines.push((Tone::Plain.span("A whisper waits behind the veil"), Vec::from_iter(keys)));
        }
        lines
    }

    /// Draws what is waiting at the foot of `body`, and gives the rest.
    pub(super) fn draw_waiting(&mut self, canvas: &mut Canvas, mut body: Rect) -> Rect {
        let is_listed = self.desk.layers.last().is_some_and(|layer| layer.lists_matters());
        self.frame.matter = self.matters.first().filter(|_| !is_listed).cloned();
        let is_tall = body.height >= 30;
        let most = if !self.desk.layers.is_empty() && !is_tall { 1 } else { 3 };
        for (words, keys) in self.waiting().into_iter().take(if is_listed { 0 } else { most }).rev() {
            let hint = |(key, word): &Hint| {
                vec![Tone::Accent.span(format!(" {}", key.name())), Tone::Dim.span(format!(" {word} "))]
            };
            let room = usize::from(body.width).saturating_sub(HEADING.len() + 2);
            let last_room = room.saturating_sub(keys.iter().map(|key| layout::width(&hint(key))).sum());
            let mut strips = layout::wrap(&[words], room);
            // The keys stand at the end of the last line.
            strips.extend(strips.last().is_some_and(|last| layout::width(last) > last_room).then(Vec::new));
            if strips.len() > most {
                let rest = strips.drain(most - 1..).collect::<Vec<_>>().join(&layout::blank(1));
                strips.push(layout::fit(&rest, last_room));
            }
            let own;
            (body, own) = split_foot(body, cells(strips.len()));
            let (heading, text) = beside(own, cells(HEADING.len()));
            canvas.strip(canvas::line(heading, 0), &[Tone::Accent.span(HEADING)]);
            canvas.style(canvas::line(heading, 0), self.theme.banner(Tone::Accent));
            canvas.strips(beside(text, 1).1, &strips);
            let mut rest = split_foot(text, 1).1;
            for key in keys.iter().rev() {
                let drawn = canvas.right(rest, &hint(key));
                canvas.target(drawn, Target::Key(key.0));
                rest.width -= drawn.width;
            }
        }
        body
    }
}
