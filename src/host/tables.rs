//! The random tables that a campaign can draw from: ours, those in `_tables`, and those among its notes.
//!
//! Nothing is read until a table is asked for, and after that only the files that have changed.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use super::Host;
use crate::engine::amend::{AMEND, ENTRY};
use crate::engine::audience::Audience;
use crate::engine::call::Call;
use crate::engine::document;
use crate::engine::random_tables::{Catalog, Origin, SourceFile};
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::shell::tables::{DICE, EXCERPT, NAME, SECRET_TABLE, TABLE};
use crate::store::files::Stamp;
use crate::store::library;

/// What the log calls a table whose name is the GM's secret.
const UNNAMED: &str = "From the GM's notes";

#[derive(Default)]
pub struct Tables(RefCell<Option<Known>>);

#[derive(Default)]
struct Known {
    shelved: HashMap<String, (Option<Stamp>, Arc<SourceFile>)>,
    noted: HashMap<String, Arc<SourceFile>>,
    catalog: Arc<Catalog>,
}

impl Known {
    fn is_current(&self, shelved: &[(String, Option<Stamp>)], noted: &[(String, Arc<str>)]) -> bool {
        (shelved.len(), noted.len()) == (self.shelved.len(), self.noted.len())
            && shelved
                .iter()
                .all(|(path, stamp)| self.shelved.get(path).is_some_and(|(known, _)| known == stamp))
            && noted.iter().all(|(path, text)| self.noted.get(path).is_some_and(|file| file.has_text(text)))
    }
}

impl Host {
    pub fn tables(&self) -> Arc<Catalog> {
        self.tables_among(self.noted_files())
    }

    /// The tables, if these are the files of the notes folder.
    pub fn tables_among(&self, noted: Vec<(String, Arc<str>)>) -> Arc<Catalog> {
        let (mut known, shelved) = (self.tables.0.borrow_mut(), library::table_files(&self.library));
        if let Some(known) = known.as_ref().filter(|known| known.is_current(&shelved, &noted)) {
            return known.catalog.clone();
        }
        let (mut old, mut new) = (known.take().unwrap_or_default(), Known::default());
        let mut files: Vec<Arc<SourceFile>> = library::shipped_tables().map(Arc::new).collect();
        for (path, stamp) in shelved {
            let kept = old.shelved.remove(&path).filter(|(known, _)| *known == stamp).map(|(_, file)| file);
            let file = kept.unwrap_or_else(|| Arc::new(library::table_file(&self.library, &path)));
            files.push(file.clone());
            new.shelved.insert(path, (stamp, file));
        }
        for (path, text) in noted {
            let kept = old.noted.remove(&path).filter(|file| file.has_text(&text));
            let file = kept.unwrap_or_else(|| Arc::new(SourceFile::read(Origin::Notes, &path, text)));
            files.push(file.clone());
            new.noted.insert(path, file);
        }
        new.catalog = Arc::new(Catalog::new(files));
        known.insert(new).catalog.clone()
    }

    /// Whether the call is a secret draw, if it is a draw or amends one.
    fn is_secret_draw(&self, call: &Call, audience: Audience) -> Option<bool> {
        let mut verb = call.verb.as_str();
        if call.is_to(AMEND) {
            let history = self.campaign.history();
            verb = history.steps()[history.find(audience, call.word(ENTRY)?)?.0].verb();
        }
        [TABLE.name, SECRET_TABLE.name].contains(&verb).then_some(verb == SECRET_TABLE.name)
    }

    /// A call that names a table, with its excerpt. Any other call stays as it is.
    pub(super) fn with_table(&self, call: &Call, audience: Audience) -> Ruled<Call> {
        let name = call.word(NAME).map(str::trim).filter(|name| !name.is_empty());
        let name = name.filter(|_| !call.word(EXCERPT).is_some_and(document::is_inline));
        match name.and_then(|name| Some((name, self.is_secret_draw(call, audience)?))) {
            Some((name, is_secret)) => self.drawing_from(&self.tables(), call, name, is_secret, audience),
            None => Ok(call.clone()),
        }
    }

    /// The recorded call has the name that the log shows, so amending it while veiled tells nothing more.
    pub fn drawing_from(
        &self,
        tables: &Catalog,
        call: &Call,
        name: &str,
        is_secret: bool,
        audience: Audience,
    ) -> Ruled<Call> {
        let (is_veiled, dice) =
            (audience == Audience::Players, self.campaign.world(Audience::Gm).dice(is_secret));
        let veil = |refusal: Refusal| if is_veiled { Refusal::veiled() } else { refusal }.at(NAME);
        let found = tables.find(name, audience);
        let one = found.map_err(|refusal| if is_secret { veil(refusal) } else { refusal.at(NAME) })?;
        let faces = call.word(DICE).filter(|faces| !faces.trim().is_empty());
        let excerpt = tables.excerpt(&one, is_secret, faces, dice).map_err(veil)?;
        let title = if is_secret || one.is_shown_to(Audience::Players) { &one.title } else { UNNAMED };
        Ok(call.clone().with_word(NAME.key(), title).with_word(EXCERPT.key(), excerpt.word()))
    }

    /// The names to complete, of the tables that `audience` may know of.
    pub(super) fn table_names(&self, audience: Audience) -> Vec<String> {
        let tables = self.tables();
        tables.shown_to(audience).filter(|one| one.table.is_ok()).map(|one| one.title.clone()).collect()
    }
}
