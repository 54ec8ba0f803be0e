//! Reading the kinds.

use truename::internal::fold;
use truename::names::Kind;

use super::fields::Fields;
use super::keys::Sort;
use super::reader::Entry;
use crate::state::{Taxonomy, Value, lookup};

const MOST_ANCESTORS: usize = 100;

pub(super) fn read(fields: &Fields<'_, '_>) -> Taxonomy {
    let mut taxonomy = Taxonomy::default();
    for entry in fields.outline.kinds.values() {
        let mut definition = fields.read(*entry, Sort::Kind);
        let texts = |key| {
            lookup(&definition.properties, key)
                .into_iter()
                .flat_map(Value::texts)
                .map(str::to_owned)
        };
        taxonomy.kinds.insert(Kind {
            name: entry.key.to_owned(),
            plural: texts("plural").next(),
            parents: texts("is").collect(),
        });
        definition.properties.retain(|(key, _)| !matches!(&**key, "is" | "plural" | "was"));
        read_former_names(fields, *entry, &mut taxonomy);
        taxonomy.settings.insert(entry.key.to_owned(), definition);
    }
    for entry in fields.outline.kinds.values() {
        let lineage = taxonomy.kinds.lineage(entry.key);
        if lineage.len() > MOST_ANCESTORS + 1 {
            let message = format!("`{}` has over {MOST_ANCESTORS} kinds above it", entry.key);
            fields.reader.report(entry.at_key("too-deep", message));
            taxonomy.kinds = fields.outline.kinds.values().map(|one| Kind::new(one.key)).collect();
            break;
        }
        if let Some(child) =
            lineage.iter().find(|kind| kind.parents.iter().any(|parent| parent == entry.key))
        {
            let diagnostic =
                entry.at_key("kind-cycle", format!("`{}` is its own ancestor", entry.key));
            fields.reader.report(
                diagnostic.help(format!("`{}` says that it is a `{}`", child.name, entry.key)),
            );
        }
    }
    taxonomy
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
