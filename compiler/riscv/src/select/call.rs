//! Calls, returns and a function's own arguments.
//!
//! Each value is copied between its virtual register and the place that the convention fixes. The
//! allocator removes a copy by giving both sides one register.

use smallvec::SmallVec;
use strata_base::arithmetic::Type;
use strata_base::{Invention, Origin, message};
use strata_mir::{
    Class, Immediate, Instruction, Node, Op, Register, Registers, SlotKind, Symbol, SymbolData,
};
use strata_runtime::Builtin;
use strata_tir::{Callee, Value};

use super::Selector;
use super::arithmetic::by_width;
use super::usage::Usage;
use crate::convention::{self, Location, class_of, result_register};
use crate::opcode::Opcode;
use crate::register::{self, T1};

/// Whose stack holds the arguments that do not fit in registers.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Area {
    Incoming,
    Outgoing,
}

impl Selector<'_> {
    pub(super) fn receive_arguments(&mut self) {
        let source = self.source;
        let locations = convention::locate(source.signature.parameters.iter().copied());

        let mut arrivals: Vec<_> =
            source.parameters(source.entry()).iter().zip(locations).collect();
        arrivals.retain(|&(&parameter, _)| self.usages.get(parameter) != Usage::Unused);
        // The argument registers are emptied before anything else needs a register.
        arrivals.sort_by_key(|(_, location)| matches!(location, Location::Stack(_)));

        for &(&parameter, location) in &arrivals {
            self.value = parameter;

            let ty = source.type_of(parameter);
            let register = match location {
                Location::Register(from) => self.copy_from(from),
                Location::Stack(index) => {
                    let slot = self.argument_slot(Area::Incoming, index);

                    self.by_convention(class_of(ty), Opcode::load(whole_word(ty)), &[], slot)
                }
            };
            (self.registers[parameter], self.nodes[parameter]) =
                (Some(register), Some(self.latest()));
        }

        for (&parameter, location) in arrivals {
            let ty = source.type_of(parameter);

            if travels_as_bits(ty, location) {
                self.value = parameter;

                let (opcode, bits) =
                    (by_width(ty, Opcode::FmvWX, Opcode::FmvDX), self.read(parameter));
                let float = self.by_convention(Class::Float, opcode, &[bits], Immediate::None);
                self.registers[parameter] = Some(float);
            }
        }
    }

    pub(super) fn call(
        &mut self,
        callee: Callee,
        arguments: &[Value],
        result: Option<Type>,
    ) -> Option<Register> {
        let returned = result.map(result_register);

        self.call_into(callee, arguments, returned.map(Register::Physical));

        let is_used = self.usages.get(self.value) != Usage::Unused;
        returned.filter(|_| is_used).map(|register| self.copy_from(register))
    }

    /// Calls an allocator, and gives the call and the new object.
    pub(super) fn allocate(&mut self, allocator: Builtin, bytes: u32) -> (Node, Register) {
        let a0 = result_register(Type::Ptr);
        let fixed = Register::Physical(a0);

        let size = Instruction::new(Opcode::Li.into(), Some(fixed), &[], self.convention_origin());
        self.emit(size.with(Immediate::Integer(bytes.into())));

        let callee = Immediate::Symbol(self.runtime_symbol(allocator));
        let call = self.emit_call(Opcode::Call, Some(fixed), &[fixed], callee);

        (call, self.copy_from(a0))
    }

    pub(super) fn leave(&mut self, result: Option<Value>) {
        let register = result.map(|value| {
            let register = Register::Physical(result_register(self.source.type_of(value)));

            self.place(register, value, self.convention_origin());
            register
        });

        self.perform(Opcode::Ret.into(), register.as_slice(), Immediate::None);
    }

    pub(super) fn tail_call(&mut self, callee: Callee, arguments: &[Value]) {
        let source = self.source;
        let passed = &arguments[usize::from(callee == Callee::Indirect)..];

        // The caller made room for this function's arguments, in whole pairs of words, and no more.
        let room = convention::stack_words(source.signature.parameters.iter().copied());
        let needed = convention::stack_words(passed.iter().map(|&value| source.type_of(value)));

        if needed > room.next_multiple_of(2) {
            let result = source.signature.result.map(result_register).map(Register::Physical);
            let call = self.call_into(callee, arguments, result);

            self.journal
                .refuse(call.into(), self.origin(), || message!("select-tail-call-no-room"));
            return self.perform(Opcode::Ret.into(), result.as_slice(), Immediate::None);
        }

        let mut registers = self.pass(passed, Area::Incoming);

        match self.direct(callee) {
            Some(symbol) => {
                self.perform(Opcode::Tail.into(), &registers, Immediate::Symbol(symbol))
            }
            None => {
                registers.insert(0, Register::Physical(T1));
                self.place(registers[0], arguments[0], self.convention_origin());
                self.perform(Opcode::Jr.into(), &registers, Immediate::None);
            }
        }
        self.explain(|| message!("select-tail-call"));
    }

    pub(super) fn runtime_symbol(&mut self, builtin: Builtin) -> Symbol {
        self.symbol(SymbolData::Runtime(builtin.name().into()))
    }

    fn direct(&mut self, callee: Callee) -> Option<Symbol> {
        match callee {
            Callee::Function(symbol) => Some(self.program_symbol(symbol)),
            Callee::Builtin(builtin) => Some(self.runtime_symbol(builtin)),
            Callee::Indirect => None,
        }
    }

    fn call_into(&mut self, callee: Callee, arguments: &[Value], result: Option<Register>) -> Node {
        if let Some(symbol) = self.direct(callee) {
            let registers = self.pass(arguments, Area::Outgoing);

            return self.emit_call(Opcode::Call, result, &registers, Immediate::Symbol(symbol));
        }

        let code = self.read(arguments[0]);
        let mut registers = self.pass(&arguments[1..], Area::Outgoing);

        registers.insert(0, code);
        self.emit_call(Opcode::Jalr, result, &registers, Immediate::None)
    }

    fn emit_call(
        &mut self,
        opcode: Opcode,
        result: Option<Register>,
        arguments: &[Register],
        callee: Immediate,
    ) -> Node {
        self.sharing.forget();
        self.emit(Instruction::new(opcode.into(), result, arguments, self.origin()).with(callee))
    }

    /// Puts each argument in its place, and gives the registers that were filled.
    fn pass(&mut self, arguments: &[Value], area: Area) -> Registers {
        let (source, origin) = (self.source, self.convention_origin());
        let locations = convention::locate(arguments.iter().map(|&value| source.type_of(value)));
        let mut moves = SmallVec::<[_; 8]>::new();

        // The argument registers are filled last, so that they are tied up as briefly as can be.
        for (&value, location) in arguments.iter().zip(locations) {
            let ty = source.type_of(value);

            match location {
                Location::Stack(index) => {
                    let (opcode, value) = (Opcode::store(whole_word(ty)), self.read(value));
                    let slot = self.argument_slot(area, index);

                    self.emit(Instruction::new(opcode.into(), None, &[value], origin).with(slot));
                }
                Location::Register(to) => {
                    let bits = travels_as_bits(ty, location).then(|| {
                        let (opcode, float) =
                            (by_width(ty, Opcode::FmvXW, Opcode::FmvXD), self.read(value));

                        self.by_convention(Class::Integer, opcode, &[float], Immediate::None)
                    });

                    moves.push((Register::Physical(to), value, bits));
                }
            }
        }

        for &(to, value, bits) in &moves {
            match bits {
                Some(bits) => _ = self.emit(Instruction::copy(to, bits, origin)),
                None => self.place(to, value, origin),
            }
        }
        moves.iter().map(|&(to, ..)| to).collect()
    }

    fn copy_from(&mut self, fixed: strata_mir::PhysicalRegister) -> Register {
        let (class, from) = (register::info(fixed).class, Register::Physical(fixed));

        self.by_convention(class, Op::Copy, &[from], Immediate::None)
    }

    fn by_convention(
        &mut self,
        class: Class,
        op: impl Into<Op>,
        arguments: &[Register],
        immediate: Immediate,
    ) -> Register {
        let (result, origin) = (self.function.new_register(class), self.convention_origin());

        self.emit(Instruction::new(op.into(), Some(result), arguments, origin).with(immediate));
        result
    }

    fn argument_slot(&mut self, area: Area, index: u32) -> Immediate {
        let kind = match area {
            Area::Incoming => SlotKind::IncomingArgument(index),
            Area::Outgoing => SlotKind::OutgoingArgument(index),
        };
        let entry = self.argument_slots.entry((area == Area::Incoming, index));

        Immediate::Slot(*entry.or_insert_with(|| self.function.new_slot(kind)))
    }

    fn convention_origin(&self) -> Origin {
        self.invented(Invention::CallingConvention)
    }
}

/// Whether it is a float that has to use an integer register.
fn travels_as_bits(ty: Type, location: Location) -> bool {
    matches!(location, Location::Register(fixed) if register::info(fixed).class != class_of(ty))
}

/// On the stack an integer is extended to eight bytes, as it is in a register.
fn whole_word(ty: Type) -> Type {
    if ty.is_float() { ty } else { Type::I64 }
}
