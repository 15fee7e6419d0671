//! The knight's move: the safest of the shortest ways to where he is bound.

use super::*;
use crate::games::camelot::state::atlas::{Leg, TURN};

impl Mind<'_> {
    /// How much he dislikes entering a place. A forest has monsters, and the wizard may be Morgan.
    fn hazard(self, place: &str) -> i32 {
        let ground = match self.game.terrain(place) {
            Terrain::Sea => 8,
            Terrain::Forest | Terrain::Waste | Terrain::Castle => 4,
            Terrain::Town => 2,
            Terrain::River => 1,
            _ => 0,
        };
        ground + 10 * i32::from(self.game.is_haunted(place)) + 20 * i32::from(self.is_exiled(place))
    }

    /// The hazard of a leg, and of the safest shortest way on from it to `goal`, for `depth` legs more.
    fn hazard_ahead(self, leg: &Leg, goal: &str, depth: i32) -> i32 {
        let walker = Knight { at: leg.to.clone(), aboard: leg.aboard, ..Knight::default() };
        let legs = if depth > 0 { self.game.legs(&leg.to, leg.aboard) } else { Vec::new() };
        let onward = legs.iter().filter(|next| self.game.leads_to(&walker, next, goal));
        self.hazard(&leg.to) + onward.map(|next| self.hazard_ahead(next, goal, depth - 1)).min().unwrap_or(0)
    }

    /// The next countryside for a knight who is looking for encounters. He drifts toward Camelot as he does so.
    fn patrol(self, prompt: &Prompt) -> Option<String> {
        let Self { game, me } = self;
        let legs = game.legs(&me.at, me.aboard).into_iter().filter(|leg| {
            game.terrain(&leg.to) == Terrain::Country
                && self.hazard(&leg.to) == 0
                && offered(prompt, &leg.to).is_some()
        });
        legs.min_by_key(|leg| game.distance(&leg.to, false, CAMELOT)).map(|leg| leg.to)
    }

    /// The answer to a move: the key of an option, or a place to ride to.
    pub fn next_move(self, prompt: &Prompt) -> Option<String> {
        let Self { game, me } = self;
        let take = |key: &str| offered(prompt, key).map(|opt| opt.key.clone());
        let bound = self.destination();
        if bound.is_none()
            && self.distance(CAMELOT) <= TURN
            && let Some(next) = self.patrol(prompt)
        {
            return take("eat").or(Some(next));
        }
        let goal = bound.unwrap_or_else(|| game.around(CAMELOT));
        let idle = goal == me.at && me.errands.iter().all(|errand| errand.site != goal);
        let wishes = [
            ("begin", me.errands.iter().any(|errand| errand.is_dormant() && errand.site == goal)),
            // A fast pays 3 VP a turn, and half strength does no harm in a shrine.
            ("eat", !(idle && game.is_in_shrine(me) && !self.is_knave())),
            ("pray", true),
            ("hermit", idle && (self.is_knave() || !me.has(Mark::Fasting))),
        ];
        let first = wishes.into_iter().filter(|wish| wish.1).find_map(|wish| take(wish.0));
        if let Some(key) = first.or_else(|| self.invitation(prompt, &goal)) {
            return Some(key);
        }
        let route = game.route(me, &goal);
        if game.barred_by(me, route.first()).is_some() {
            return None;
        }
        let legs = game
            .legs(&me.at, me.aboard)
            .into_iter()
            .filter(|leg| game.leads_to(me, leg, &goal) && offered(prompt, &leg.to).is_some());
        let best =
            legs.min_by_key(|leg| (game.forfeits(me, Some(leg)).len(), self.hazard_ahead(leg, &goal, 3)));
        // A wanderer and a voyager name their goal, which the game then remembers for them.
        let wandering = self.is_knave() || me.lord.is_none() || self.is_restless();
        match best.filter(|_| !wandering && route.iter().all(|leg| !leg.aboard)) {
            // The wizard will be elsewhere next turn.
            Some(leg)
                if game.is_haunted(&leg.to) && game.forfeits(me, None).is_empty() && !me.has(Mark::Beast) =>
            {
                take("halt")
                    .or_else(|| self.patrol(prompt).filter(|_| self.is_free()))
                    .or_else(|| take("stay"))
            }
            Some(leg) => Some(leg.to),
            None => Some(goal),
        }
    }
}
