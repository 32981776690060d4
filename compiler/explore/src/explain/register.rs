//! A register's number, its role in the calling convention, and who saves it.

use strata_base::{Message, message};
use strata_mir::Role;
use strata_riscv::TARGET;
use strata_sim::Register;

pub fn physical(name: &str) -> Option<Vec<Message>> {
    let register = Register::from_name(name)?;
    let role = TARGET.registers[usize::from(register.index())].role;

    let number = match register.is_float() {
        true => message!("register-float", number = register.number()),
        false => message!("register-integer", number = register.number()),
    };

    let position = register.number().wrapping_sub(Register::A0.number()).wrapping_add(1);
    let purpose = match (role, name) {
        (Role::Argument, _) if position == 1 => message!("register-first-argument"),
        (Role::Argument, _) => message!("register-argument", position = position),
        (Role::Temporary, _) => message!("register-temporary"),
        (Role::Saved, _) => message!("register-saved"),
        (Role::Reserved, "zero") => message!("register-zero"),
        (Role::Reserved, "ra") => message!("register-return-address"),
        (Role::Reserved, "sp") => message!("register-stack-pointer"),
        (Role::Reserved, "t5") => message!("register-for-addresses"),
        (Role::Reserved, _) => message!("register-for-moves"),
    };

    let saver = match (role, name) {
        (_, "zero") => message!("register-nobody-saves"),
        (Role::Saved, _) | (_, "sp") => message!("register-callee-saves"),
        _ => message!("register-caller-saves"),
    };

    Some(vec![number, purpose, saver])
}
