//! What play has changed, by id, so that it can be laid over a later edition of the world's files.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde_json::{Value as Json, json};
use truename::command::{Flags, World, holders};

use super::characters::COPY_OF;
use super::flags::stored_flags;
use super::journal::Change;
use super::thing::Written;
use super::{DEEPEST, State, ThingId, Value};

/// All that play has changed in a world. Two states are the same if their snapshots are.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snapshot {
    pub(crate) records: BTreeMap<String, Record>,
}

/// What play has changed about one thing.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Record {
    /// For a thing made in play, its place among such things.
    pub made: Option<i64>,
    /// Whether play put it where it is. If not, `place` only shows where its contents should go if
    /// it is ever removed from the world's files.
    pub moved: bool,
    pub place: Option<String>,
    pub flags: BTreeMap<String, bool>,
    pub properties: BTreeMap<String, Json>,
}

impl Snapshot {
    /// Forgets the things that were made and then destroyed, unless something still names them.
    pub(crate) fn drop_debris(&mut self) {
        fn note<'j>(json: &'j Json, named: &mut HashSet<&'j str>) {
            named.extend(json["thing"].as_str());
            let inner = json["table"].as_object().into_iter().flat_map(|table| table.values());
            inner.chain(json.as_array().into_iter().flatten()).for_each(|inner| note(inner, named));
        }
        let mut named = HashSet::new();
        for record in self.records.values() {
            named.extend(record.place.as_deref());
            record.properties.values().for_each(|json| note(json, &mut named));
        }
        let is_debris = |(id, record): &(&String, &Record)| {
            record.made.is_some()
                && record.flags.get("destroyed") == Some(&true)
                && !named.contains(id.as_str())
        };
        let debris: HashSet<String> =
            self.records.iter().filter(is_debris).map(|(id, _)| id.clone()).collect();
        self.records.retain(|id, _| !debris.contains(id));
    }
}

impl State {
    /// All that play has changed.
    pub fn snapshot(&self) -> Snapshot {
        let mut records = self.orphans.clone();
        for thing in self.all().filter(|&thing| self.thing(thing).written != Written::default()) {
            let keys = self.thing(thing).written.properties.keys();
            let record = self.record(thing, &mut records);
            self.add_flags(thing, record);
            keys.for_each(|key| self.add_property(thing, key, record));
        }
        Snapshot { records }
    }

    /// Only the fields that have changed since the last commit.
    pub(crate) fn changes(&self) -> Snapshot {
        let mut records = BTreeMap::new();
        for change in &self.journal {
            match change {
                Change::Location { thing, .. } => drop(self.record(*thing, &mut records)),
                Change::Flags { thing, .. } => {
                    self.add_flags(*thing, self.record(*thing, &mut records))
                }
                Change::Property { thing, key, .. } => {
                    self.add_property(*thing, key, self.record(*thing, &mut records))
                }
                Change::Made => {}
            }
        }
        Snapshot { records }
    }

