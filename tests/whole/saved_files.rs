//! Files as editors save them behave like the clean file.

use strata_driver::{Language, Layer, Level};
use strata_tests::{checked, compile, run, run_under_qemu};

const ECHO: &str = "// 回声\nfn main {\n  println(read_int())\n  println(read_char())\n}\n";

#[test]
fn line_ends_and_a_byte_order_mark_change_no_program() {
    let options = checked(Level::O2);
    let clean = compile(ECHO, Language::Mbt, &options);
    let [tir, asm] = [Layer::Tir, Layer::Asm].map(|layer| clean.emit(layer).unwrap());

    for (text, language) in [(ECHO, Language::Mbt), (&tir, Language::Tir), (&asm, Language::Asm)] {
        let saved = [
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            format!("\u{feff}{}", text.trim_end()),
        ];

        for text in saved {
            assert_eq!(run(&compile(&text, language, &options), b"5!").output, "5\n33\n");
        }
    }
}

#[test]
fn a_byte_order_mark_is_not_part_of_the_input() {
    let program = compile(ECHO, Language::Mbt, &checked(Level::O2));
    let assembly = program.emit(Layer::Asm).unwrap();

    let cases: [(&[u8], &str); 3] = [
        (b"\xef\xbb\xbf5!", "5\n33\n"),
        (b"\xef\xbb5", "-2147483648\n239\n"),
        (b"5\xef\xbb\xbf", "5\n239\n"),
    ];

    for (input, expected) in cases {
        assert_eq!(run(&program, input).output, expected);
        assert_eq!(run_under_qemu(&assembly, input).stdout, expected.as_bytes());
    }
}
