//! Turning what somebody typed into a call that the engine can take, which may mean reading the files that it names.

use super::{Host, pictures};
use crate::engine::args::Args;
use crate::engine::audience::Audience;
use crate::engine::call::Call;
use crate::engine::document;
use crate::engine::field::{Field, Kind};
use crate::engine::reading::Source;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::shell::narration::PICTURE;
use crate::engine::shell::tables;
use crate::store::library;

impl Host {
    /// Reads a line of the command language. Blank lines and comments give `None`.
    pub fn parse(&self, line: &str, audience: Audience) -> Ruled<Option<Call>> {
        let fields = |call: &Call| match self.campaign.world(audience).fields(&call.verb, &Args::default()) {
            // The fields of a correction depend on the entry that it names.
            fields if fields.is_empty() => self.campaign.read(call, Source::Line, audience).fields,
            fields => fields,
        };
        Call::parse(line, &self.campaign.specs(), &fields)
    }

    /// The call with the text of each file that it names, since rules cannot read the disk.
    pub fn with_documents(&self, call: &Call, audience: Audience) -> Ruled<Call> {
        pictures::check(call)?;
        let (mut call, world) = (self.with_table(call, audience)?, self.campaign.world(audience));
        for field in world.fields(&call.verb, &Args::default()) {
            if let Kind::Document(shelf) = field.kind
                && !field.is(PICTURE)
                && let Some(word) =
                    call.get(field.key).filter(|word| !word.is_empty() && !document::is_inline(word))
            {
                let text = library::fetch(&self.library, world.about(), shelf, word);
                let text = text.map_err(|fault| Refusal::input(fault.to_string()).at_key(field.key))?;
                call = call.with_word(field.key, text);
            }
        }
        Ok(call)
    }

    /// Gives each field that takes a document the names of those in the library, to complete, and the field that
    /// names a table those that `audience` may read.
    pub fn suggest_documents(&self, fields: &mut [Field], audience: Audience) {
        let draws = fields.iter().any(|field| field.kind == Kind::Document(tables::SHELF));
        for field in fields {
            if draws && field.is(tables::NAME) {
                field.ideas = self.table_names(audience);
            } else if let (Kind::Document(shelf), false) = (&field.kind, draws) {
                field.ideas =
                    library::names(&self.library, self.campaign.world(Audience::Players).about(), shelf);
            }
        }
    }
}
