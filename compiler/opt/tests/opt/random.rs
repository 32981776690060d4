//! Random graphs over a few slots, run before and after random lists of passes.

use std::fmt::Write;

use fastrand::Rng;
use strata_base::arithmetic::Scalar;
use strata_opt::{Level, PASSES, optimise};
use strata_tir::Interpreter;

use crate::{load, valid, verify};

/// Optimised code gets further on the same fuel, so only the start of endless output is compared.
const BYTES_COMPARED: usize = 30;
const FUEL: u64 = 3000;

fn random_function(random: &mut Rng) -> String {
    let blocks = random.usize(2..12);
    let mut text =
        String::from("fn @f(p: i32) -> i32 {\nslot s0: i32\nslot s1: i32\nslot s2: i32\n");
    text += "b0:\nwrite s0, p\nwrite s1, 1\nwrite s2, 0\njump b1\n";

    for block in 1..blocks {
        let [a, b, c] = [(); 3].map(|()| random.usize(..3));
        let [yes, no] = [(); 2].map(|()| random.usize(1..blocks));
        let read = format!("x{block}: i32 = read s{a}\n");

        let work = match random.usize(..6) {
            0 => format!("write s{b}, {c}\n"),
            1 => format!("write s{b}, x{block}\n"),
            2 => format!("y{block}: i32 = add x{block}, {c}\nwrite s{b}, y{block}\n"),
            3 => format!("call minimbt_print_int(x{block})\n"),
            _ => String::new(),
        };
        let ending = match random.usize(..10) {
            0 => format!("return x{block}"),
            1 => format!("r{block}: i32 = call @f(x{block})\nwrite s{b}, r{block}\njump b{yes}"),
            2 => format!("switch x{block}, 0: b{yes}, 1: b{no}, else: b{yes}"),
            3..6 => format!("jump b{yes}"),
            _ => format!("c{block}: bool = lt x{block}, {c}\nbranch c{block}, b{yes}, b{no}"),
        };
        writeln!(text, "b{block}:\n{read}{work}{ending}").unwrap();
    }

    text + "}"
}

/// What `@f` prints first, and its result unless it runs out of fuel.
fn behaviour(interpreter: &mut Interpreter, input: i32) -> (Vec<u8>, Option<Scalar>) {
    interpreter.start("f", &[input.into()]).unwrap();
    interpreter.run(FUEL).unwrap();

    let mut output = interpreter.runtime.console.take_output();
    output.truncate(BYTES_COMPARED);

    (output, interpreter.result)
}

#[test]
fn any_list_of_passes_keeps_the_behaviour() {
    for seed in 0..3000 {
        let mut random = Rng::with_seed(seed);
        let before = valid(&random_function(&mut random));
        let passes: Vec<_> = (0..10).flat_map(|_| random.choice(PASSES)).collect();

        let mut after = before.clone();
        optimise(&mut after, &passes, verify);

        let mut both = [&before, &after].map(load);

        for input in [-1, 1, 2] {
            let [old, new] = both.each_mut().map(|it| behaviour(it, input));
            assert_eq!(old, new, "seed {seed}:\n{before}\n{after}");
        }
    }
}

#[test]
fn a_long_chain_needs_no_deep_stack() {
    let arms = 20_000;
    let mut text = String::from("fn @f(p: i32) -> i32 {\nslot x: i32\n");

    for arm in 0..arms {
        writeln!(text, "test{arm}:\nc{arm}: bool = eq p, {arm}").unwrap();
        writeln!(text, "branch c{arm}, arm{arm}, test{}", arm + 1).unwrap();
        writeln!(text, "arm{arm}:\nwrite x, {}\njump end", 2 * arm).unwrap();
    }
    write!(text, "test{arms}:\nreturn 0\nend:\nr: i32 = read x\nreturn r\n}}").unwrap();

    let work = move || {
        let mut module = valid(&text);
        optimise(&mut module, &Level::O2.passes(), verify);
        behaviour(&mut load(&module), 21).1
    };
    let thread = std::thread::Builder::new().stack_size(128 << 10).spawn(work).unwrap();

    assert_eq!(thread.join().unwrap(), Some(42.into()));
}
