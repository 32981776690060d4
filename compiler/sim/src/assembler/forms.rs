//! The ways in which an instruction may be written: its own form, then the pseudo-instructions.

use std::sync::LazyLock;

use strata_base::HashMap;

use crate::isa::Mnemonic::{self, *};
use crate::isa::Operand::{
    self, Address, ControlRegister, ControlValue, FloatTwice, Number, Value,
};
use crate::isa::control::{CYCLE, FCSR, FFLAGS, FRM, INSTRET, TIME};
use crate::isa::shapes::*;
use crate::isa::{Field, Register, Slot};

#[derive(Clone, Copy)]
pub struct Form {
    pub operands: &'static [Operand],
    /// The instruction that the operands are put into.
    pub bits: u32,
    pub expansion: Expansion,
}

#[derive(Clone, Copy)]
pub enum Expansion {
    Single,
    /// As many instructions as the constant needs.
    LoadImmediate,
    /// An `auipc`, then the instruction with the rest of the distance in this field.
    PcRelative(Field),
    /// A `jal`, if that reaches.
    Call,
    /// A shift to the left, then the instruction, which shifts back by as much.
    Extend,
}

/// The forms with this name, in the order in which to try them.
pub fn forms_named(name: &str) -> Option<&'static [Form]> {
    FORMS.get(name).map(Vec::as_slice)
}

static FORMS: LazyLock<HashMap<&str, Vec<Form>>> = LazyLock::new(|| {
    let real = Mnemonic::ALL.iter().map(|&mnemonic| same_as(mnemonic.name(), mnemonic));
    let mut forms: HashMap<_, Vec<_>> = HashMap::default();

    for (name, form) in real.chain(PSEUDO_INSTRUCTIONS.iter().copied()) {
        forms.entry(name).or_default().push(form);
    }

    forms
});