    /// A thing's record with its place. What holds it is given one too, in case that is ever removed.
    fn record<'r>(
        &self,
        thing: ThingId,
        records: &'r mut BTreeMap<String, Record>,
    ) -> &'r mut Record {
        let placed = |thing: ThingId| Record {
            made: thing.number().checked_sub(self.defined).map(|place| place as i64),
            moved: self.has_moved(thing),
            place: self.location(thing).map(|holder| self.id(holder).to_owned()),
            ..Record::default()
        };
        for holder in
            holders(self, thing).filter(|&holder| !self.is_room(holder) && !self.has_moved(holder))
        {
            records.entry(self.id(holder).to_owned()).or_insert_with(|| placed(holder));
        }
        records.entry(self.id(thing).to_owned()).or_insert_with(|| placed(thing))
    }

    fn add_flags(&self, thing: ThingId, record: &mut Record) {
        let own = self.thing(thing);
        let written = stored_flags().filter(|(_, flag)| own.written.flags.contains(*flag));
        record.flags =
            written.map(|(name, flag)| (name.to_owned(), own.flags.contains(flag))).collect();
    }

    fn add_property(&self, thing: ThingId, key: &str, record: &mut Record) {
        if let Some(value) = self.thing(thing).written.properties.get(key) {
            record.properties.entry(key.to_owned()).or_insert_with(|| self.encode(value));
        }
    }

    /// Puts everything back as the world's files have it.
    pub(crate) fn reset(&mut self) {
        for thing in self.all().filter(|&thing| self.has_moved(thing)).collect::<Vec<_>>() {
            self.place(thing, self.thing(thing).defined.location);
        }
        for unmade in self.things.split_off(self.defined) {
            self.by_id.remove(&unmade.id);
        }
        for own in self.things.iter_mut().filter(|own| own.written != Written::default()) {
            own.flags = own.defined.flags;
            for key in std::mem::take(&mut own.written).properties.keys() {
                own.refresh(key, &self.taxonomy.kinds);
            }
        }
        self.orphans.clear();
        self.commit(self.mark());
    }

    /// Replaces all that play has changed. Returns the ids in the snapshot that the world's files no
    /// longer have; their records are kept, for the day that they come back.
    pub(crate) fn restore(&mut self, snapshot: &Snapshot) -> Vec<String> {
        self.reset();
        let mut made: Vec<_> = snapshot
            .records
            .iter()
            .filter(|(id, record)| record.made.is_some() && self.find(id).is_none())
            .collect();
        made.sort_by_key(|(_, record)| record.made);
        let mut resolver = Resolver { former: None };
        for (id, record) in made {
            if let Some(original) =
                record.properties.get(COPY_OF).and_then(|json| json["thing"].as_str())
            {
                // A copy of something that has gone is an orphan too.
                resolver.find(self, original).map(|original| self.append_copy(id, original));
                continue;
            }
            let kinds =
                record.properties.get("kind").and_then(Json::as_array).into_iter().flatten();
            self.append(
                id,
                &kinds.filter_map(Json::as_str).map(Value::from).collect(),
                Flags::empty(),
            );
        }
        let mut known = Vec::new();
        for (id, record) in &snapshot.records {
            match resolver.find(self, id) {
                Some(thing) => known.push((thing, record)),
                None => drop(self.orphans.insert(id.clone(), record.clone())),
            }
        }
        for &(thing, record) in &known {
            self.restore_fields(thing, record, &mut resolver);
        }
        self.restore_places(&known, &mut resolver);
        self.commit(self.mark());
        let has_state = |record: &Record| {
            record.moved || !record.flags.is_empty() || !record.properties.is_empty()
        };
        let mut gone: Vec<String> = self
            .orphans
            .iter()
            .filter(|(_, record)| has_state(record))
            .map(|(id, _)| id.clone())
            .collect();
        let places = known
            .iter()
            .filter(|(_, record)| record.moved)
            .filter_map(|(_, record)| record.place.clone());
        gone.extend(
            places.filter(|id| resolver.find(self, id).is_none_or(|thing| self.is_stand_in(thing))),
        );
        gone.sort();
        gone.dedup();
        gone
    }

    fn restore_fields(&mut self, thing: ThingId, record: &Record, resolver: &mut Resolver) {
        for (name, flag) in stored_flags() {
            record.flags.get(name).into_iter().for_each(|&on| self.set_flags(thing, flag, on));
        }
        for (key, json) in &record.properties {
            let value = self.decode(json, resolver);
            self.write(thing, key.as_str().into(), Some(value));
        }
    }

    /// Puts each moved thing in its place. If that has gone, or could no longer hold it, the thing
    /// goes to the nearest place around that can, and failing that to wherever the player is.
    fn restore_places(&mut self, known: &[(ThingId, &Record)], resolver: &mut Resolver) {
        let moved: Vec<_> =
            known.iter().filter(|(thing, record)| record.moved && !self.is_room(*thing)).collect();
        for &&(thing, _) in &moved {
            self.place(thing, None);
            self.things[thing.number()].written.location = true;
        }
        let mut homeless = Vec::new();
        for &&(thing, record) in &moved {
            let around = std::iter::successors(record.place.as_ref(), |id| {
                self.orphans.get(*id)?.place.as_ref()
            });
            let holder = around
                .take(DEEPEST)
                .find_map(|id| resolver.find(self, id).filter(|&holder| !self.is_stand_in(holder)));
            match holder.filter(|&holder| {
                holder != thing
                    && !self.is_within(holder, thing)
                    && holders(self, holder).count() < DEEPEST
            }) {
                Some(holder) => self.place(thing, Some(holder)),
                None => homeless.extend(record.place.is_some().then_some(thing)),
            }
        }
        let destroyed = known.iter().map(|(thing, _)| *thing).filter(|&thing| !self.exists(thing));
        homeless.extend(destroyed.flat_map(|holder| self.contents(holder)));
        // So is whatever play put in a thing that the files have since taken off the stage.
        let is_off_stage = |&&&(thing, record): &&&(ThingId, &Record)| {
            let was_on_stage = |holder| {
                known
                    .iter()
                    .any(|(own, record)| *own == holder && !record.moved && record.place.is_some())
            };
            record.place.is_some()
                && holders(self, thing).last().is_some_and(|outermost| {
                    !self.is_room(outermost)
                        && !self.has_moved(outermost)
                        && was_on_stage(outermost)
                })
        };
        homeless.extend(moved.iter().filter(is_off_stage).map(|(thing, _)| *thing));

        let has_footing =
            |state: &Self, thing| state.room_of(thing).is_some_and(|room| state.exists(room));
        for player in known.iter().map(|(thing, _)| *thing).chain([ThingId::PLAYER]) {
            if self.is_played(player) && !has_footing(self, player) {
                self.move_to(player, self.start());
            }
        }
        for thing in homeless {
            if !has_footing(self, thing) {
                self.move_to(thing, self.room_of(ThingId::PLAYER));
            }
        }
    }

    /// Whether it only keeps a place for something that properties still mention.
    fn is_stand_in(&self, thing: ThingId) -> bool {
        thing.number() >= self.defined && self.thing(thing).defined.flags.contains(Flags::VANISHING)
    }

    fn encode(&self, value: &Value) -> Json {
        match value {
            Value::Nil => Json::Null,
            Value::Bool(truth) => json!(truth),
            Value::Number(number) => json!(number),
            Value::Text(text) => json!(**text),
            Value::Thing(thing) => json!({"thing": self.id(*thing)}),
            Value::List(items) => items.iter().map(|item| self.encode(item)).collect(),
            Value::Table(entries) => {
                let entries =
                    entries.iter().map(|(key, value)| (key.to_string(), self.encode(value)));
                json!({"table": entries.collect::<serde_json::Map<_, _>>()})
            }
        }
    }

    fn decode(&mut self, json: &Json, resolver: &mut Resolver) -> Value {
        match json {
            Json::Null => Value::Nil,
            Json::Bool(truth) => Value::Bool(*truth),
            Json::Number(number) => number.as_f64().map_or(Value::Nil, Value::Number),
            Json::String(text) => Value::from(text.as_str()),
            Json::Array(items) => items.iter().map(|item| self.decode(item, resolver)).collect(),
            Json::Object(_) => match json["thing"].as_str() {
                Some(id) => Value::Thing(
                    resolver
                        .find(self, id)
                        .unwrap_or_else(|| self.append(id, &Value::Nil, Flags::VANISHING)),
                ),
                None => {
                    let entries = json["table"].as_object().into_iter().flatten();
                    Value::Table(
                        entries
                            .map(|(key, json)| (key.as_str().into(), self.decode(json, resolver)))
                            .collect(),
                    )
                }
            },
        }
    }
}

/// Finds things by their ids, present or former.
struct Resolver {
    /// Made only once an id is missed, since it means reading every thing.
    former: Option<HashMap<String, ThingId>>,
}

impl Resolver {
    fn find(&mut self, state: &State, id: &str) -> Option<ThingId> {
        let former_ids = |thing| {
            state
                .property(thing, "was")
                .into_iter()
                .flat_map(Value::texts)
                .map(move |id| (id.to_owned(), thing))
        };
        state.find(id).or_else(|| {
            self.former
                .get_or_insert_with(|| state.all().flat_map(former_ids).collect())
                .get(id)
                .copied()
        })
    }
}
