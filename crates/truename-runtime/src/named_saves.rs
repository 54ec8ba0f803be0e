//! The player's named saves. They are held here, so that they work even where the browser stores nothing.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use truename_world::{Saves, Snapshot, StoreFault};

#[derive(Default)]
struct Contents {
    /// Each save's JSON, by its name.
    saves: BTreeMap<String, String>,
    /// Those that the page has yet to be given.
    written: BTreeMap<String, String>,
}

/// Shared between the game, which saves, and the session, which tells the page.
#[derive(Clone, Default)]
pub struct NamedSaves(Rc<RefCell<Contents>>);

impl NamedSaves {
    pub fn fill(&self, saves: BTreeMap<String, String>) {
        *self.0.borrow_mut() = Contents { saves, written: BTreeMap::new() };
    }

    /// The saves that have been written since this was last asked.
    pub fn take_written(&self) -> BTreeMap<String, String> {
        std::mem::take(&mut self.0.borrow_mut().written)
    }

    pub fn remove(&self, name: &str) {
        self.0.borrow_mut().saves.remove(name);
    }

    /// Adds a save from a file, under a name that takes no other save's place. Returns that name.
    pub fn add(&mut self, file_name: &str, snapshot: &Snapshot) -> Result<String, StoreFault> {
        let stem = file_name.split('.').next().unwrap_or_default();
        let words = stem.split(|letter: char| !letter.is_ascii_alphanumeric());
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        let stem: String = words.join("-").chars().take(60).collect();
        let numbered = (2..).map(|number| format!("{stem} {number}"));
        let is_free = |name: &String| match self.read(name) {
            Ok(held) => held.is_none_or(|held| held == *snapshot),
            Err(_) => false,
        };
        let mut names =
            [stem.clone()].into_iter().chain(numbered).filter_map(|one| self.locate(&one));
        let name = names.find(is_free).unwrap_or_default();
        self.write(&name, snapshot).map(|()| name)
    }
}

impl Saves for NamedSaves {
    fn show(&self, name: &str) -> String {
        format!("\"{}\"", name.trim_end_matches(".save"))
    }

    fn read(&self, name: &str) -> Result<Option<Snapshot>, StoreFault> {
        self.0.borrow().saves.get(name).map(|text| Snapshot::from_json(text)).transpose()
    }

    fn write(&mut self, name: &str, snapshot: &Snapshot) -> Result<(), StoreFault> {
        let (mut contents, text) = (self.0.borrow_mut(), snapshot.to_json());
        contents.written.insert(name.to_owned(), text.clone());
        contents.saves.insert(name.to_owned(), text);
        Ok(())
    }

    fn names(&self) -> Vec<String> {
        self.0.borrow().saves.keys().cloned().collect()
    }

    fn keeps_every_turn(&self) -> bool {
        true
    }

    /// The page keeps all of the text anyway.
    fn add_to_transcript(&mut self, _: &str) -> Result<String, StoreFault> {
        Ok("this page, and its menu will download it".to_owned())
    }
}
