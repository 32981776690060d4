//! Side tables: facts about ids, kept apart from the code.
//!
//! The passes make thousands of these in one compile, so each is made at its full size at once.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use cranelift_entity::{EntityRef, SecondaryMap};
use smallvec::SmallVec;

/// A table with the default value for each id. It has room for those below `limit`.
pub fn side_table<Id: EntityRef, Fact: Clone + Default>(limit: usize) -> SecondaryMap<Id, Fact> {
    let mut table = SecondaryMap::new();

    table.resize(limit);
    table
}

/// A list for each id, most of which are short. An id that has not been given one has an empty list.
pub struct Lists<Id, Item> {
    lists: Vec<SmallVec<[Item; 2]>>,
    empty: SmallVec<[Item; 2]>,
    id: PhantomData<Id>,
}

impl<Id, Item> Lists<Id, Item> {
    /// It has room for the ids below `limit`.
    pub fn new(limit: usize) -> Self {
        let lists = (0..limit).map(|_| SmallVec::new()).collect();

        Lists { lists, empty: SmallVec::new(), id: PhantomData }
    }
}

impl<Id: EntityRef, Item> Index<Id> for Lists<Id, Item> {
    type Output = SmallVec<[Item; 2]>;

    fn index(&self, id: Id) -> &Self::Output {
        self.lists.get(id.index()).unwrap_or(&self.empty)
    }
}

impl<Id: EntityRef, Item> IndexMut<Id> for Lists<Id, Item> {
    fn index_mut(&mut self, id: Id) -> &mut Self::Output {
        if id.index() >= self.lists.len() {
            self.lists.resize_with(id.index() + 1, SmallVec::new);
        }
        &mut self.lists[id.index()]
    }
}
