//! What stands in for `script` in a build without that feature.

use std::collections::BTreeSet;
use std::rc::Rc;

use truename::names::Diagnostic;

use super::CommandPlace;
use crate::engine::Game;
use crate::sources::Sources;
use crate::state::State;

pub(super) struct Scripts(Vec<Diagnostic>);

impl Scripts {
    pub(super) fn prepare(sources: &Sources) -> Self {
        let lacking = "this program was built without the feature `scripts`";
        let files = sources.with_extension("luau").into_iter();
        Self(files.map(|(file, _)| Diagnostic::error("not-built-in", file, lacking)).collect())
    }

    pub(super) fn property_names(&self) -> Option<BTreeSet<Rc<str>>> {
        if self.0.is_empty() { Some(BTreeSet::new()) } else { None }
    }

    pub(super) fn function_fields(&self) -> BTreeSet<String> {
        BTreeSet::new()
    }

    pub(super) fn load_markup(&self, _: &mut State) -> Vec<(String, Diagnostic, bool)> {
        Vec::new()
    }

    pub(super) fn moves_characters(&self) -> bool {
        false
    }

    pub(super) fn into_diagnostics(self) -> Vec<Diagnostic> {
        self.0
    }

    pub(super) fn run(self, _: &mut Game) -> (Vec<CommandPlace>, Vec<Diagnostic>) {
        (Vec::new(), self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_script_is_an_error_and_is_not_passed_over() {
        let world = "world = { title = 'T', start = 'a' }\nrooms.a.name = 'A'";
        let sources = Sources::from_iter([("world.toml", world), ("game.luau", "")]);
        let errors = Game::load(&sources).unwrap_err();
        assert_eq!((errors[0].id, errors[0].file.as_str()), ("not-built-in", "game.luau"));
    }
}
