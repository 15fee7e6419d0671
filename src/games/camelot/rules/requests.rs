//! Requests: who can grant what, and Arthur's way with them.

use super::prelude::*;
use crate::engine::text::percent;
use crate::games::camelot::state::atlas::Land;
use crate::games::camelot::state::marks::dashed;

/// Each request with its label, in the order in which they are offered.
const REQUESTS: [(Request, &str); 20] = [
    (Request::Service, "Offer to serve"),
    (Request::Quest, "Ask leave to seek the Grail"),
    (Request::Heal, "Ask for healing"),
    (Request::Lift, "Ask to have a spell lifted"),
    (Request::Unbind, "Ask for freedom from his enchantress"),
    (Request::Absolve, "Ask for release from an oath"),
    (Request::Pardon, "Ask for a pardon"),
    (Request::Adventure, "Ask for an adventure"),
    (Request::Men, "Ask for men-at-arms"),
    (Request::Dwarf, "Ask for a dwarf"),
    (Request::Join, "Ask for company on the road"),
    (Request::Favour, "Ask to be commended to Arthur"),
    (Request::Token, "Ask for her token"),
    (Request::Equip, "Ask for equipment"),
    (Request::Castle, "Ask for a castle"),
    (Request::Escort, "Offer an escort, for 1 VP a turn"),
    (Request::Shelter, "Offer to take her home"),
    (Request::Pilgrimage, "Ask for a pilgrimage"),
    (Request::Appeal, "Ask for the prisoners' freedom"),
    (Request::Welcome, "Ask for a welcome for his fellow"),
];

/// What is added to Arthur's reaction to the knight's request.
fn standing(knight: &Knight) -> Vec<Modifier> {
    let favour = knight.has(Mark::Favour) || knight.has(Mark::LastingFavour);
    let own = [
        (knight.mark(Mark::Merit), "past service"),
        (favour.into(), "a word in favour"),
        (knight.mark(Mark::Honoured), "the tournament"),
    ];
    [&own[..], &Camelot::repute(knight, 0)].concat()
}

/// A request as an order. Service is offered to somebody by name, and service to Arthur is a seat.
fn wording(request: Request, label: &str, person: &Being) -> String {
    match request {
        Request::Service if person.name == ARTHUR => "Ask for a seat at the Round Table".to_owned(),
        Request::Service => format!("{label} {}", person.name),
        _ => label.to_owned(),
    }
}

fn effort(request: Request, person: &Being) -> String {
    format!("{request:?} of {}", person.name)
}

