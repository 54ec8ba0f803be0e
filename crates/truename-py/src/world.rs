//! The host's world for the length of one step, read on demand from a `truename._view.View`.

use std::cell::RefCell;
use std::collections::HashMap;

use elsa::FrozenMap;
use pyo3::call::PyCallArgs;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyString;
use truename::command::{Flags, Reference, Staff, When, World};
use truename::internal::{holders, horizon};
use truename::names::Name;

use crate::boundary::{guarded, one_of};

/// The number that the view has given to a thing.
pub type Id = u64;

pub struct Hosted<'a, 'py> {
    view: &'a Bound<'py, PyAny>,
    /// The library cannot be interrupted. So after the host raises it is asked nothing more, the
    /// step ends in an empty world, and its result is dropped.
    raised: RefCell<Option<PyErr>>,
    names: FrozenMap<Id, Box<Name>>,
    contents: FrozenMap<Id, Vec<Id>>,
    locations: RefCell<HashMap<Id, Option<Id>>>,
    flags: RefCell<HashMap<Id, u64>>,
}

impl<'a, 'py> Hosted<'a, 'py> {
    /// Runs `work` in the view's world. An exception of the host's comes out as it was raised.
    pub fn enter<T>(view: &'a Bound<'py, PyAny>, work: impl FnOnce(&Self) -> T) -> PyResult<T> {
        let world = Self {
            view,
            raised: RefCell::default(),
            names: FrozenMap::new(),
            contents: FrozenMap::new(),
            locations: RefCell::default(),
            flags: RefCell::default(),
        };
        let result = guarded(|| Ok(work(&world)));
        match world.raised.into_inner() {
            Some(error) => Err(error),
            None => result,
        }
    }

    fn ask<T>(&self, method: &Bound<'py, PyString>, arguments: impl PyCallArgs<'py>) -> Option<T>
    where
        T: FromPyObjectOwned<'py>,
    {
        if self.raised.borrow().is_some() {
            return None;
        }
        let answer = self.view.call_method1(method, arguments);
        match answer.and_then(|answer| answer.extract().map_err(Into::into)) {
            Ok(answer) => Some(answer),
            Err(error) => {
                self.raised.replace(Some(error));
                None
            }
        }
    }

    fn remembered<T: Copy + Default + FromPyObjectOwned<'py>>(
        &self,
        answers: &RefCell<HashMap<Id, T>>,
        method: &Bound<'py, PyString>,
        thing: Id,
    ) -> T {
        let ask = || self.ask(method, (thing,)).unwrap_or_default();
        *answers.borrow_mut().entry(thing).or_insert_with(ask)
    }
}

impl World for Hosted<'_, '_> {
    type Id = Id;

    fn name(&self, thing: Id) -> &Name {
        self.names.get(&thing).unwrap_or_else(|| {
            let name: Option<Bound<crate::names::Name>> =
                self.ask(intern!(self.view.py(), "name"), (thing,));
            let name = name.map_or_else(|| Name::new(""), |name| name.get().0.clone());
            self.names.insert(thing, Box::new(name))
        })
    }

    fn location(&self, thing: Id) -> Option<Id> {
        self.remembered(&self.locations, intern!(self.view.py(), "location"), thing)
    }

    fn contents(&self, holder: Id) -> impl Iterator<Item = Id> {
        let things = self.contents.get(&holder).unwrap_or_else(|| {
            let things = self.ask(intern!(self.view.py(), "contents"), (holder,));
            self.contents.insert(holder, things.unwrap_or_default())
        });
        things.iter().copied()
    }

    fn flags(&self, thing: Id) -> Flags {
        let bits = self.remembered(&self.flags, intern!(self.view.py(), "flags"), thing);
        Flags::from_bits_retain(bits)
    }

    /// Climbs from the thing, so that each call of a plural need not ask about the whole room.
    fn perceives(&self, actor: Id, thing: Id) -> bool {
        let outermost = horizon(self, actor);
        let mut inner = thing;
        for holder in holders(self, thing) {
            let is_hidden = inner != actor && self.flags(inner).contains(Flags::HIDDEN);
            if is_hidden || !self.contents(holder).any(|held| held == inner) {
                return false;
            }
            if holder == outermost {
                return thing != actor;
            }
            if self.flags(holder).is_opaque() {
                return false;
            }
            inner = holder;
        }
        false
    }

    fn listed(&self, _actor: Id, list: &str) -> Vec<Id> {
        self.ask(intern!(self.view.py(), "listed"), (list,)).unwrap_or_default()
    }

    fn by_reference(&self, _staff: Staff, reference: Reference) -> Option<Id> {
        let method = intern!(self.view.py(), "by_reference");
        match reference {
            Reference::Number(number) => self.ask(method, (number,))?,
            Reference::Name(name) => self.ask(method, (name,))?,
        }
    }
}

/// Every thing that might lend the actor a set: what they perceive, then what they are in.
#[pyfunction]
pub fn around(view: &Bound<'_, PyAny>, actor: Id) -> PyResult<Vec<Id>> {
    Hosted::enter(view, |world| {
        let mut things = world.perceived(actor);
        let unlisted: Vec<Id> = holders(world, actor).filter(|one| !things.contains(one)).collect();
        things.extend(unlisted);
        things
    })
}

#[pyfunction]
pub fn lends(view: &Bound<'_, PyAny>, actor: Id, lender: Id, when: &str) -> PyResult<bool> {
    use When::{Held, Inside, Nearby, Worn};
    let options = [("held", Held), ("worn", Worn), ("nearby", Nearby), ("inside", Inside)];
    let when = one_of("when", when, &options)?;
    Hosted::enter(view, |world| when.applies(world, actor, lender))
}
