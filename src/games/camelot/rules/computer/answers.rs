//! What the knight would answer to every question but a move. Each list holds keys of options, the best first.

use super::danger::{Threat, line};
use super::*;

fn wanted<'a>(all: impl IntoIterator<Item = (&'a str, bool)>) -> Vec<&'a str> {
    all.into_iter().filter(|wish| wish.1).map(|wish| wish.0).collect()
}

fn yes_if(agrees: bool) -> Vec<&'static str> {
    vec![if agrees { "yes" } else { "no" }]
}

impl<'a> Mind<'a> {
    pub fn preferences(self, prompt: &'a Prompt) -> Vec<&'a str> {
        match prompt.topic {
            Topic::Audience => self.requests(prompt),
            Topic::Errand => yes_if(self.errand(prompt).is_none_or(|errand| self.accepts(errand))),
            Topic::Meeting => self.stand(),
            Topic::Combat => self.orders(prompt),
            Topic::Sentence if self.is_knave() => vec!["imprison", "slay", "row-11"],
            // Another player's knight is robbed (row 11) if that helps, and otherwise sent to a shrine (row 2).
            Topic::Sentence => wanted([
                ("rob", self.me.gear.len() < 4),
                ("row-11", self.me.gear.len() < 4),
                ("row-2", true),
                ("pray", self.me.vl() <= 6),
                ("enlist", true),
                ("join", !self.is_ready()),
                ("release", true),
            ]),
            Topic::Proposal(matter) => yes_if(self.consents(matter, prompt)),
            _ => self.reply(prompt),
        }
    }

    fn errand(self, prompt: &Prompt) -> Option<&'a Errand> {
        self.me.errands.iter().find(|errand| errand.serial == prompt.errand)
    }

    /// Whether he runs a course with lances. It pays even the loser 6 CP, but the loser's followers desert him.
    fn would_joust(self) -> bool {
        let me = self.me;
        let escorted = !me.men.is_empty();
        let spoils_virtue = me.is_worthy() && (me.cp + 6 + me.vp - 1) / me.vp > me.vl().max(3);
        !escorted && !spoils_virtue && !self.game.bears_grail(me.id)
    }

    fn requests(self, prompt: &'a Prompt) -> Vec<&'a str> {
        let Self { game, me } = self;
        let (knave, strong, ready, free) =
            (self.is_knave(), self.is_strong(), self.is_ready(), self.is_free());
        let owner = game.castle(&me.at).filter(|_| me.has(Mark::Admitted)).map(|castle| &castle.owner);
        let host = owner.or(me.hosts.first());
        let arthur = me.at == CAMELOT || host.is_some_and(|host| host.name == ARTHUR);
        let devout = !arthur && host.is_some_and(|host| host.vl <= 5);
        let suitor = match () {
            () if arthur => me.is_worthy() && !me.is_arthurian(),
            () => me.lord.is_none() || (host.is_some_and(Being::is_lady) && !strong),
        };
        let courting = arthur && !strong && free && self.is_courtier();
        let cruel_king = me.hosts.first().is_some_and(|host| host.kind == Kind::King && host.vl > 7);
        let (armed, garrison) = (!self.is_in_want(), Threat::unseen(&Sort::Garrison, 3));
        let seeking = free && (!strong || (knave && me.wl() < 6) || (!ready && !knave && !arthur));
        let wishes = wanted([
            ("grail", true),
            ("loot", me.wl() >= 6 && armed),
            ("seize", knave && armed && me.at != CAMELOT && line(me).sum::<i32>() >= 10),
            ("quest", true),
            ("pray", !knave),
            ("service", suitor),
            ("duel", self.would_joust()),
            ("challenge", self.would_joust() && !cruel_king),
            ("subdue", offered(prompt, "subdue").is_some() && armed && !strong && me.wl() >= 8),
            ("appeal", !knave && !arthur && !ready),
            (
                "storm",
                offered(prompt, "storm").is_some()
                    && armed
                    && (self.odds(garrison) >= 0.7
                        || (me.has(Mark::Quester) && self.destination().as_ref() == Some(&me.at))),
            ),
            ("lift", devout),
            ("heal", devout),
            ("absolve", true),
            ("unbind", true),
            ("pardon", !arthur),
            ("men", if arthur { courting } else { knave || self.needs_men() || !strong }),
            ("favour", !knave),
            ("adventure", seeking && (!arthur || courting)),
            ("pilgrimage", free && strong && !ready && !knave),
            ("join", !ready),
            ("dwarf", !arthur),
            ("token", true),
            ("equip", true),
        ]);
        self.quarrel(prompt).into_iter().chain(wishes).collect()
    }

    /// Avoid, Attack, Await. The cards are face down until he has chosen, so he goes only by their kind and number.
    fn stand(self) -> Vec<&'a str> {
        let Self { game, me } = self;
        let (kind, many, knave) = (game.them().kind, game.met.len() as i32, self.is_knave());
        let too_risky = |sort: Sort, prize: f64| {
            let threat = Threat::unseen(&sort, many);
            let odds = self.odds(threat);
            (1.0 - odds) * self.loss(threat) > odds * prize
        };
        // A meeting can only delay a knight who has all that he needs.
        let pressed = self.is_ready() && !me.is_arthurian();
        let avoids = match kind {
            Kind::Hermit if knave => return vec!["attack"],
            Kind::Lady | Kind::Enchantress if knave && many < 3 => return vec!["distress"],
            Kind::Monster | Kind::Devil => too_risky(Sort::Monster, 20.0),
            Kind::Mad => too_risky(Sort::Mad, 5.0),
            _ if me.is_arthurian() => false,
            Kind::Brigand | Kind::Highwayman => {
                !knave && (self.is_strong() || too_risky(Sort::Brigand, 8.0 * f64::from(many)))
            }
            Kind::Hermit => pressed && me.poison == 0 && !me.has(Mark::Beast),
            // An animal pays little, and one that wins a fight kills.
            Kind::Animal => true,
            _ => pressed || (!me.men.is_empty() && !self.is_free()),
        };
        wanted([("avoid", avoids), ("ring", avoids && matches!(kind, Kind::Monster | Kind::Devil))])
    }

