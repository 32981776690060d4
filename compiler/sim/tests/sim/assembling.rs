//! Errors, limits, and the maps that a program keeps.

use strata_sim::{Machine, TEXT_START, assemble};

use crate::program;

/// Each error as the text that it points at and its sentence.
fn errors(text: &str) -> Vec<String> {
    let errors = assemble(text).err().unwrap_or_default();
    let show = |error: &strata_base::Diagnostic| {
        format!("[{}] {}", &text[error.at.range()], strata_wording::word(&error.headline))
    };

    errors.iter().map(show).collect()
}

#[test]
fn an_error_points_at_its_cause() {
    let deep = format!(".word {}1", "(-".repeat(5000));
    let cases = [
        ("mov a0, a1", "[mov] `mov` is not an RV64IMFD"),
        ("add a0，a1, a2", "[，] Expected `,`, but found `，`."),
        ("add a0, a1", "[] Expected `,`, but found the end of the line."),
        ("lw a0, 0(fa0)", "[fa0] Expected an integer register"),
        ("lw a0, 2048(sp)", "[2048] 2048 does not fit here: it must be from -2048 to 2047."),
        ("slliw a0, a0, 32", "[32] 32 does not fit"),
        ("addi a0, a0, a1", "[a1] `a1` is a register"),
        ("addi a0, a0, %hi(x)", "[hi] Expected `hi` or"),
        ("x: addi a0, a0, %pcrel_lo(x)", "[%pcrel_lo(x)] `%pcrel_lo` takes"),
        ("call printf; call printf", "[printf] `printf` is not defined"),
        ("1: j 1f", "[1f] `1f` is not defined"),
        ("x: x:", "[x] `x` is already defined"),
        ("x: .zero 1 << 21; j x", "[x] A jump reaches only"),
        (".byte 1; nop", "[nop] An instruction's address"),
        (".data; nop", "[nop] An instruction must be"),
        (".bss; .word 1", "[1] A `.bss` section"),
        (".byte 256", "[256] 256 does not fit"),
        (".word 1 / 0", "[1 / 0] This expression divides"),
        ("a = b; b = a", "[a] This symbol has no value"),
        (".string \"a", "[\"a] This string has no closing"),
        ("li a0, 99999999999999999999", "[99999999999999999999] `9"),
        (".zero 4000000000", "[.zero 4000000000] The program has too much data"),
        (".bss; .zero 1 << 28; .zero 1", "[.zero 1] The program has too much data"),
        (".p2align 40", "[40] 40 does not fit"),
        (&deep, "[] This expression is nested"),
    ];

    for (text, start) in cases {
        let errors = errors(text);

        assert!(matches!(&errors[..], [one] if one.starts_with(start)), "{text}: {errors:?}");
    }
}

#[test]
fn several_errors_are_reported_but_not_a_flood() {
    assert_eq!(errors("bad\nnop\nworse").len(), 2);
    assert_eq!(errors(&"bad\n".repeat(1000)).len(), 50);
}

#[test]
fn lines_and_addresses_lead_to_each_other() {
    let program =
        program("\u{feff}# 面积\r\nf:\r\n li\u{a0}a0, 0x12345\r\n/*\n*/\ng: ret\n.word 0");
    let lines = [0, 4, 8, 12, 16].map(|offset| program.line_at(TEXT_START + offset));

    assert_eq!(lines, [Some(2), Some(2), Some(5), Some(6), None]);
    assert_eq!(program.address_of_line(3), Some(TEXT_START + 8));
    assert_eq!(program.symbol("g"), program.address_of_line(5));
}

#[test]
fn a_long_sum_is_not_nesting() {
    let program = program(&format!("x: y = x{}", " + 1".repeat(100_000)));

    assert_eq!(program.symbol("y"), Some(TEXT_START + 100_000));
}

#[test]
fn damaged_text_is_assembled_or_refused() {
    let mut random = fastrand::Rng::with_seed(3);
    let lines: Vec<_> = include_str!("programs/syntax.s").split(['\n', ';']).collect();
    let pieces: Vec<_> =
        "\" ' \\ é ( ) % - . : , /* 1b 0x7fffffffffffffff 0 \n ;.bss;".split(' ').collect();
    let mut accepted = 0;

    for _ in 0..30_000 {
        let mut text = format!("main: start: data: {}", random.choice(&lines).unwrap());

        for _ in 0..random.usize(1..4) {
            let start = text.floor_char_boundary(random.usize(18..=text.len()));
            let end = text.floor_char_boundary(start + random.usize(..4));

            text.replace_range(start..end, random.choice(&pieces).unwrap());
        }

        match assemble(&text) {
            Ok(program) => accepted += usize::from(Machine::new(&program, 0).is_ok()),
            Err(errors) => assert!(errors.iter().all(|it| text.get(it.at.range()).is_some())),
        }
    }

    assert!(accepted > 100);
}