impl Run<'_> {
    /// The lands that a king or castellan rules.
    fn realm(&self, person: &Being) -> Vec<String> {
        let (atlas, seat) = (self.atlas(), self.castle_of(person));
        let rules = |land: &&Land| {
            Some(&land.castle) == seat.as_ref() || (person.name == ARTHUR && land.king.is_none())
        };
        atlas.lands.iter().filter(rules).map(|land| land.name.clone()).collect()
    }

    /// Table of Possible Requests: whether the knight may ask this of `person`. Requests that would do nothing for
    /// him are left out.
    fn may_ask(&self, person: &Being, request: Request, boon: bool) -> bool {
        let (me, realm) = (self.me(), self.realm(person));
        let (ruler, hermit, lady) =
            (person.kind == Kind::King || !realm.is_empty(), person.kind == Kind::Hermit, person.is_lady());
        let owner = self.castle_of(person).as_ref() == Some(&me.at);
        let (pious, along) =
            (person.is_knightly() || hermit || lady, me.following().any(|other| other == person));
        let (vassal, his, arthur) = (me.lord.is_some(), me.serves(&person.name), person.name == ARTHUR);
        let cursed =
            !me.of_class(Class::Curse).is_empty() || me.errands.iter().any(|errand| errand.plan().curse);
        let cursed = cursed && me.errands.iter().all(|errand| errand.plan != "absolution");
        let fated = me.errands.iter().any(Errand::is_prophecy);
        match request {
            Request::Service if his || me.refused.contains(&person.name) => false,
            Request::Service if arthur => !fated && !me.has(Mark::Knave),
            Request::Service => {
                ruler || (lady && me.lady.is_none() && me.comrades.is_empty() && me.hosts.len() < 2)
            }
            Request::Quest => arthur && his && self.goal() == Goal::Grail && !me.has(Mark::Quester),
            Request::Heal => pious && me.poison > 0,
            Request::Lift => pious && (cursed || !me.of_class(Class::Spell).is_empty()),
            Request::Unbind => hermit && me.is_enthralled(),
            Request::Absolve => hermit && !me.of_class(Class::Oath).is_empty(),
            Request::Pardon => realm.iter().any(|land| me.exiles.contains(land)),
            Request::Adventure => (ruler || lady || owner) && vassal,
            Request::Men => ruler && vassal && me.men.is_empty(),
            Request::Dwarf => ruler && me.dwarf.is_none(),
            Request::Join if person.kind == Kind::Dwarf => me.dwarf.is_none(),
            Request::Join => {
                person.kind == Kind::Knight
                    && !ruler
                    && !owner
                    && !along
                    && (vassal || !person.arthurian)
                    && person.player.is_none()
            }
            Request::Favour => {
                person.kind == Kind::Knight
                    && (person.arthurian || ruler)
                    && vassal
                    && !me.has(Mark::Favour)
                    && person.player.is_none()
            }
            Request::Token => lady && his && !me.has(Mark::Token),
            Request::Equip => boon && person.kind == Kind::Knight && me.gear.len() < 4,
            Request::Castle => {
                ruler
                    && his
                    && !me.has(Mark::FiefOwed)
                    && self.holdings(me.id).all(|castle| castle.stormed)
                    && me.errands.iter().all(|errand| errand.source != Source::Fief)
            }
            Request::Escort if along || self.terrain(&me.at) == Terrain::Castle || self.is_in_shrine(me) => {
                false
            }
            Request::Escort => {
                hermit || ((lady || person.kind == Kind::King) && me.gear.contains(&Item::Horse))
            }
            Request::Shelter => {
                lady && his && owner && self.holdings(me.id).next().is_some() && !me.has(Mark::Sheltered)
            }
            Request::Pilgrimage => hermit,
            Request::Appeal => owner && self.holds_prisoners(&me.at),
            Request::Welcome => {
                owner && !arthur && self.members(me.id).skip(1).any(|other| !self.is_friendly(other, &me.at))
            }
        }
    }

    /// The requests that the knight may make of `person`. With no `access` the request is a boon, which is granted
    /// outright.
    pub fn requests(&self, person: &Being, access: Option<Access>) -> Vec<(Opt, Steps)> {
        let (me, arthur) = (self.me(), person.name == ARTHUR);
        if arthur
            && access.is_some()
            && (!me.later.is_empty() || me.errands.iter().any(|errand| errand.source == Source::Arthur))
        {
            return Vec::new();
        }
        let host = access == Some(Access::Castle) || me.hosts.first() == Some(person) || access.is_none();
        let way = |(request, label): (Request, &str)| {
            let bonus = me.persistence(&effort(request, person), self.round);
            let heard = if access == Some(Access::Castle) && bonus == 0 {
                luck_chance(me, me.persistence("audience", self.round))
            } else {
                1.0
            };
            let sure = request == Request::Appeal || (request == Request::Heal && me.serves(&person.name));
            let label = wording(request, label, person);
            let label = match request {
                Request::Service if arthur && !me.is_worthy() => {
                    format!("{label}, and be exiled for lacking 100 CP or VL 5")
                }
                Request::Service if arthur && access.is_some() => {
                    let bonus = total(0, &standing(me));
                    let exile = 1.0 - chance(2, 3 - bonus);
                    let doubt = chance(2, 6 - bonus) - chance(2, 7 - bonus);
                    format!(
                        "{label}; Arthur may set a task, exile him ({}) or take 6 VP ({}). Seated with no task",
                        percent(exile),
                        percent(doubt)
                    )
                }
                _ if host || request == Request::Service => label,
                _ => format!("{label} ({})", person.name),
            };
            let opt = Opt::new(dashed(&format!("{request:?}")), label)
                .breaks(Mark::KeepLord, request == Request::Service && !person.is_lady() && me.lord.is_some())
                .breaks(
                    Mark::TravelAlone,
                    matches!(request, Request::Men | Request::Dwarf | Request::Join | Request::Escort),
                )
                .attempt();
            let opt = if arthur && request == Request::Service {
                // On 10 or more Arthur consents without sending the knight anywhere.
                let consent = if access.is_some() { chance(2, 10 - total(0, &standing(me))) } else { 1.0 };
                opt.chance(if me.is_worthy() { heard * consent * chance(1, me.vl() + 1) } else { 0.0 })
            } else if access.is_none() || arthur {
                opt
            } else {
                opt.chance(heard * if sure { 1.0 } else { luck_chance(me, bonus) })
            };
            (
                opt,
                vec![
                    Greet(vec![person.clone()]),
                    access.map_or(Bestow(request), |access| Petition(request, access)),
                ],
            )
        };
        REQUESTS
            .into_iter()
            .filter(|(request, _)| self.may_ask(person, *request, access.is_none()))
            .map(way)
            .collect()
    }

    pub fn boon(&mut self) -> Flow {
        let person = self.them();
        let ways = self
            .requests(&person, None)
            .into_iter()
            .chain([(Opt::new("end", "Nothing"), Vec::new())])
            .collect();
        self.decide(Topic::Audience, format!("{} will grant one request.", person.name), ways)
    }

    pub fn petition(&mut self, request: Request, access: Access) -> Flow {
        let (person, me) = (self.them(), self.me().clone());
        let tried = effort(request, &person);
        self.my().set(Mark::Requested, 1);
        // An offer to serve a lady runs this step again once she has reacted, and must not be logged twice.
        let again = request == Request::Service
            && person.is_lady()
            && access == Access::Present
            && me.has(Mark::Requested);
        let label = REQUESTS.iter().find(|(known, _)| *known == request && !again);
        let words = label.map(|(_, label)| wording(request, label, &person));
        if let Some((verb, rest)) = words.as_ref().and_then(|words| words.split_once(' ')) {
            self.report(format!("{}s {rest}", verb.to_lowercase()));
        }
        if access == Access::Castle && me.persistence(&tried, self.round) == 0 {
            let bonus = self.persist("audience");
            if !self.luck(&format!("to gain an audience with {}", person.name), bonus)? {
                return Ok(());
            }
        }
        if person.name == ARTHUR {
            self.my().petition = Some(request);
            self.then([AskArthur]);
        } else if request == Request::Service && person.is_lady() && access != Access::Present {
            self.then([
                React(0),
                Greet(vec![person]),
                When(
                    Cond::All(vec![Cond::Friendly, Cond::NoComrades]),
                    vec![Petition(request, Access::Present)],
                ),
            ]);
        } else if request == Request::Service && self.spurns(&person)? {
            self.my().refused.insert(person.name);
        } else {
            let bonus = if me.following().any(|other| *other == person) { 0 } else { self.persist(&tried) };
            let sure = request == Request::Appeal || (request == Request::Heal && me.serves(&person.name));
            if sure || self.luck(&format!("to persuade {}", person.name), bonus)? {
                self.then([Bestow(request)]);
            } else if request == Request::Service {
                self.my().refused.insert(person.name);
            }
        }
        Ok(())
    }

    /// King Arthur Request Reaction Chart. On 8 or more Camelot becomes friendly for good. On 6 or less Arthur
    /// withdraws the knight's honours.
    pub fn ask_arthur(&mut self) -> Flow {
        let me = self.me().clone();
        if me.petition == Some(Request::Service) && !me.is_worthy() {
            return self.take_row("Arthur", 2, "2, without a roll, for presuming");
        }
        let modifiers = standing(&me);
        self.my().take(Mark::Favour);
        self.my().take(Mark::Honoured);
        let roll = self.dice(2, "on the Arthur chart")?;
        match total(roll, &modifiers) {
            ..=6 => self.my().clear(Class::Honour),
            8.. => self.then([OpenCamelot]),
            _ => {}
        }
        self.take_rolled("Arthur", roll, &modifiers)
    }

    /// Arthur grants what the knight asked of him. A seat at the Round Table waits until any prophecy is fulfilled.
    pub fn grant(&mut self) -> Flow {
        let (me, arthur) = (self.me().clone(), self.draw_one(&Sort::Arthur)?);
        if me.petition == Some(Request::Service) && me.errands.iter().any(Errand::is_prophecy) {
            self.say("Arthur will keep his word when the prophecy is fulfilled");
            self.my().set(Mark::Promised, 1);
            return Ok(());
        }
        self.my().take(Mark::Promised);
        self.my().set(Mark::Requested, 1);
        let request = self.my().petition.take();
        self.then([Greet(vec![arthur])].into_iter().chain(request.map(Bestow)));
        Ok(())
    }

    /// Steps to Seeking King Arthur's Court: the last step, in which a test of virtue wins the knight his seat.
    pub fn knighting(&mut self) -> Flow {
        if !self.me().is_worthy()
            || !self.virtue(1, "to prove worthy of the Round Table", &[(1, "so high an honour")])?
        {
            self.then([Say("The seat stays empty for now".to_owned()), Raise(Mark::Merit, 1)]);
            return Ok(());
        }
        self.fealty();
        let leave = self.knights.iter().any(|knight| knight.has(Mark::Quester));
        self.my().set(Mark::Quester, leave.into());
        if self.goal() == Goal::RoundTable {
            self.win("takes his seat at the Round Table");
        }
        Ok(())
    }

    /// Explanation of Requests: carries out a request that the person met has granted.
    pub fn bestow(&mut self, request: Request) -> Flow {
        let (person, me) = (self.them(), self.me().clone());
        let (arthur, plan) = (person.name == ARTHUR, |name: &str| vec![Propose(name.to_owned())]);
        let steps = match request {
            Request::Service if arthur => vec![Knighting],
            Request::Service if person.is_lady() => vec![Court(6)],
            Request::Service => vec![Fealty],
            Request::Quest => {
                self.knights
                    .iter_mut()
                    .filter(|knight| knight.is_arthurian())
                    .for_each(|knight| knight.set(Mark::Quester, 1));
                vec![Say("Arthur gives the Round Table leave to seek the Grail".to_owned())]
            }
            Request::Heal if arthur || person.kind == Kind::Hermit => vec![Heal],
            Request::Heal => return self.prays(&person).map(|heard| self.heal(heard.into())),
            Request::Lift if !self.prays(&person)? => Vec::new(),
            Request::Lift if me.of_class(Class::Spell).is_empty() => vec![Charge("absolution".to_owned())],
            Request::Lift => {
                return self.decide(
                    Topic::Other,
                    "Which spell is lifted?",
                    self.burdens(me.of_class(Class::Spell)),
                );
            }
            Request::Absolve => {
                return self.decide(Topic::Other, "Which oath is lifted?", self.burdens(self.loose_oaths()));
            }
            Request::Unbind => vec![LoseLady(0)],
            Request::Pardon => {
                let realm = self.realm(&person);
                self.my().exiles.retain(|land| !realm.contains(land));
                self.my().errands.retain(|errand| errand.plan != "exile");
                vec![Say("{m} pardons {k}".to_owned())]
            }
            Request::Adventure => vec![Adventure(Source::Asked)],
            Request::Castle => vec![Adventure(Source::Fief)],
            Request::Men if arthur => {
                let extra = if me.has(Mark::Duke) { self.count(Count::D(3))? } else { 0 };
                vec![Band(Sort::Arthurian, Count::N((self.count(Count::D(6))? + extra).min(6))), Enlist]
            }
            Request::Men => vec![
                Band(Sort::Knight, if me.serves(&person.name) { Count::N(3) } else { Count::D(3) }),
                Enlist,
            ],
            Request::Dwarf => {
                self.hire(arthur)?;
                self.my().dwarf.iter_mut().for_each(|dwarf| {
                    dwarf.spares = if me.lord.is_some() { full_gear() } else { me.gear.clone() }
                });
                Vec::new()
            }
            Request::Join if person.kind == Kind::Dwarf => vec![Hire],
            Request::Join => {
                self.break_oath(Mark::TravelAlone);
                self.take_comrades(vec![person]);
                Vec::new()
            }
            Request::Favour => vec![Say("{m} will speak for {k} to Arthur".to_owned()), Set(Mark::Favour, 1)],
            Request::Token => {
                vec![Say("{m} ties her token to {k}'s helm".to_owned()), Set(Mark::Token, 1)]
            }
            Request::Equip => vec![Equip],
            Request::Escort => plan(if person.kind == Kind::Hermit { "hermit's escort" } else { "escort" }),
            Request::Shelter => plan("new home"),
            Request::Pilgrimage => vec![Charge("pilgrimage".to_owned())],
            Request::Appeal => vec![Appeal, Step::on_win([Liberate])],
            Request::Welcome => {
                let guest = self
                    .members(me.id)
                    .skip(1)
                    .find(|other| !self.is_friendly(other, &me.at))
                    .map(|other| other.id);
                guest
                    .into_iter()
                    .for_each(|id| self.then_for(id, [Say("{k} too is welcome here".to_owned()), Admit]));
                Vec::new()
            }
        };
        self.then(steps);
        Ok(())
    }
}
