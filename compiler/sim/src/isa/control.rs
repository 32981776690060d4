//! The control registers that a program outside an operating system's kernel can name.

pub const FFLAGS: i32 = 0x001;
pub const FRM: i32 = 0x002;
pub const FCSR: i32 = 0x003;
pub const CYCLE: i32 = 0xc00;
pub const TIME: i32 = 0xc01;
pub const INSTRET: i32 = 0xc02;

pub fn named(name: &str) -> Option<i32> {
    Some(match name {
        "fflags" => FFLAGS,
        "frm" => FRM,
        "fcsr" => FCSR,
        "cycle" => CYCLE,
        "time" => TIME,
        "instret" => INSTRET,
        _ => return None,
    })
}