    /// His orders in a duel, by the odds that the options show.
    fn orders(self, prompt: &Prompt) -> Vec<&'a str> {
        let odds = |key: &str| offered(prompt, key).and_then(|opt| opt.chance);
        let (fair, knave) = (odds("fight").unwrap_or(1.0), self.is_knave());
        let followed = self.me.following().any(Being::is_knightly);
        let for_life = !self.game.is_short() && !self.game.bears_grail(self.me.id);
        wanted([
            // Pressing an advantage forfeits the award, so it must do much for his chances.
            (
                "press",
                knave || (for_life && !followed && odds("press").is_some_and(|foul| foul > fair + 0.3)),
            ),
            ("send", knave || fair < 0.8),
            ("flee", fair < 0.7 && !followed),
            ("fight", true),
        ])
    }

    fn could_storm(self) -> bool {
        self.odds(Threat::unseen(&Sort::Garrison, 4)) >= 0.6
    }

    fn consents(self, matter: Matter, prompt: &Prompt) -> bool {
        let Self { game, me } = self;
        match matter {
            Matter::Party => self.shares_road(game.knight(game.turn)),
            Matter::Follower => !self.is_ready(),
            Matter::Challenge => {
                self.would_joust() && (game.them().kind != Kind::King || game.them().vl <= 7)
            }
            Matter::StakeLady | Matter::ShareAdventure | Matter::Faerie | Matter::Abandon => false,
            Matter::Prophecy => self
                .errand(prompt)
                .is_none_or(|errand| self.dares(errand) || self.destination().as_ref() == Some(&errand.site)),
            Matter::Detour => self.is_free() && !self.is_ready(),
            Matter::Storm => self.could_storm(),
            Matter::Rescue => self.odds(Threat::unseen(&Sort::Wicked, 3)) >= 0.4,
            Matter::GiveOnlyHorse => self.is_free() && !self.is_virtuous() && me.vp > 3,
        }
    }

    /// His reply to a question of no particular topic, which he knows by the keys of its options.
    fn reply(self, prompt: &'a Prompt) -> Vec<&'a str> {
        let Self { game, me } = self;
        let offers = |key: &str| offered(prompt, key).is_some();
        match () {
            () if offers("follow") && offers("part") => {
                let leader = me.leader.map(|id| game.knight(id));
                // He keeps a pledge to ride along, but not for ever: the leader may never finish an adventure.
                let held = me.has(Mark::Pledged) && game.round % 8 != 0;
                wanted([("part", !held && !leader.is_some_and(|leader| self.shares_road(leader)))])
            }
            () if offers("flee") => {
                let cruel = game.met.iter().any(|foe| foe.vl >= 10);
                wanted([("flee", cruel && self.odds(Threat::knights(game.met.iter().map(Being::wl))) < 0.6)])
            }
            () => wanted([
                // Merlin mostly foretells a deed, which must be done before the game can be won.
                ("avoid", !me.has(Mark::Beast) && !me.is_arthurian()),
                ("storm", offers("storm") && self.could_storm()),
                // A knight whom the watch beats goes to the same cell as one who goes quietly.
                ("resist", true),
                ("seek", !self.is_strong() && !self.is_in_want() && self.is_free()),
                ("cp", !self.is_strong()),
                ("vp", self.is_strong()),
                ("virtue", self.is_strong() && !self.is_virtuous()),
            ]),
        }
    }
}
