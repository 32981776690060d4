//! Where the allocator's positions fall in the printed function.
//!
//! The two differ: the listing has a row for the function's name and one for each phi, and the
//! allocator gives those no position.

use strata_mir::{Function, Instruction, Kind, Node, Position, Register, VirtualRegister};
use strata_riscv::TARGET;

use super::Touch;

pub struct Rows {
    /// The instruction in each row, unless it is a heading.
    pub nodes: Vec<Option<Node>>,
    /// The row of each pair of positions, and last the end of the listing.
    lines: Vec<u32>,
    /// By the value's number.
    values: Vec<Mentions>,
}

#[derive(Clone, Default)]
struct Mentions {
    touches: Vec<Touch>,
    /// The position at which it is written, and the height of the row that says so.
    definition: Option<(Position, u32)>,
    is_constant: bool,
}

impl Rows {
    pub fn new(function: &Function) -> Rows {
        let values = vec![Mentions::default(); function.registers.len()];
        let mut rows = Rows { nodes: vec![None], lines: Vec::new(), values };

        for &block in &function.order {
            rows.start_line();
            rows.nodes.push(None);

            for &phi in &function[block].parameters {
                rows.add(function, phi);
            }
            for node in function.code(block) {
                rows.start_line();
                rows.add(function, node);
            }

            // What a phi takes is read by the jump that leads to it.
            for edge in &function[block].edges {
                rows.read(&edge.arguments);
            }
        }

        rows.start_line();
        rows
    }

    pub fn instructions<'a>(
        &self,
        function: &'a Function,
    ) -> impl Iterator<Item = (u32, &'a Instruction)> {
        (0..).zip(&self.nodes).filter_map(|(row, &node)| Some((row, &function[node?])))
    }

    pub fn height(&self, position: Position) -> u32 {
        2 * self.lines[position as usize / 2] + position % 2
    }

    /// The same, except that a phi's value starts at the phi's own row.
    pub fn top(&self, value: VirtualRegister, position: Position) -> u32 {
        match self.mentions(value).definition {
            Some((written_at, height)) if written_at == position => height,
            _ => self.height(position),
        }
    }

    pub fn touches(&self, value: VirtualRegister) -> &[Touch] {
        &self.mentions(value).touches
    }

    pub fn is_constant(&self, value: VirtualRegister) -> bool {
        self.mentions(value).is_constant
    }

    fn mentions(&self, value: VirtualRegister) -> &Mentions {
        &self.values[value.as_u32() as usize]
    }

    fn start_line(&mut self) {
        self.lines.push(self.nodes.len() as u32);
    }

    fn add(&mut self, function: &Function, node: Node) {
        let instruction = &function[node];

        self.nodes.push(Some(node));
        self.read(&instruction.arguments);

        if let Some(Register::Virtual(value)) = instruction.result {
            let (position, height) = (2 * self.lines.len() as Position - 1, self.latest_height());
            let mentions = &mut self.values[value.as_u32() as usize];

            mentions.touches.push(Touch { height, is_write: true });
            mentions.definition = Some((position, height));
            mentions.is_constant = TARGET.kind(instruction) == Some(Kind::Constant);
        }
    }

    fn read(&mut self, registers: &[Register]) {
        let height = self.latest_height();

        for value in registers.iter().filter_map(|register| register.as_virtual()) {
            self.values[value.as_u32() as usize].touches.push(Touch { height, is_write: false });
        }
    }

    fn latest_height(&self) -> u32 {
        2 * self.nodes.len() as u32 - 1
    }
}
