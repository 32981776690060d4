//! Lowers one function: its parameters, its variables and its static data.

use std::rc::Rc;

use cranelift_entity::SecondaryMap;
use serde::{Deserialize, Serialize};
use strata_base::arithmetic::{Scalar, Type as Machine};
use strata_base::{HashMap, IndexMap, Journal, Message, Name, Origin, format_name, message};
use strata_hir::{TypeDefinitions, VariableId};
use strata_knf::{self as knf, Atom, Code, Operand, VariableKind};
use strata_tir::{
    Block, Builder, Data, Datum, Function, Op, Slot, SlotData, Value, Values, VariableData,
};

use crate::control::{Destination, Targets};
use crate::layout::{Object, ObjectKey, Planner};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Lowered {
    pub function: Function,
    /// Other functions may define some of the same.
    pub data: Vec<Data>,
}

/// Lowers one of `code.functions`. The code has been through closure conversion.
pub fn lower(
    code: &Code,
    source: &knf::Function,
    types: &TypeDefinitions,
    journal: &mut Journal,
) -> Lowered {
    let origin = source.node.lowered();
    let mut planner = Planner::new(types);
    let result = planner.machine(&source.result);

    let own_closure = (!source.captures.is_empty())
        .then(|| Rc::new(planner.closure(&source.name, &source.captures, &code.variables)));

    let mut lowering = Lowering {
        code,
        source,
        journal,
        builder: Builder::new(source.name.clone(), code.item.clone(), result, origin),
        origin,
        planner,
        objects: HashMap::default(),
        own_closure,
        homes: HashMap::default(),
        reached: SecondaryMap::new(),
        targets: Targets::default(),
        strings: HashMap::default(),
        data: IndexMap::default(),
    };

    lowering.parameters();
    lowering.block(&source.body, Destination::Return);

    Lowered { function: lowering.builder.finish(), data: lowering.data.into_values().collect() }
}

/// Where a variable is kept. One of type Unit is kept nowhere.
#[derive(Clone, Copy)]
enum Home {
    Slot(Slot),
    /// For what the compiler named and nothing assigns: it is an SSA value as it stands.
    Value(Value),
}

/// A value of type Unit is `None` throughout.
pub(crate) struct Lowering<'a> {
    pub code: &'a Code,
    pub source: &'a knf::Function,
    pub journal: &'a mut Journal,
    pub builder: Builder,
    /// The origin of what is emitted next.
    pub origin: Origin,
    pub planner: Planner<'a>,
    pub objects: HashMap<ObjectKey, Rc<Object>>,
    /// The layout of the function's own closure, if it has one.
    pub own_closure: Option<Rc<Object>>,
    homes: HashMap<VariableId, Home>,
    /// Whether an edge leads to a block. If none does, it is left out.
    pub reached: SecondaryMap<Block, bool>,
    pub targets: Targets,
    strings: HashMap<Name, Value>,
    data: IndexMap<Name, Data>,
}

