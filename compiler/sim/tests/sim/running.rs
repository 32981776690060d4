//! Slices, input, exits and traps.

use strata_runtime::Trap;
use strata_sim::isa::Mnemonic;
use strata_sim::{Machine, Register, Status};

use crate::{finish, machine, program};

/// Sums the numbers up to `a0`, with one 128-byte frame for each.
const SUM: &str = "
    sum: beqz a0, 1f
    addi sp, sp, -128
    sd ra, 0(sp)
    sd a0, 8(sp)
    addi a0, a0, -1
    call sum
    ld ra, 0(sp)
    ld a1, 8(sp)
    add a0, a0, a1
    addi sp, sp, 128
    1: ret";

fn print_sum(count: u32) -> Machine {
    let main = "mv s0, ra; call sum; mv ra, s0; tail minimbt_print_int64";

    machine(&format!("minimbt_main: li a0, {count}; {main}; {SUM}"))
}

#[test]
fn slices_are_exact_and_change_nothing() {
    let total = 5 + 11 * 10 + 2;

    for fuel in 1..=total + 1 {
        let mut machine = print_sum(10);
        let mut expected = 0;

        while machine.run(fuel) == Status::Running {
            expected += fuel;
            assert_eq!(machine.instructions(), expected);
        }

        assert_eq!(finish(&mut machine), (Status::Exited(0), b"55".into()));
        assert_eq!(machine.instructions(), total);
    }
}

#[test]
fn the_stack_is_deep_but_not_endless() {
    assert_eq!(finish(&mut print_sum(200_000)), (Status::Exited(0), b"20000100000".into()));
    assert_eq!(finish(&mut print_sum(1_000_000)).0, Status::Trapped(Trap::StackOverflow));
}

#[test]
fn each_entry_point_has_its_way_to_exit() {
    let cases = [
        ("main: ebreak; minimbt_main: li a0, 7; ret", Status::Exited(0)),
        ("main: li a0, 7; ret", Status::Exited(7)),
        ("main: ebreak; _start: li a0, 258; li a7, 93; ecall", Status::Exited(2)),
        ("_start: ret", Status::Trapped(Trap::BadJump { address: 0 })),
    ];

    for (text, status) in cases {
        assert_eq!(finish(&mut machine(text)).0, status, "{text}");
    }

    assert!(Machine::new(&program("f: ret"), 0).is_err());
}

#[test]
fn a_trap_stops_before_the_instruction_at_fault() {
    let cases = [
        ("li a0, 5; li a1, 2", "tail minimbt_trap_index", Trap::BadIndex { index: 5, length: 2 }),
        ("", "beqz a0, minimbt_trap_division", Trap::ZeroDivisor),
        ("li a0, -1; la t0, minimbt_trap_length", "jr t0", Trap::NegativeLength { length: -1 }),
        ("li a0, 1 << 20", "call minimbt_create_array", Trap::OutOfMemory { limit: 1 << 20 }),
        ("li t0, 1 << 31; sub sp, sp, t0", "sd ra, 0(sp)", Trap::StackOverflow),
        ("", "ld ra, 8(zero)", Trap::BadAddress { address: 8 }),
        ("li t0, 1 << 32", "sb ra, 0(t0)", Trap::BadAddress { address: 1 << 32 }),
        ("", "call minimbt_print_string", Trap::BadAddress { address: 0 }),
        ("li t0, 64", "jalr t0", Trap::BadJump { address: 64 }),
        ("", ".word 0", Trap::IllegalInstruction { word: 0 }),
        ("", "unimp", Trap::IllegalInstruction { word: 0xc000_1073 }),
        ("", "fadd.d f0, f0, f0, rup", Trap::FloatEnvironment),
        ("frrm a0; fsrm a0", "frflags a0", Trap::FloatEnvironment),
        ("li a7, 57", "ecall", Trap::UnknownSystemCall { number: 57 }),
        ("", "ebreak", Trap::Breakpoint),
    ];

    for (before, fault, trap) in cases {
        let program = program(&format!("main: {before}; fault: {fault}; ret"));
        let mut machine = Machine::new(&program, 1 << 20).unwrap();
        let return_address = machine.register(Register::RA);

        assert_eq!(machine.run(100), Status::Trapped(trap), "{fault}");
        assert_eq!(Some(machine.pc()), program.symbol("fault"), "{fault}");
        assert_eq!(machine.register(Register::RA), return_address, "{fault}");
        assert!(!strata_wording::word(&trap.message()).is_empty());
    }
}

#[test]
fn reads_share_one_stream_and_wait_for_it() {
    let mut machine = machine(
        "_start: call minimbt_read_int
        call minimbt_print_int
        li a0, 0; addi a1, sp, -16; li a2, 16; li a7, 63; ecall
        mv a2, a0; li a0, 1; li a7, 64; ecall
        call minimbt_read_char
        li a7, 93; ecall",
    );

    for (input, output) in [("4", ""), ("2 a", "42"), ("b\n", " ab\n")] {
        machine.console().give_input(input.as_bytes());
        assert_eq!(finish(&mut machine), (Status::NeedsInput, output.into()));
    }

    machine.console().end_input();
    assert_eq!(machine.run(100), Status::Exited(255));
    assert_eq!(machine.instructions(), 14);
}

#[test]
fn a_flood_of_output_ends_the_slice() {
    let mut machine = machine("main: call minimbt_print_endline; j main");

    assert_eq!(machine.run(u64::MAX), Status::Running);
    assert_eq!(machine.console().take_output().len(), 1 << 20);
}

#[test]
fn random_code_stays_within_its_fuel() {
    let mut random = fastrand::Rng::with_seed(4);

    for _ in 0..2000 {
        let mut word = || {
            let mnemonic = random.choice(Mnemonic::ALL).unwrap();
            let free = mnemonic.operands().iter().fold(0, |bits, operand| bits | operand.mask());

            format!(".word {}\n", mnemonic.bits() | random.u32(..) & free)
        };
        let mut machine = machine(&format!("main: {}", [(); 30].map(|()| word()).concat()));

        match machine.run(20) {
            Status::Running => assert_eq!(machine.instructions(), 20),
            _ => assert!(machine.instructions() <= 20),
        }
    }
}
