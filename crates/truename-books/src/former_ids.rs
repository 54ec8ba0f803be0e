//! Finding an entry by an id that it was once guessed to have.
//!
//! A guessed id holds a kind, a parent and a source, any of which may change as a book is
//! rearranged or as the guesses improve. The name in it does not, and a stored id is followed by
//! that. If several entries have the name, the id's source, parent and kind narrow them in turn,
//! each only if some entry fits it. So `entry.rogue.evasion:local!classes` leads to the Rogue's
//! Evasion, and not to the Monk's, though it is now a `class-feature`.

use rustc_hash::FxHashMap;
use truename::internal::slug;
use truename::rules::EntryId;

use crate::Book;

impl Book {
    /// The one guessed entry that an id which has gone must have meant.
    #[doc(hidden)]
    pub fn successor(&self, id: &str) -> Option<EntryId> {
        let (path, imprint) = id.split_once(':')?;
        let parts: Vec<&str> = path.split('.').collect();
        let source = imprint.split_once('!').map_or("", |(_, source)| source);
        let mut entries = self.guessed_by_name().get(*parts.last()?)?.clone();
        let own = |entry: EntryId| self.rules.entry(entry);
        let path_of = |entry: EntryId| slug(own(entry).file.rsplit_once('.').unwrap_or_default().0);
        let has_parent = |entry: EntryId| {
            let parent = own(entry).parent.map(|parent| slug(&own(parent).name));
            parent.is_some_and(|parent| parts.contains(&parent.as_str()))
        };
        let tests: [&dyn Fn(EntryId) -> bool; 4] = [
            &|entry| own(entry).source == source || path_of(entry) == source,
            &has_parent,
            &|entry| slug(self.rules.kind_name(entry)) == parts[0],
            &|entry| !self.is_title(entry),
        ];
        for test in tests {
            if entries.iter().any(|&entry| test(entry)) {
                entries.retain(|&entry| test(entry));
            }
        }
        if let [only] = entries[..] { Some(only) } else { None }
    }

    fn guessed_by_name(&self) -> &FxHashMap<String, Vec<EntryId>> {
        self.guessed_by_name.get_or_init(|| {
            let mut by_name: FxHashMap<String, Vec<EntryId>> = FxHashMap::default();
            let places = self.rules.entries().zip(&self.places);
            for (entry, place) in places.filter(|(_, place)| place.is_guessed) {
                // A note may once have been known by its first heading.
                let headings = &self.chapters[place.chapter].document().headings;
                let heading = headings.get(place.section.saturating_sub(1));
                let own = self.rules.entry(entry);
                let names = [own.id_name.as_ref(), Some(&own.name), heading.map(|one| &one.name)];
                for name in names.into_iter().flatten() {
                    let entries = by_name.entry(slug(name)).or_default();
                    if entries.last() != Some(&entry) {
                        entries.push(entry);
                    }
                }
            }
            by_name
        })
    }
}
