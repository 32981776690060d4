//! Every instruction: its encoding when all operands are zero, its name and its operands.

use strata_base::keywords;

use super::Operand;
use shapes::*;

macro_rules! instructions {
    ($($bits:literal $case:ident = $name:literal $shape:ident;)*) => {
        keywords! {
            pub enum Mnemonic { $($case = $name,)* }
        }

        impl Mnemonic {
            pub const fn bits(self) -> u32 {
                match self { $(Mnemonic::$case => $bits,)* }
            }

            pub const fn operands(self) -> &'static [Operand] {
                match self { $(Mnemonic::$case => $shape,)* }
            }
        }
    };
}

instructions! {
    // Upper immediates, jumps and branches
    0x0000_0037 Lui = "lui" UPPER;
    0x0000_0017 Auipc = "auipc" UPPER;
    0x0000_006f Jal = "jal" JUMP;
    0x0000_0067 Jalr = "jalr" LOAD;
    0x0000_0063 Beq = "beq" BRANCH;
    0x0000_1063 Bne = "bne" BRANCH;
    0x0000_4063 Blt = "blt" BRANCH;
    0x0000_5063 Bge = "bge" BRANCH;
    0x0000_6063 Bltu = "bltu" BRANCH;
    0x0000_7063 Bgeu = "bgeu" BRANCH;

    // Loads and stores
    0x0000_0003 Lb = "lb" LOAD;
    0x0000_1003 Lh = "lh" LOAD;
    0x0000_2003 Lw = "lw" LOAD;
    0x0000_3003 Ld = "ld" LOAD;
    0x0000_4003 Lbu = "lbu" LOAD;
    0x0000_5003 Lhu = "lhu" LOAD;
    0x0000_6003 Lwu = "lwu" LOAD;
    0x0000_0023 Sb = "sb" STORE;
    0x0000_1023 Sh = "sh" STORE;
    0x0000_2023 Sw = "sw" STORE;
    0x0000_3023 Sd = "sd" STORE;
    0x0000_2007 Flw = "flw" FLOAT_LOAD;
    0x0000_3007 Fld = "fld" FLOAT_LOAD;
    0x0000_2027 Fsw = "fsw" FLOAT_STORE;
    0x0000_3027 Fsd = "fsd" FLOAT_STORE;

    // Arithmetic with a constant
    0x0000_0013 Addi = "addi" IMMEDIATE;
    0x0000_2013 Slti = "slti" IMMEDIATE;
    0x0000_3013 Sltiu = "sltiu" IMMEDIATE;
    0x0000_4013 Xori = "xori" IMMEDIATE;
    0x0000_6013 Ori = "ori" IMMEDIATE;
    0x0000_7013 Andi = "andi" IMMEDIATE;
    0x0000_001b Addiw = "addiw" IMMEDIATE;
    0x0000_1013 Slli = "slli" SHIFT_64;
    0x0000_5013 Srli = "srli" SHIFT_64;
    0x4000_5013 Srai = "srai" SHIFT_64;
    0x0000_101b Slliw = "slliw" SHIFT_32;
    0x0000_501b Srliw = "srliw" SHIFT_32;
    0x4000_501b Sraiw = "sraiw" SHIFT_32;

    // Arithmetic on registers
    0x0000_0033 Add = "add" REGISTERS;
    0x0000_1033 Sll = "sll" REGISTERS;
    0x0000_2033 Slt = "slt" REGISTERS;
    0x0000_3033 Sltu = "sltu" REGISTERS;
    0x0000_4033 Xor = "xor" REGISTERS;
    0x0000_5033 Srl = "srl" REGISTERS;
    0x0000_6033 Or = "or" REGISTERS;
    0x0000_7033 And = "and" REGISTERS;
    0x4000_0033 Sub = "sub" REGISTERS;
    0x4000_5033 Sra = "sra" REGISTERS;
    0x0000_003b Addw = "addw" REGISTERS;
    0x4000_003b Subw = "subw" REGISTERS;
    0x0000_103b Sllw = "sllw" REGISTERS;
    0x0000_503b Srlw = "srlw" REGISTERS;
    0x4000_503b Sraw = "sraw" REGISTERS;

    // Multiplication and division
    0x0200_0033 Mul = "mul" REGISTERS;
    0x0200_1033 Mulh = "mulh" REGISTERS;
    0x0200_2033 Mulhsu = "mulhsu" REGISTERS;
    0x0200_3033 Mulhu = "mulhu" REGISTERS;
    0x0200_4033 Div = "div" REGISTERS;
    0x0200_5033 Divu = "divu" REGISTERS;
    0x0200_6033 Rem = "rem" REGISTERS;
    0x0200_7033 Remu = "remu" REGISTERS;
    0x0200_003b Mulw = "mulw" REGISTERS;
    0x0200_403b Divw = "divw" REGISTERS;
    0x0200_503b Divuw = "divuw" REGISTERS;
    0x0200_603b Remw = "remw" REGISTERS;
    0x0200_703b Remuw = "remuw" REGISTERS;

    // The system
    0x0000_000f Fence = "fence" FENCE;
    0x8330_000f FenceTso = "fence.tso" NOTHING;
    0x0000_100f FenceI = "fence.i" NOTHING;
    0x0000_0073 Ecall = "ecall" NOTHING;
    0x0010_0073 Ebreak = "ebreak" NOTHING;
    0x0000_1073 Csrrw = "csrrw" CONTROL;
    0x0000_2073 Csrrs = "csrrs" CONTROL;
    0x0000_3073 Csrrc = "csrrc" CONTROL;
    0x0000_5073 Csrrwi = "csrrwi" CONTROL_IMMEDIATE;
    0x0000_6073 Csrrsi = "csrrsi" CONTROL_IMMEDIATE;
    0x0000_7073 Csrrci = "csrrci" CONTROL_IMMEDIATE;

    // Single precision
    0x0000_0043 FmaddS = "fmadd.s" FUSED;
    0x0000_0047 FmsubS = "fmsub.s" FUSED;
    0x0000_004b FnmsubS = "fnmsub.s" FUSED;
    0x0000_004f FnmaddS = "fnmadd.s" FUSED;
    0x0000_0053 FaddS = "fadd.s" ROUNDED_BINARY;
    0x0800_0053 FsubS = "fsub.s" ROUNDED_BINARY;
    0x1000_0053 FmulS = "fmul.s" ROUNDED_BINARY;
    0x1800_0053 FdivS = "fdiv.s" ROUNDED_BINARY;
    0x5800_0053 FsqrtS = "fsqrt.s" ROUNDED_UNARY;
    0x2000_0053 FsgnjS = "fsgnj.s" FLOAT_BINARY;
    0x2000_1053 FsgnjnS = "fsgnjn.s" FLOAT_BINARY;
    0x2000_2053 FsgnjxS = "fsgnjx.s" FLOAT_BINARY;
    0x2800_0053 FminS = "fmin.s" FLOAT_BINARY;
    0x2800_1053 FmaxS = "fmax.s" FLOAT_BINARY;
    0xa000_0053 FleS = "fle.s" FLOAT_COMPARE;
    0xa000_1053 FltS = "flt.s" FLOAT_COMPARE;
    0xa000_2053 FeqS = "feq.s" FLOAT_COMPARE;
    0xe000_1053 FclassS = "fclass.s" BITS_OUT;
    0xc000_0053 FcvtWS = "fcvt.w.s" TO_INTEGER;
    0xc010_0053 FcvtWuS = "fcvt.wu.s" TO_INTEGER;
    0xc020_0053 FcvtLS = "fcvt.l.s" TO_INTEGER;
    0xc030_0053 FcvtLuS = "fcvt.lu.s" TO_INTEGER;
    0xd000_0053 FcvtSW = "fcvt.s.w" FROM_INTEGER;
    0xd010_0053 FcvtSWu = "fcvt.s.wu" FROM_INTEGER;
    0xd020_0053 FcvtSL = "fcvt.s.l" FROM_INTEGER;
    0xd030_0053 FcvtSLu = "fcvt.s.lu" FROM_INTEGER;
    0x4010_0053 FcvtSD = "fcvt.s.d" ROUNDED_UNARY;
    0xe000_0053 FmvXW = "fmv.x.w" BITS_OUT;
    0xf000_0053 FmvWX = "fmv.w.x" BITS_IN;

    // Double precision
    0x0200_0043 FmaddD = "fmadd.d" FUSED;
    0x0200_0047 FmsubD = "fmsub.d" FUSED;
    0x0200_004b FnmsubD = "fnmsub.d" FUSED;
    0x0200_004f FnmaddD = "fnmadd.d" FUSED;
    0x0200_0053 FaddD = "fadd.d" ROUNDED_BINARY;
    0x0a00_0053 FsubD = "fsub.d" ROUNDED_BINARY;
    0x1200_0053 FmulD = "fmul.d" ROUNDED_BINARY;
    0x1a00_0053 FdivD = "fdiv.d" ROUNDED_BINARY;
    0x5a00_0053 FsqrtD = "fsqrt.d" ROUNDED_UNARY;
    0x2200_0053 FsgnjD = "fsgnj.d" FLOAT_BINARY;
    0x2200_1053 FsgnjnD = "fsgnjn.d" FLOAT_BINARY;
    0x2200_2053 FsgnjxD = "fsgnjx.d" FLOAT_BINARY;
    0x2a00_0053 FminD = "fmin.d" FLOAT_BINARY;
    0x2a00_1053 FmaxD = "fmax.d" FLOAT_BINARY;
    0xa200_0053 FleD = "fle.d" FLOAT_COMPARE;
    0xa200_1053 FltD = "flt.d" FLOAT_COMPARE;
    0xa200_2053 FeqD = "feq.d" FLOAT_COMPARE;
    0xe200_1053 FclassD = "fclass.d" BITS_OUT;
    0xc200_0053 FcvtWD = "fcvt.w.d" TO_INTEGER;
    0xc210_0053 FcvtWuD = "fcvt.wu.d" TO_INTEGER;
    0xc220_0053 FcvtLD = "fcvt.l.d" TO_INTEGER;
    0xc230_0053 FcvtLuD = "fcvt.lu.d" TO_INTEGER;
    0xd200_0053 FcvtDW = "fcvt.d.w" FROM_SMALL_INTEGER;
    0xd210_0053 FcvtDWu = "fcvt.d.wu" FROM_SMALL_INTEGER;
    0xd220_0053 FcvtDL = "fcvt.d.l" FROM_INTEGER;
    0xd230_0053 FcvtDLu = "fcvt.d.lu" FROM_INTEGER;
    0x4200_0053 FcvtDS = "fcvt.d.s" WIDEN;
    0xe200_0053 FmvXD = "fmv.x.d" BITS_OUT;
    0xf200_0053 FmvDX = "fmv.d.x" BITS_IN;
}

