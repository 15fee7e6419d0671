//! Those whom an errand puts in a knight's care. They are companions (Glossary), and are lost whenever companions are.

use super::prelude::*;

impl Run<'_> {
    pub fn lose_charges(&mut self) {
        for errand in self.me().errands.clone().iter().filter(|errand| errand.has_company()) {
            self.lose_charge(errand);
        }
    }

    /// The knight is parted from those who travel with him for this errand, which ends with no penalty. But a mad
    /// knight can be caught again, and a prophecy begun again.
    pub fn lose_charge(&mut self, errand: &Errand) {
        self.tell(format!("is parted from {}", charges(errand)));
        let me = self.me();
        let ashore = !matches!(self.terrain(&me.at), Terrain::Sea | Terrain::Beyond);
        let nearby = self.around(if ashore { &me.at } else { &me.home });
        let Some(own) = self.my().errands.iter_mut().find(|own| own.serial == errand.serial) else { return };
        own.with.clear();
        if errand.plan == "mad homecoming" {
            own.plan = "5:3".to_owned();
            own.site = nearby;
        } else if errand.is_prophecy() {
            own.begun = false;
        } else {
            self.my().errands.retain(|own| own.serial != errand.serial);
            self.miss_fief(errand);
        }
    }
}

/// Names those who travel with the knight for this errand.
pub fn charges(errand: &Errand) -> String {
    if errand.with.is_empty() {
        "the pilgrims".to_owned()
    } else {
        listed(errand.with.iter().map(|being| &being.name), "and")
    }
}
