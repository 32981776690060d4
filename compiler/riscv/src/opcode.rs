//! The instructions that the back end uses, with the pseudo-instructions that read better.

use strata_base::arithmetic::Type;
use strata_mir::{Kind, Op, OpcodeInfo};

macro_rules! opcodes {
    ($($kind:ident { $($case:ident $mnemonic:literal),* $(,)? })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Opcode { $($($case,)*)* }

        const ALL: &[Opcode] = &[$($(Opcode::$case,)*)*];

        pub const OPCODES: &[OpcodeInfo] =
            &[$($(OpcodeInfo { mnemonic: $mnemonic, kind: Kind::$kind },)*)*];
    };
}

opcodes! {
    Compute {
        Add "add", Addw "addw", Addi "addi", Addiw "addiw", Sub "sub", Subw "subw",
        Neg "neg", Negw "negw", SextW "sext.w",
        Mul "mul", Mulw "mulw", Mulh "mulh", Mulhu "mulhu",
        Div "div", Divw "divw", Divu "divu", Divuw "divuw",
        Rem "rem", Remw "remw", Remu "remu", Remuw "remuw",
        And "and", Andi "andi", Or "or", Ori "ori", Xor "xor", Xori "xori",
        Sll "sll", Sllw "sllw", Slli "slli", Slliw "slliw",
        Sra "sra", Sraw "sraw", Srai "srai", Sraiw "sraiw",
        Srl "srl", Srlw "srlw", Srli "srli", Srliw "srliw",
        Slt "slt", Slti "slti", Sltu "sltu", Sltiu "sltiu", Seqz "seqz", Snez "snez",

        FaddS "fadd.s", FaddD "fadd.d", FsubS "fsub.s", FsubD "fsub.d",
        FmulS "fmul.s", FmulD "fmul.d", FdivS "fdiv.s", FdivD "fdiv.d",
        FnegS "fneg.s", FnegD "fneg.d", FabsS "fabs.s", FabsD "fabs.d",
        FsqrtS "fsqrt.s", FsqrtD "fsqrt.d", FminS "fmin.s", FminD "fmin.d",
        FeqS "feq.s", FeqD "feq.d", FltS "flt.s", FltD "flt.d", FleS "fle.s", FleD "fle.d",

        FcvtSW "fcvt.s.w", FcvtSWu "fcvt.s.wu", FcvtSL "fcvt.s.l", FcvtSLu "fcvt.s.lu",
        FcvtDW "fcvt.d.w", FcvtDWu "fcvt.d.wu", FcvtDL "fcvt.d.l", FcvtDLu "fcvt.d.lu",
        FcvtWS "fcvt.w.s", FcvtWuS "fcvt.wu.s", FcvtLS "fcvt.l.s", FcvtLuS "fcvt.lu.s",
        FcvtWD "fcvt.w.d", FcvtWuD "fcvt.wu.d", FcvtLD "fcvt.l.d", FcvtLuD "fcvt.lu.d",
        FcvtSD "fcvt.s.d", FcvtDS "fcvt.d.s",
        FmvXW "fmv.x.w", FmvXD "fmv.x.d", FmvWX "fmv.w.x", FmvDX "fmv.d.x",
    }
    // RISC-V has no `li.s` or `li.d`. In assembly text they become loads from a table.
    Constant { Li "li", Lui "lui", Lla "lla", LiS "li.s", LiD "li.d" }
    Load { Lbu "lbu", Lw "lw", Ld "ld", Flw "flw", Fld "fld" }
    Store { Sb "sb", Sw "sw", Sd "sd", Fsw "fsw", Fsd "fsd" }
    Branch { Beq "beq", Bne "bne", Blt "blt", Bge "bge", Bltu "bltu", Bgeu "bgeu" }
    Call { Call "call", Jalr "jalr" }
    Exit { Ret "ret", Tail "tail", Jr "jr" }
}

impl Opcode {
    pub fn mnemonic(self) -> &'static str {
        OPCODES[self as usize].mnemonic
    }

    pub fn kind(self) -> Kind {
        OPCODES[self as usize].kind
    }

    pub fn load(ty: Type) -> Opcode {
        match ty {
            Type::Bool => Opcode::Lbu,
            Type::I32 => Opcode::Lw,
            Type::I64 | Type::Ptr => Opcode::Ld,
            Type::F32 => Opcode::Flw,
            Type::F64 => Opcode::Fld,
        }
    }

    pub fn store(ty: Type) -> Opcode {
        match ty {
            Type::Bool => Opcode::Sb,
            Type::I32 => Opcode::Sw,
            Type::I64 | Type::Ptr => Opcode::Sd,
            Type::F32 => Opcode::Fsw,
            Type::F64 => Opcode::Fsd,
        }
    }

    /// The branch that is taken just when this one is not.
    pub fn inverted(self) -> Opcode {
        match self {
            Opcode::Beq => Opcode::Bne,
            Opcode::Bne => Opcode::Beq,
            Opcode::Blt => Opcode::Bge,
            Opcode::Bge => Opcode::Blt,
            Opcode::Bltu => Opcode::Bgeu,
            Opcode::Bgeu => Opcode::Bltu,
            _ => unreachable!("`{}` is not a branch", self.mnemonic()),
        }
    }

    /// Whether it turns a float into an integer, which must round toward zero.
    pub fn truncates(self) -> bool {
        use Opcode::*;

        matches!(self, FcvtWS | FcvtWuS | FcvtLS | FcvtLuS | FcvtWD | FcvtWuD | FcvtLD | FcvtLuD)
    }
}

impl From<Opcode> for strata_mir::Opcode {
    fn from(opcode: Opcode) -> strata_mir::Opcode {
        strata_mir::Opcode(opcode as u8)
    }
}

impl From<strata_mir::Opcode> for Opcode {
    fn from(opcode: strata_mir::Opcode) -> Opcode {
        ALL[usize::from(opcode.0)]
    }
}

impl From<Opcode> for Op {
    fn from(opcode: Opcode) -> Op {
        Op::Machine(opcode.into())
    }
}

/// Whether a number fits the signed 12 bits that an instruction has for one.
pub fn fits_immediate(number: i64) -> bool {
    (-2048..2048).contains(&number)
}
