//! Random programs that are well typed and end, for comparing one engine with another.
//!
//! An expression is made to order for a type, so the program checks. It ends because every loop is
//! counted, recursion counts down, a function calls only earlier ones, and a function that is used
//! as a value calls no such value. An estimate of the work done keeps it short. Most indexes and
//! divisors are safe and a few are not, so that some programs trap.

mod declarations;
mod expressions;
mod loops;
mod numbers;
mod patterns;
mod statements;
mod types;

use fastrand::Rng;

use self::types::Type;

/// What every generated program reads: a number that fits in the arrays, and then any numbers.
pub const INPUT: &[u8] = b"7 3 -12 2147483647 0 5 x";

/// Roughly the most steps that one function may take.
const WORK_LIMIT: usize = 1500;

pub struct Generated {
    pub source: String,
    /// Whether it uses functions whose last bit differs between mathematics libraries.
    pub uses_trigonometry: bool,
}

pub fn generate(seed: u64) -> Generated {
    let mut rng = Rng::with_seed(seed);
    let uses_trigonometry = rng.u8(..10) == 0;

    let mut generator = Generator {
        rng,
        uses_trigonometry,
        structs: Vec::new(),
        enums: Vec::new(),
        functions: Vec::new(),
        variables: Vec::new(),
        body: Body::new(None, true),
        names: 0,
    };

    Generated { source: generator.program(), uses_trigonometry }
}

struct Generator {
    rng: Rng,
    uses_trigonometry: bool,
    /// The fields of `S0`, `S1` and so on, and the payloads of the variants of `E0`, `E1`.
    structs: Vec<Vec<Type>>,
    enums: Vec<Vec<Vec<Type>>>,
    /// What is in scope.
    functions: Vec<Function>,
    variables: Vec<Variable>,
    body: Body,
    names: usize,
}

#[derive(Clone)]
struct Variable {
    name: String,
    ty: Type,
    role: Role,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Constant,
    Mutable,
    /// An Int that is nearly always a valid index.
    Index,
}

#[derive(Clone)]
struct Function {
    name: String,
    parameters: Vec<Type>,
    result: Type,
    work: usize,
    calls_values: bool,
}

/// The function whose body is being made.
struct Body {
    /// `None` where `return` is not allowed.
    result: Option<Type>,
    may_call_values: bool,
    calls_values: bool,
    /// How often the current place may run, for each call.
    repeats: usize,
    work: usize,
    in_loop: bool,
}

impl Body {
    fn new(result: Option<Type>, may_call_values: bool) -> Body {
        Body { result, may_call_values, calls_values: false, repeats: 1, work: 1, in_loop: false }
    }
}

impl Generator {
    fn one_in(&mut self, count: usize) -> bool {
        self.rng.usize(..count) == 0
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())].clone()
    }

    fn several<T>(
        &mut self,
        count: std::ops::Range<usize>,
        mut make: impl FnMut(&mut Self) -> T,
    ) -> Vec<T> {
        (0..self.rng.usize(count)).map(|_| make(self)).collect()
    }

    fn fresh(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    fn declare(&mut self, ty: &Type, role: Role) -> String {
        let name = self.fresh("x");

        self.variables.push(Variable { name: name.clone(), ty: ty.clone(), role });
        name
    }

    /// One of the variables that pass a test. Recent ones are likelier.
    fn variable(&mut self, test: impl Fn(&Variable) -> bool) -> Option<Variable> {
        let fitting: Vec<_> = self.variables.iter().filter(|it| test(it)).collect();
        let last = fitting.len().checked_sub(1)?;

        Some(fitting[self.rng.usize(..=last).max(self.rng.usize(..=last))].clone())
    }

    fn scoped<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> T {
        let (variables, functions) = (self.variables.len(), self.functions.len());
        let made = make(self);

        self.variables.truncate(variables);
        self.functions.truncate(functions);
        made
    }

    /// Counts some work at the current place, if there is room for it.
    fn afford(&mut self, work: usize) -> bool {
        let total = self.body.work + work * self.body.repeats;

        if total <= WORK_LIMIT {
            self.body.work = total;
        }
        total <= WORK_LIMIT
    }
}
