//! A moment of register allocation, as plain data to draw.
//!
//! A value is the number of a virtual register. A height counts half rows from the top of the
//! listing, so an odd one is the middle of a row.

use serde::Serialize;

/// Declares types that cross to the page as they are.
macro_rules! drawn {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, Eq, Serialize)]
        #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
        #[serde(rename_all = "camelCase")]
        $item
    )*};
}

drawn! {
    pub struct AllocationScene {
        pub bars: Vec<Bar>,
        pub books: Books,
    }

    /// What is given registers as one thing: a value, or several that follow one another.
    pub struct Bar {
        /// Bars that do not overlap share a lane.
        pub lane: u32,
        /// From the top down. A gap between two is a hole.
        pub segments: Vec<Segment>,
        pub touches: Vec<Touch>,
    }

    /// A stretch over which one value is live, and stays in one place.
    pub struct Segment {
        pub value: u32,
        pub top: u32,
        pub bottom: u32,
        pub home: Home,
        /// Whether the step was about it.
        pub is_current: bool,
    }

    /// An instruction that writes or reads a value.
    pub struct Touch {
        pub height: u32,
        pub is_write: bool,
    }

    /// Where a value is kept.
    #[derive(Copy)]
    #[serde(tag = "kind")]
    pub enum Home {
        Undecided,
        Register { name: &'static str, number: u8 },
        Stack,
        /// Nowhere: it is a constant, and is made again when it is needed.
        Remade,
    }

    /// What the allocator is keeping track of.
    #[serde(tag = "kind")]
    pub enum Books {
        Scan(ScanBooks),
        Colouring(ColouringBooks),
    }

    pub struct ScanBooks {
        /// The height of the scan line, while there is one.
        pub line: Option<u32>,
        pub registers: Vec<RegisterUse>,
        /// The values that are live at the line, and in a register.
        pub active: Vec<u32>,
        /// Those that have a register but are in a hole, where others may borrow it.
        pub inactive: Vec<u32>,
        /// Those that are live at the line, and have been denied a register.
        pub spilled: Vec<u32>,
        /// Those that have no place yet, in the order in which they start.
        pub waiting: Vec<u32>,
    }

    pub struct RegisterUse {
        pub register: Home,
        pub survives_calls: bool,
        /// Who has it at the line. Once the scan is over, all who had it.
        pub holders: Vec<u32>,
        /// Whether it is carrying an argument or a result at the line.
        pub is_fixed: bool,
    }

    pub struct ColouringBooks {
        /// Counted from 1.
        pub round: usize,
        pub rounds: usize,
        /// How many places there are for the vertices that are drawn.
        pub seats: usize,
        /// Whether only the current vertex and its neighbours are drawn.
        pub is_excerpt: bool,
        pub vertices: Vec<DrawnVertex>,
        pub edges: Vec<DrawnEdge>,
        /// The values that have been set aside, the latest first.
        pub stack: Vec<StackEntry>,
    }

    pub struct DrawnVertex {
        /// It keeps its seat for a whole round.
        pub seat: usize,
        /// Its own value, and then those merged into it.
        pub values: Vec<u32>,
        pub home: Home,
        pub is_set_aside: bool,
        pub is_current: bool,
    }

    pub struct DrawnEdge {
        /// Indexes into the vertices.
        pub from: usize,
        pub to: usize,
        /// Whether it stands for a copy that may be removed, and not for interference.
        pub is_copy: bool,
    }

    pub struct StackEntry {
        pub value: u32,
        pub may_spill: bool,
    }
}
