//! Random programs that reach the same few objects by many names, with and without optimisation.

use fastrand::Rng;
use strata_driver::{Language, Level, Options, PASSES};
use strata_tests::{checked, compile, run};

const DECLARATIONS: &str = "
struct P { mut x: Int; mut y: Int }
enum Maybe { No; Yes(P) }
let g = [1, 2, 3, 4, 5, 6]
let h = P::{ x: 7, y: 8 }
";

const LOCALS: &str = "
let i = 1; let c = [n, 2, 3, 4, 5, 6]; let s = P::{ x: n, y: 1 }
let mut r = p; let mut pair = (n, 2); let mut maybe = Maybe::No; let mut k = n
";

fn pick(random: &mut Rng, choices: &[&str]) -> String {
    choices[random.usize(..choices.len())].into()
}

fn array(random: &mut Rng) -> String {
    pick(random, &["a", "a", "a", "b", "c", "g"])
}

fn object(random: &mut Rng) -> String {
    pick(random, &["p", "p", "q", "r", "s", "h"])
}

fn place(random: &mut Rng) -> String {
    match random.usize(..9) {
        0..4 => format!("{}[{}]", array(random), pick(random, &["0", "1", "i", "i + 1", "i - 1"])),
        4..8 => format!("{}.{}", object(random), pick(random, &["x", "x", "y"])),
        _ => "k".into(),
    }
}

fn statements(random: &mut Rng, depth: u32) -> String {
    (0..random.usize(1..6)).map(|_| statement(random, depth) + ";\n").collect()
}

fn statement(random: &mut Rng, depth: u32) -> String {
    let [first, second, third] = [(); 3].map(|()| place(random));
    let (array, object) = (array(random), object(random));
    let kind = random.usize(..if depth == 0 { 15 } else { 22 });
    let mut inner = || statements(random, depth - 1);

    match kind {
        0..3 => format!("{first} = {second} + {third} + 1"),
        3 => format!("{first} = {second}"),
        4 => format!("{first} = {first} + 3"),
        5 => format!("{first} = 9"),
        6 => format!("println({first})"),
        7 => format!("r = {object}"),
        8 => format!("r = P::{{ x: {first}, y: {second} }}"),
        9 => format!("if true {{ let (u, v) = pair; pair = (v, u + {first}); println(u) }}"),
        10 => format!("maybe = Maybe::Yes({object})"),
        11 => format!("match maybe {{ Yes(m) => {{ {first} = m.x }}; No => () }}"),
        12 => format!("{array}.push({first})"),
        13 => format!("if n > 0 {{ f{}({array}, a, {object}, p, n - 1) }}", random.usize(..3)),
        14 => format!("println({first} + {array}.length())"),
        15 | 16 => format!("if {first} % 2 == 0 {{ {} }}", inner()),
        17 => format!("if {first} < {second} {{ {} }} else {{ {} }}", inner(), inner()),
        18 | 19 => format!("for i = 1; i < 4; i = i + 1 {{ {} }}", inner()),
        20 => format!("if true {{ fn local() -> Unit {{ {} }}; local(); local() }}", inner()),
        _ => format!("if true {{ let s = P::{{ x: {first}, y: 0 }}; {} }}", inner()),
    }
}

fn program(random: &mut Rng) -> String {
    let mut text = String::from(DECLARATIONS);

    for number in 0..3 {
        text +=
            &format!("fn f{number}(a: Array[Int], b: Array[Int], p: P, q: P, n: Int) -> Unit {{");
        text += &format!("{LOCALS}{}{}}}\n", statements(random, 2), statements(random, 1));
    }

    text + "fn main {
        let a = [6, 5, 4, 3, 2, 1]; let p = P::{ x: 1, y: 2 }
        f0(a, g, p, h, 1); f1(a, a, p, p, 1); f2(g, g, h, h, 1)
        for i = 0; i < 6; i = i + 1 { println(a[i]); println(g[i]) }
        println(p.x); println(p.y); println(h.x); println(h.y)
    }"
}

#[test]
fn optimised_code_sees_every_store() {
    for seed in 0..100 {
        let mut random = Rng::with_seed(seed);
        let source = program(&mut random);

        let mut passes = Level::O1.passes();
        passes.extend((0..12).flat_map(|_| random.choice(PASSES)));
        let shuffled = Options { passes: Some(passes), ..checked(Level::O2) };

        let [plain, optimised, shuffled] =
            [checked(Level::O0), checked(Level::O2), shuffled].map(|options| {
                let outcome = run(&compile(&source, Language::Mbt, &options), b"");
                (outcome.output, outcome.status)
            });

        assert!(plain == optimised && plain == shuffled, "seed {seed}:\n{source}");
    }
}
