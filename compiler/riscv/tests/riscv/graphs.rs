//! Random control-flow graphs, irreducible ones among them, run against the TIR interpreter.
//! They reach the corners of constant placement, shrink-wrapping, layout and tail duplication.

use fastrand::Rng;

use crate::control::each;
use crate::harness::{interpret, output, with_entry};

/// Each block has a phi for each variable. The last one is fuel, which every back edge uses up.
const VARIABLES: usize = 4;
const FUEL: usize = VARIABLES - 1;

struct Block {
    work: Work,
    exit: Exit,
}

enum Work {
    Nothing,
    Set(usize, i64),
    Add(usize, usize, i64),
    Show(usize),
}

enum Exit {
    Jump(usize),
    /// On the low two bits of a variable.
    Switch(usize, [usize; 3]),
    IfLess(usize, i64, [usize; 2]),
    /// Takes the first edge, which leads backwards, while there is fuel.
    Repeat([usize; 2]),
    Return(usize),
}

fn generate(random: &mut Rng) -> Vec<Block> {
    let count = random.usize(2..12);
    let mut is_reached = vec![false; count + 1];

    let mut block = |index: usize| {
        let [a, b] = [(); 2].map(|()| random.usize(..FUEL));
        let number = [0, 1, 7, 5000, 0x1234_5678_9abc][random.usize(..5)];
        let (next, later) = (index + 1, random.usize(index + 1..count.max(index + 2)));

        let work = match random.u8(..6) {
            0 => Work::Set(a, number),
            1 | 2 => Work::Add(a, b, number),
            3 => Work::Show(a),
            _ => Work::Nothing,
        };
        let exit = match random.u8(..7) {
            _ if next == count => Exit::Return(b),
            0 if is_reached[next] => Exit::Return(b),
            1 => Exit::Jump(if is_reached[next] { later } else { next }),
            2 => Exit::Switch(b, [later, next, random.usize(next..count)]),
            3 | 4 => Exit::Repeat([random.usize(..=index), next]),
            _ => Exit::IfLess(b, number, [later, next]),
        };

        exit.targets().iter().for_each(|&to| is_reached[to] = true);
        Block { work, exit }
    };

    (0..count).map(&mut block).collect()
}

impl Exit {
    fn targets(&self) -> &[usize] {
        match self {
            Exit::Jump(to) => std::slice::from_ref(to),
            Exit::Switch(_, targets) => targets,
            Exit::IfLess(.., targets) | Exit::Repeat(targets) => targets,
            Exit::Return(_) => &[],
        }
    }
}

/// How a variable is spelled at the end of a block.
fn value_after(blocks: &[Block], index: usize, variable: usize) -> String {
    match blocks[index] {
        Block { work: Work::Set(to, number), .. } if to == variable => format!("{number}L"),
        Block { work: Work::Add(to, ..), .. } if to == variable => format!("sum{index}"),
        Block { exit: Exit::Repeat(_), .. } if variable == FUEL => format!("fuel{index}"),
        _ => format!("x{index}_{variable}"),
    }
}

fn phi(blocks: &[Block], index: usize, variable: usize) -> String {
    let edges = (0..blocks.len()).flat_map(|from| {
        let here = blocks[from].exit.targets().iter().filter(|&&to| to == index);

        here.map(move |_| format!("k{from}: {}", value_after(blocks, from, variable)))
    });
    let entries: Vec<_> =
        (index == 0).then(|| format!("entry: p{variable}")).into_iter().chain(edges).collect();

    format!("x{index}_{variable}: i64 = phi({})\n", entries.join(", "))
}

fn spell(blocks: &[Block], index: usize) -> String {
    let after = |variable| value_after(blocks, index, variable);
    let phis = each(VARIABLES as i64, "", |variable| phi(blocks, index, variable as usize));

    let work = match blocks[index].work {
        Work::Nothing | Work::Set(..) => format!("bind watched, {}", after(0)),
        Work::Add(_, from, number) => format!("sum{index}: i64 = add x{index}_{from}, {number}L"),
        Work::Show(variable) => format!("call @show({})", after(variable)),
    };
    let exit = match blocks[index].exit {
        Exit::Jump(to) => format!("jump k{to}"),
        Exit::Switch(variable, [zero, one, other]) => format!(
            "low{index}: i32 = trunc {}\nbits{index}: i32 = and low{index}, 3
            switch bits{index}, 0: k{zero}, 1: k{one}, else: k{other}",
            after(variable)
        ),
        Exit::IfLess(variable, bound, [yes, no]) => {
            format!(
                "less{index}: bool = lt {}, {bound}L\nbranch less{index}, k{yes}, k{no}",
                after(variable)
            )
        }
        Exit::Repeat([back, on]) => format!(
            "fuel{index}: i64 = sub x{index}_{FUEL}, 1L\nmore{index}: bool = gt fuel{index}, 0L
            branch more{index}, k{back}, k{on}"
        ),
        Exit::Return(variable) => format!("return {}", after(variable)),
    };

    format!("k{index}:\n{phis}{work}\n{exit}\n")
}

#[test]
fn random_graphs_compute_what_they_should() {
    let inputs = [[0, 1, 2, 5], [9000, 6, 3, 2], [-4, 5000, 7, 9]];
    let calls = each(3, "\n", |n| {
        let arguments = inputs[n as usize].map(|input| format!("{input}L")).join(", ");

        format!("v{n}: i64 = call @graph({arguments})\ncall @show(v{n})")
    });

    for seed in 0..400 {
        let blocks = generate(&mut Rng::with_seed(seed));
        let body = each(blocks.len() as i64, "", |index| spell(&blocks, index as usize));
        let function = format!(
            "fn @graph(p0: i64, p1: i64, p2: i64, p3: i64) -> i64 {{
            variable watched: Int64\nentry:\njump k0\n{body}}}"
        );

        let text = with_entry(&calls) + &function;

        assert_eq!(output(&text), interpret(&text), "seed {seed}:\n{function}");
    }
}