type Row = (&'static str, Form);
type Shape = &'static [Operand];

/// `preset` holds the operands that are not written, unless they are zero.
const fn alias(name: &'static str, operands: Shape, mnemonic: Mnemonic, preset: u32) -> Row {
    (name, Form { operands, bits: mnemonic.bits() | preset, expansion: Expansion::Single })
}

const fn same_as(name: &'static str, mnemonic: Mnemonic) -> Row {
    alias(name, mnemonic.operands(), mnemonic, 0)
}

const fn expand((name, form): Row, expansion: Expansion) -> Row {
    (name, Form { expansion, ..form })
}

const fn load(name: &'static str, operands: Shape, mnemonic: Mnemonic) -> Row {
    expand(alias(name, operands, mnemonic, 0), Expansion::PcRelative(Field::I))
}

const fn store(name: &'static str, operands: Shape, mnemonic: Mnemonic) -> Row {
    expand(alias(name, operands, mnemonic, 0), Expansion::PcRelative(Field::S))
}

const fn call(name: &'static str, operands: Shape, preset: u32) -> Row {
    expand(alias(name, operands, Jalr, preset), Expansion::Call)
}

const fn extend(name: &'static str, shift_back: Mnemonic, width: i32) -> Row {
    expand(alias(name, &[RD, RS1], shift_back, immediate(64 - width)), Expansion::Extend)
}

const fn immediate(value: i32) -> u32 {
    (value as u32) << 20
}

const LINK: u32 = Slot::Rd.place(Register::RA);
const THROUGH_RA: u32 = Slot::Rs1.place(Register::RA);
const THROUGH_T1: u32 = Slot::Rs1.place(Register::T1);
const TARGET: Operand = Number(Field::B);

const PSEUDO_INSTRUCTIONS: &[Row] = &[
    // Moves and arithmetic
    alias("nop", &[], Addi, 0),
    alias("mv", &[RD, RS1], Addi, 0),
    alias("move", &[RD, RS1], Addi, 0),
    alias("not", &[RD, RS1], Xori, immediate(-1)),
    alias("neg", &[RD, RS2], Sub, 0),
    alias("negw", &[RD, RS2], Subw, 0),
    alias("seqz", &[RD, RS1], Sltiu, immediate(1)),
    alias("snez", &[RD, RS2], Sltu, 0),
    alias("sltz", &[RD, RS1], Slt, 0),
    alias("sgtz", &[RD, RS2], Slt, 0),
    alias("sgt", &[RD, RS2, RS1], Slt, 0),
    alias("sgtu", &[RD, RS2, RS1], Sltu, 0),
    alias("sext.w", &[RD, RS1], Addiw, 0),
    alias("zext.b", &[RD, RS1], Andi, immediate(255)),
    extend("sext.b", Srai, 8),
    extend("sext.h", Srai, 16),
    extend("zext.h", Srli, 16),
    extend("zext.w", Srli, 32),
    expand(alias("li", &[RD, Value], Addi, 0), Expansion::LoadImmediate),
    // A constant in the place of the last register
    same_as("add", Addi),
    same_as("addw", Addiw),
    same_as("and", Andi),
    same_as("or", Ori),
    same_as("xor", Xori),
    same_as("slt", Slti),
    same_as("sltu", Sltiu),
    same_as("sll", Slli),
    same_as("srl", Srli),
    same_as("sra", Srai),
    same_as("sllw", Slliw),
    same_as("srlw", Srliw),
    same_as("sraw", Sraiw),
    // Branches
    alias("beqz", &[RS1, TARGET], Beq, 0),
    alias("bnez", &[RS1, TARGET], Bne, 0),
    alias("bltz", &[RS1, TARGET], Blt, 0),
    alias("bgez", &[RS1, TARGET], Bge, 0),
    alias("bgtz", &[RS2, TARGET], Blt, 0),
    alias("blez", &[RS2, TARGET], Bge, 0),
    alias("bgt", &[RS2, RS1, TARGET], Blt, 0),
    alias("ble", &[RS2, RS1, TARGET], Bge, 0),
    alias("bgtu", &[RS2, RS1, TARGET], Bltu, 0),
    alias("bleu", &[RS2, RS1, TARGET], Bgeu, 0),
    // Jumps and calls
    alias("j", &[Number(Field::J)], Jal, 0),
    alias("jal", &[Number(Field::J)], Jal, LINK),
    alias("ret", &[], Jalr, THROUGH_RA),
    alias("jr", &[RS1], Jalr, 0),
    alias("jr", &[RS1, Number(Field::I)], Jalr, 0),
    alias("jr", &[Address(Field::I)], Jalr, 0),
    alias("jalr", &[RS1], Jalr, LINK),
    alias("jalr", &[RD, RS1], Jalr, 0),
    alias("jalr", IMMEDIATE, Jalr, 0),
    alias("jalr", &[RS1, Number(Field::I)], Jalr, LINK),
    alias("jalr", &[Address(Field::I)], Jalr, LINK),
    call("call", &[Value], LINK | THROUGH_RA),
    call("call", &[RD, Value], THROUGH_T1),
    call("tail", &[Value], THROUGH_T1),
    call("jump", &[Value, RS1], 0),
    // A symbol in the place of an address
    load("la", &[RD, Value], Addi),
    load("lla", &[RD, Value], Addi),
    load("lb", &[RD, Value], Lb),
    load("lh", &[RD, Value], Lh),
    load("lw", &[RD, Value], Lw),
    load("ld", &[RD, Value], Ld),
    load("lbu", &[RD, Value], Lbu),
    load("lhu", &[RD, Value], Lhu),
    load("lwu", &[RD, Value], Lwu),
    load("flw", &[FD, Value, RS1], Flw),
    load("fld", &[FD, Value, RS1], Fld),
    store("sb", &[RS2, Value, RS1], Sb),
    store("sh", &[RS2, Value, RS1], Sh),
    store("sw", &[RS2, Value, RS1], Sw),
    store("sd", &[RS2, Value, RS1], Sd),
    store("fsw", &[FS2, Value, RS1], Fsw),
    store("fsd", &[FS2, Value, RS1], Fsd),
    // Floating point
    alias("fmv.s", &[FD, FloatTwice], FsgnjS, 0),
    alias("fmv.d", &[FD, FloatTwice], FsgnjD, 0),
    alias("fneg.s", &[FD, FloatTwice], FsgnjnS, 0),
    alias("fneg.d", &[FD, FloatTwice], FsgnjnD, 0),
    alias("fabs.s", &[FD, FloatTwice], FsgnjxS, 0),
    alias("fabs.d", &[FD, FloatTwice], FsgnjxD, 0),
    alias("fgt.s", &[RD, FS2, FS1], FltS, 0),
    alias("fgt.d", &[RD, FS2, FS1], FltD, 0),
    alias("fge.s", &[RD, FS2, FS1], FleS, 0),
    alias("fge.d", &[RD, FS2, FS1], FleD, 0),
    same_as("fmv.x.s", FmvXW),
    same_as("fmv.s.x", FmvWX),
    // The system
    alias("fence", &[], Fence, immediate(0xff)),
    alias("unimp", &[], Csrrw, immediate(CYCLE)),
    same_as("scall", Ecall),
    same_as("sbreak", Ebreak),
    alias("csrr", &[RD, ControlRegister], Csrrs, 0),
    alias("csrw", &[ControlRegister, RS1], Csrrw, 0),
    alias("csrs", &[ControlRegister, RS1], Csrrs, 0),
    alias("csrc", &[ControlRegister, RS1], Csrrc, 0),
    alias("csrwi", &[ControlRegister, ControlValue], Csrrwi, 0),
    alias("csrsi", &[ControlRegister, ControlValue], Csrrsi, 0),
    alias("csrci", &[ControlRegister, ControlValue], Csrrci, 0),
    alias("rdcycle", &[RD], Csrrs, immediate(CYCLE)),
    alias("rdtime", &[RD], Csrrs, immediate(TIME)),
    alias("rdinstret", &[RD], Csrrs, immediate(INSTRET)),
    alias("frcsr", &[RD], Csrrs, immediate(FCSR)),
    alias("fscsr", &[RS1], Csrrw, immediate(FCSR)),
    alias("fscsr", &[RD, RS1], Csrrw, immediate(FCSR)),
    alias("frrm", &[RD], Csrrs, immediate(FRM)),
    alias("fsrm", &[RS1], Csrrw, immediate(FRM)),
    alias("fsrm", &[RD, RS1], Csrrw, immediate(FRM)),
    alias("fsrmi", &[ControlValue], Csrrwi, immediate(FRM)),
    alias("fsrmi", &[RD, ControlValue], Csrrwi, immediate(FRM)),
    alias("frflags", &[RD], Csrrs, immediate(FFLAGS)),
    alias("fsflags", &[RS1], Csrrw, immediate(FFLAGS)),
    alias("fsflags", &[RD, RS1], Csrrw, immediate(FFLAGS)),
    alias("fsflagsi", &[ControlValue], Csrrwi, immediate(FFLAGS)),
    alias("fsflagsi", &[RD, ControlValue], Csrrwi, immediate(FFLAGS)),
];