impl Lowering<'_> {
    fn parameters(&mut self) {
        let entry = self.builder.function.entry();

        for &parameter in &self.source.parameters {
            let variable = &self.code.variables[parameter];
            self.origin = variable.node.lowered();

            let ty = self.planner.variable(variable);
            let value = ty.map(|ty| self.builder.parameter(entry, ty, self.origin));
            self.define(parameter, value);
        }
    }

    /// Gives a variable its home and its first value.
    pub fn define(&mut self, id: VariableId, value: Option<Value>) {
        let variable = &self.code.variables[id];

        if !variable.is_mutable && !matches!(variable.kind, VariableKind::Source { .. }) {
            self.homes.extend(value.map(|value| (id, Home::Value(value))));
            return;
        }

        self.origin = variable.node.lowered();

        if let (Some(slot), Some(value)) = (self.declare(id), value) {
            let write = self.effect(Op::WriteSlot(slot), &[value]);
            self.explain(write, || message!("lower-variable-slot", name = variable.name));
        }
    }

    /// Gives a variable a slot, unless it is Unit, and describes it for the debugger.
    pub fn declare(&mut self, id: VariableId) -> Option<Slot> {
        let source = &self.code.variables[id];

        let variable = match source.kind {
            VariableKind::Source { scope_end } => {
                Some(self.builder.function.variables.push(VariableData {
                    name: source.name.clone(),
                    source_type: format_name!("{}", source.ty),
                    boxed: source.box_name.is_some(),
                    origin: source.node.lowered(),
                    scope_end,
                }))
            }
            VariableKind::Hidden | VariableKind::Temporary => None,
        };

        let ty = self.planner.variable(source)?;
        let slot = self.builder.function.slots.push(SlotData { ty, variable });

        self.homes.insert(id, Home::Slot(slot));
        Some(slot)
    }

    pub fn assign(&mut self, variable: &Operand, value: &Operand) {
        let home = variable.variable().and_then(|id| self.homes.get(&id).copied());

        if let (Some(Home::Slot(slot)), Some(value)) = (home, self.operand(value)) {
            self.effect(Op::WriteSlot(slot), &[value]);
        }
    }

    pub fn operand(&mut self, operand: &Operand) -> Option<Value> {
        let origin = operand.node.lowered();

        Some(match &operand.atom {
            Atom::Unit => return None,
            Atom::Scalar(scalar) => self.constant(*scalar),
            Atom::String(text) => self.string(text, origin),
            Atom::Variable(variable) => match *self.homes.get(variable)? {
                Home::Value(value) => value,
                Home::Slot(slot) => self.read_slot(slot, origin),
            },
            Atom::StaticClosure(adapter) => {
                let code = Datum::Address(adapter.clone());

                self.static_data(format_name!("{adapter}.closure"), vec![code], origin)
            }
            Atom::Function(_) => unreachable!("closure conversion replaces it"),
        })
    }

    /// An operand that is known not to be Unit.
    pub fn value(&mut self, operand: &Operand) -> Value {
        self.operand(operand).expect("the operand is not Unit")
    }

    /// The operands that are not Unit.
    pub fn values(&mut self, operands: &[Operand]) -> Values {
        operands.iter().filter_map(|operand| self.operand(operand)).collect()
    }

    pub fn read_slot(&mut self, slot: Slot, origin: Origin) -> Value {
        let ty = self.builder.function.slots[slot].ty;

        self.builder.append(Op::ReadSlot(slot), &[], Some(ty), origin)
    }

    fn string(&mut self, text: &Name, origin: Origin) -> Value {
        if let Some(&address) = self.strings.get(text) {
            return address;
        }

        let length = text.chars().count() as i32;
        let words = std::iter::once(length).chain(text.chars().map(|letter| letter as i32));
        let contents = words.map(|word| Datum::Scalar(word.into())).collect();

        let name = format_name!("{}.string{}", self.source.name, self.strings.len());
        let address = self.static_data(name, contents, origin);

        self.strings.insert(text.clone(), address);
        address
    }

    /// The address of a constant object.
    pub fn static_data(&mut self, name: Name, contents: Vec<Datum>, origin: Origin) -> Value {
        let item = self.code.item.clone();
        let data = Data { name: name.clone(), writable: false, ty: None, contents, item, origin };

        self.data.entry(name.clone()).or_insert(data);
        self.builder.function.address(name)
    }

    pub fn constant(&mut self, scalar: impl Into<Scalar>) -> Value {
        self.builder.function.constant(scalar)
    }

    pub fn emit(&mut self, op: Op, arguments: &[Value], ty: Machine) -> Value {
        self.builder.append(op, arguments, Some(ty), self.origin)
    }

    /// Emits an instruction that makes no value.
    pub fn effect(&mut self, op: Op, arguments: &[Value]) -> Value {
        self.builder.append(op, arguments, None, self.origin)
    }

    pub fn explain(&mut self, node: Value, reason: impl FnOnce() -> Message) {
        self.journal.change(node.into(), self.origin, reason);
    }
}
