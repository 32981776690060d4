//! The command line. The comments on these types are the text of `--help`.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};
use strata_driver::{
    AllocationOptions, Allocator, Engine, FEWEST_REGISTERS, Language, Layer, Level, Options,
    PASSES, Pass,
};

/// A compiler for MiniMoonBit that shows its work.
#[derive(Parser)]
#[command(name = "strata", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Report errors and warnings.
    Check {
        #[command(flatten)]
        program: Program,
    },
    /// Compile and run a program.
    Run {
        #[command(flatten)]
        program: Program,
        #[command(flatten)]
        settings: RunSettings,
    },
    /// Print one layer of a program.
    Emit {
        #[arg(value_parser = one_of(named_layers(), Layer::name))]
        layer: Layer,
        /// With `mir`: after register allocation, in place of before it.
        #[arg(long)]
        allocated: bool,
        #[command(flatten)]
        program: Program,
    },
    /// Print what each step changed, and why.
    Passes {
        #[command(flatten)]
        program: Program,
        /// Only this function.
        #[arg(long = "fn", value_name = "NAME")]
        function: Option<String>,
    },
    /// Print the C runtime that the compiler's output links with.
    Runtime,
}

/// The layer after allocation is asked for as `mir --allocated`.
fn named_layers() -> impl Iterator<Item = Layer> + Clone {
    Layer::ALL.iter().copied().filter(|&layer| layer != Layer::Allocated)
}

#[derive(Args)]
pub struct Program {
    /// A .mbt, .tir or .s file, or - for standard input.
    pub file: PathBuf,

    /// What the file is written in, if its name does not say.
    #[arg(long, value_parser = one_of(Language::ALL.iter().copied(), Language::name))]
    pub language: Option<Language>,

    /// How much to optimise.
    #[arg(short = 'O', default_value = "2", value_parser = one_of(Level::ALL.iter().copied(), Level::name))]
    level: Level,

    /// The passes to run over TIR, in place of the level's.
    #[arg(long, value_delimiter = ',', value_parser = one_of(PASSES, |pass| pass.name))]
    passes: Option<Vec<&'static Pass>>,

    /// The register allocator: linear scan or graph colouring.
    #[arg(long, default_value = "linear", value_parser = one_of(Allocator::ALL.iter().copied(), Allocator::name))]
    regalloc: Allocator,

    /// Allocate at most this many registers of each class.
    #[arg(long, value_name = "K", value_parser = register_count())]
    regs: Option<usize>,
}

#[derive(Args)]
pub struct RunSettings {
    /// The layer at which to run it.
    #[arg(long, default_value = "riscv", value_parser = one_of(Engine::ALL.iter().copied(), Engine::name))]
    pub engine: Engine,

    /// End standard error with a line of JSON that counts the instructions executed.
    #[arg(long)]
    pub stats: bool,
}

impl Program {
    pub fn options(&self) -> Options {
        Options {
            level: self.level,
            passes: self.passes.clone(),
            allocation: AllocationOptions { allocator: self.regalloc, register_limit: self.regs },
            ..Options::default()
        }
    }
}

/// Accepts the name of any of the choices, and lists them in the help.
fn one_of<Choice: Copy + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = Choice>,
    name: fn(Choice) -> &'static str,
) -> impl TypedValueParser<Value = Choice> {
    let choices: Vec<Choice> = choices.into_iter().collect();
    let names = PossibleValuesParser::new(choices.iter().map(|&choice| name(choice)));

    names.map(move |typed| {
        *choices.iter().find(|&&choice| name(choice) == typed).expect("clap has checked it")
    })
}

fn register_count() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(FEWEST_REGISTERS as u64..=32)
}
