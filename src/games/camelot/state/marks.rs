//! Everything that a knight's journal notes as a word with perhaps a number: oaths, gifts, spells and states.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Oath,
    /// A magic gift, which is stolen with the knight's equipment.
    Gift,
    Spell,
    Curse,
    Honour,
    /// A count of a knave's acts of one kind.
    Villainy,
    State,
    /// A state that ends when the knight leaves the area.
    Place,
    /// A state that ends with the turn.
    Today,
    /// Bookkeeping that the journal does not show.
    Note,
}

macro_rules! marks {
    ($($class:ident { $($mark:ident $label:literal),* $(,)? })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum Mark { $($($mark),*),* }

        const ALL: &[(Mark, Class, &str)] = &[$($((Mark::$mark, Class::$class, $label)),*),*];
    };
}

// A label's # stands for the mark's number.
marks! {
    Oath {
        NeverYield "never to yield", NoWeapons "to use no weapons", HelpLadies "to help every lady",
        GrantRequests "to grant every request", FightFair "to take no advantage", SpareKnights "to spare knights",
        KeepLord "to serve no other lord", KeepOaths "to break no oath", TravelAlone "to travel alone",
        NoFood "to eat nothing", NeverAvoid "to avoid no encounter",
    }
    Gift {
        MagicShield "magic shield −#", Ring "magic ring", Charm "lucky charm", Talisman "magic talisman",
        Charger "valiant charger WL #", Girdle "magic girdle", TrueLance "unbreakable lance", MagicSword "magic sword +#",
    }
    Spell { Mad "mad", Asleep "asleep for #", Beast "in animal form", Bereft "gear spirited away" }
    Curse { BrittleLance "brittle lance", Branded "mark of the knave", Misfortune "life of misfortune", Retribution "doleful retribution" }
    Honour { Ambassador "Ambassador-at-Large", Admiral "Lord Admiral", Duke "War Duke" }
    Villainy {
        Distressing "ladies distressed #", Imprisoning "persons imprisoned #", Looting "shrines looted #", Piracy "ships taken #",
        Seizing "castles seized #", Murder "good knights slain #", Sacrilege "hermits slain #",
    }
    State {
        Token "his lady's token", FreePassage "writ of free passage", Favour "Arthur's favour", LastingFavour "Arthur's lasting favour",
        Merit "standing with Arthur +#", Awaited "expected at Camelot", Promised "Arthur's promise", Quester "on the Quest",
        Prison "in prison", Guarding "on guard duty", Bound "bound", Pledged "pledged to ride along", Fasting "fasting, # more",
        Sheltered "his lady lives with him", Knave "knave", Scoundrel "scoundrel points #", Renounced "points renounced #",
        Penitent "repenting for #", Siege "Camelot held for #", Usurper "has held Camelot", Mounts "brigands mounted #",
        Led "being led to prison", Outlawed "outlawed from his lady's castle", FiefOwed "owed another chance at a castle",
    }
    Place {
        Admitted "admitted", Lost "lost", Unforded "short of the far bank", FordHeld "held at the ford", Flood "stopped by a flood",
        Beached "on the coast", Hunted "wanted by the watch", Notorious "hunted at sea", Lingering "indoors for #",
    }
    Today {
        Moved "moved", Dismounted "on foot", Defeated "defeated", Spellbound "met a wizard", Newcomers "newcomers #",
        Rerolled "appealed twice", Requested "made a request", Prayed "prayed", Honoured "honoured +#", Stormed "stormed a castle",
        Windborne "has a fair wind", Awake "is taking his turn", Unfair "beat a king unfairly",
    }
    Note {
        Crew "crew #", LuckSpent "luck spent for #", MadSince "mad since #", SawCarbonek "has been to Carbonek",
        DwarfWaiting "a dwarf awaits him", DwarfLost "his faithful dwarf is astray", Vanquished "bounty claimed",
        Unjudged "deeds unjudged", DirectAppeal "may appeal to his jailor", Flagship "aboard the flagship",
        Routed "routed #", Parting "comrades restless",
    }
}

impl Mark {
    pub fn all() -> impl Iterator<Item = Self> {
        ALL.iter().map(|(mark, ..)| *mark)
    }

    pub fn class(self) -> Class {
        ALL[self as usize].1
    }

    pub fn label(self, number: i32) -> String {
        ALL[self as usize].2.replace('#', &number.to_string())
    }

    /// The mark's word in commands and in JSON.
    pub fn word(self) -> String {
        dashed(&format!("{self:?}"))
    }
}

/// Spells a variant's name with dashes, so that `NeverYield` becomes `never-yield`.
pub fn dashed(name: &str) -> String {
    let letter = |(at, c): (usize, char)| {
        (at > 0 && c.is_uppercase()).then_some('-').into_iter().chain(c.to_lowercase())
    };
    name.chars().enumerate().flat_map(letter).collect()
}
