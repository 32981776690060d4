//! Tells apart things that have the same name.

use strata_base::{HashMap, Name, format_name};

#[derive(Default)]
pub(crate) struct Names {
    uses: HashMap<Name, u32>,
}

impl Names {
    /// `name` the first time, and then `name#2`, `name#3` and so on.
    pub fn unique(&mut self, name: Name) -> Name {
        let uses = self.uses.entry(name.clone()).or_default();
        *uses += 1;

        if *uses == 1 { name } else { format_name!("{name}#{uses}") }
    }

    /// Keeps the bare name from being given out.
    pub fn reserve(&mut self, name: Name) {
        self.uses.entry(name).or_insert(1);
    }
}
