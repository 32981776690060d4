//! Static data as assembler directives.

use strata_base::arithmetic::{Scalar, Type};
use strata_base::{Listing, Style};
use strata_tir::{Data, Datum};

use super::{directive, symbol_name};

/// Prints one object. The whole of it is marked as node 0.
pub fn print_data(data: &Data, out: &mut Listing) {
    out.open(0, data.origin);
    start_section(out, data.writable);
    out.styled(Style::Symbol, symbol_name(&data.name)).plain(":");

    for datum in &data.contents {
        out.end_line();

        match datum {
            Datum::Scalar(scalar) => print_scalar(out, *scalar),
            Datum::Zeros(bytes) => print_zeros(out, *bytes),
            Datum::Address(name) => {
                directive(out, ".dword").plain(" ").styled(Style::Symbol, symbol_name(name));
            }
        }
    }
    out.close().end_line();
}

pub fn start_section(out: &mut Listing, writable: bool) {
    match writable {
        true => directive(out, ".data").end_line(),
        false => directive(out, ".section").plain(" .rodata").end_line(),
    };

    directive(out, ".balign").plain(" ").styled(Style::Number, 8).end_line();
}

/// A float is given by its bits, so that nothing depends on how an assembler rounds.
pub fn print_scalar(out: &mut Listing, scalar: Scalar) {
    let name = match scalar.ty() {
        Type::Bool => ".byte",
        Type::I32 | Type::F32 => ".word",
        Type::I64 | Type::F64 | Type::Ptr => ".dword",
    };
    directive(out, name).plain(" ");

    if scalar.ty().is_float() {
        remark(out.styled(Style::Number, format_args!("{:#x}", scalar.unsigned())), scalar);
    } else {
        out.styled(Style::Number, scalar.signed());
    }
}

pub fn print_zeros(out: &mut Listing, bytes: u32) {
    directive(out, ".zero").plain(" ").styled(Style::Number, bytes);
}

pub fn remark(out: &mut Listing, value: Scalar) -> &mut Listing {
    out.plain("  ").styled(Style::Comment, format_args!("# {value}"))
}
