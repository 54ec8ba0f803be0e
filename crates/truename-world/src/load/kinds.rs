//! Reading the kinds, and checking that none is its own ancestor.

use truename::names::{Kind, fold};

use super::fields::Fields;
use super::keys::Sort;
use super::reader::Entry;
use crate::state::{Taxonomy, Value, lookup};

/// Each thing inherits from all of its kinds' ancestors, so without a limit, loading could take a time
/// that grew as the square of a file's size.
const MOST_ANCESTORS: usize = 100;

pub(super) fn read(fields: &Fields<'_, '_>) -> Taxonomy {
    let mut taxonomy = Taxonomy::default();
    for &table in fields.outline.kinds.values() {
        let mut settings = fields.read(table, Sort::Kind);
        let texts = |key| lookup(&settings.properties, key).into_iter().flat_map(Value::texts);
        taxonomy.kinds.insert(Kind {
            name: table.key.to_owned(),
            plural: texts("plural").next().map(str::to_owned),
            parents: texts("is").map(str::to_owned).collect(),
        });
        // These are about the kind itself, and are not for its members to inherit.
        settings.properties.retain(|(key, _)| !matches!(&**key, "is" | "plural" | "was"));
        read_former_names(fields, table, &mut taxonomy);
        taxonomy.settings.insert(table.key.to_owned(), settings);
    }
    check_ancestors(fields, &mut taxonomy);
    taxonomy
}

fn check_ancestors(fields: &Fields<'_, '_>, taxonomy: &mut Taxonomy) {
    let tables = &fields.outline.kinds;
    for table in tables.values() {
        let name = table.key;
        let lineage = taxonomy.kinds.lineage(name);
        if lineage.len() > MOST_ANCESTORS + 1 {
            let message = format!("`{name}` has over {MOST_ANCESTORS} kinds above it");
            fields.reader.report(table.at_key("too-deep", message));
            // With no parents, the things can still be checked, and quickly.
            taxonomy.kinds = tables.values().map(|table| Kind::new(table.key)).collect();
            return;
        }
        let is_a_child = |kind: &Kind| kind.parents.iter().any(|parent| parent == name);
        if let Some(child) = lineage.iter().find(|kind| is_a_child(kind)) {
            let error = table.at_key("kind-cycle", format!("`{name}` is its own ancestor"));
            fields
                .reader
                .report(error.help(format!("`{}` says that it is a `{name}`", child.name)));
        }
    }
}

/// A stored name must belong to just one kind.
fn read_former_names(fields: &Fields<'_, '_>, kind: Entry<'_>, taxonomy: &mut Taxonomy) {
    for entry in kind.get("was").into_iter().flat_map(Entry::items) {
        let Some(name) = entry.value.get_ref().as_str() else { continue };
        let is_claimed = taxonomy.former.insert(fold(name), kind.key.to_owned()).is_some();
        if is_claimed || fields.outline.kinds.contains_key(&fold(name)) {
            let message = format!("the name `{name}` belongs to another kind");
            let diagnostic = entry.at_value("duplicate-id", message);
            fields.reader.report(diagnostic.help("`was` names a kind that is no longer in use"));
        }
    }
}