/// Lists of operands, in the order in which they are written.
pub mod shapes {
    use crate::isa::Operand::{self, *};
    use crate::isa::{self, Field, Slot};

    pub const RD: Operand = Integer(Slot::Rd);
    pub const RS1: Operand = Integer(Slot::Rs1);
    pub const RS2: Operand = Integer(Slot::Rs2);
    pub const FD: Operand = Float(Slot::Rd);
    pub const FS1: Operand = Float(Slot::Rs1);
    pub const FS2: Operand = Float(Slot::Rs2);
    const FS3: Operand = Float(Slot::Rs3);
    const ROUNDED: Operand = Rounding(isa::Rounding::Dynamic);
    const EXACT: Operand = Rounding(isa::Rounding::NearestEven);

    type Shape = &'static [Operand];

    pub const NOTHING: Shape = &[];
    pub const UPPER: Shape = &[RD, Number(Field::U)];
    pub const JUMP: Shape = &[RD, Number(Field::J)];
    pub const BRANCH: Shape = &[RS1, RS2, Number(Field::B)];
    pub const LOAD: Shape = &[RD, Address(Field::I)];
    pub const STORE: Shape = &[RS2, Address(Field::S)];
    pub const IMMEDIATE: Shape = &[RD, RS1, Number(Field::I)];
    pub const SHIFT_64: Shape = &[RD, RS1, Number(Field::Shift64)];
    pub const SHIFT_32: Shape = &[RD, RS1, Number(Field::Shift32)];
    pub const REGISTERS: Shape = &[RD, RS1, RS2];
    pub const FENCE: Shape = &[FenceSet(24), FenceSet(20)];
    pub const CONTROL: Shape = &[RD, ControlRegister, RS1];
    pub const CONTROL_IMMEDIATE: Shape = &[RD, ControlRegister, ControlValue];

    pub const FLOAT_LOAD: Shape = &[FD, Address(Field::I)];
    pub const FLOAT_STORE: Shape = &[FS2, Address(Field::S)];
    pub const FUSED: Shape = &[FD, FS1, FS2, FS3, ROUNDED];
    pub const ROUNDED_BINARY: Shape = &[FD, FS1, FS2, ROUNDED];
    pub const ROUNDED_UNARY: Shape = &[FD, FS1, ROUNDED];
    pub const WIDEN: Shape = &[FD, FS1, EXACT];
    pub const FLOAT_BINARY: Shape = &[FD, FS1, FS2];
    pub const FLOAT_COMPARE: Shape = &[RD, FS1, FS2];
    pub const TO_INTEGER: Shape = &[RD, FS1, ROUNDED];
    pub const FROM_INTEGER: Shape = &[FD, RS1, ROUNDED];
    pub const FROM_SMALL_INTEGER: Shape = &[FD, RS1, EXACT];
    pub const BITS_OUT: Shape = &[RD, FS1];
    pub const BITS_IN: Shape = &[FD, RS1];
}
