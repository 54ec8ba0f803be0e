//! What stands in for `rulebook` in a build without that feature.

use std::rc::Rc;

use super::outline::Outline;
use super::reader::{Entry, Reader};
use crate::engine::Game;
use crate::sources::Sources;
use crate::state::{Definition, SheetItem, State, Taxonomy};

const LACKING: &str = "this program was built without the feature `rulebooks`";

#[derive(Debug)]
pub(super) struct WorldRulebook;

impl WorldRulebook {
    pub(super) fn open(reader: &Reader, outline: &Outline<'_>, _: &Sources) -> Option<Self> {
        let Some(entry) = outline.world_key("rulebook") else {
            return Some(Self);
        };
        reader.report(entry.at_key("not-built-in", LACKING));
        None
    }

    pub(super) fn define(&self, _: &mut Vec<(Rc<str>, Definition)>, _: &mut Taxonomy) {}

    pub(super) fn pack(&self) -> Vec<u8> {
        Vec::new()
    }

    pub(super) fn lend_to(&self, _: &mut State) {}

    pub(super) fn declare_commands(&self, _: &mut Game) {}

    pub(super) fn sheet(&self, reader: &Reader, table: Entry<'_>) -> Option<Rc<[SheetItem]>> {
        reader.report(table.at_key("not-built-in", LACKING));
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rulebook_or_a_sheet_is_an_error_and_is_not_passed_over() {
        for (line, key) in
            [("world.rulebook = 'rules'", "rulebook"), ("player.sheet = {}", "sheet")]
        {
            let text = format!("world.title = 'T'\nworld.start = 'a'\nrooms.a.name = 'A'\n{line}");
            let errors = Game::load(&Sources::from_iter([("world.toml", &*text)])).unwrap_err();
            assert_eq!(
                (errors[0].id, &text[errors[0].span.clone().unwrap()]),
                ("not-built-in", key)
            );
        }
    }
}
