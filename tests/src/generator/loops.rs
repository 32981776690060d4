//! Counted loops, in the shapes that loop passes look for and in those that should stop them.

use super::types::{INT, Type};
use super::{Generator, Role};

/// No loop goes round more often than this.
const MOST_ROUNDS: usize = 14;

/// A counter goes from `start`, by `step`, while it passes `test`.
struct Count {
    start: String,
    test: String,
    step: &'static str,
    /// What to take from the counter to get an index.
    base: Option<&'static str>,
}

impl Generator {
    pub fn counted_loop(&mut self, depth: usize) -> Option<String> {
        if self.body.repeats > MOST_ROUNDS * MOST_ROUNDS || !self.afford(MOST_ROUNDS) {
            return None;
        }

        // The language allows no `break` or `continue` in a loop's header.
        let was_in_loop = std::mem::replace(&mut self.body.in_loop, false);
        let Count { start, test, step, base } = self.count();
        self.body.in_loop = was_in_loop;

        Some(self.scoped(|this| {
            let i = this.declare(&INT, if base.is_some() { Role::Constant } else { Role::Index });
            let extra = if this.one_in(8) { format!(" && {}", this.condition(0)) } else { String::new() };
            let index = base.map(|base| format!("let {} = {i} - {base};\n", this.declare(&INT, Role::Index)));
            let index = index.unwrap_or_default();

            if this.one_in(2) {
                let body = this.loop_body(depth, true);
                format!("for {i} = {start}; {i} {test}{extra}; {i} {step} {{\n{index}{body}}}\n")
            } else {
                // A `continue` would skip the step. The counter's last value is seen afterwards.
                let body = this.loop_body(depth, false);
                let exit = if this.one_in(5) { format!("if {} {{ break }};\n", this.condition(1)) } else { String::new() };
                let after = if this.one_in(3) { format!("println({i});\n") } else { String::new() };

                format!("let mut {i} = {start};\nwhile {i} {test}{extra} {{\n{index}{body}{exit}{i} {step};\n}}\n{after}")
            }
        }))
    }

    fn count(&mut self) -> Count {
        let outer = self.variable(|variable| variable.role == Role::Index).map(|it| it.name);
        let array =
            self.variable(|variable| matches!(variable.ty, Type::Array(_))).map(|it| it.name);
        let count = |start: &str, test: &str, step, base| Count {
            start: start.into(),
            test: test.into(),
            step,
            base,
        };

        match (self.rng.u8(..24), outer, array) {
            (0..=1, Some(outer), _) => count("0", &format!("< {outer}"), "+= 1", None),
            (2..=3, Some(outer), _) => count(&format!("{outer} + 1"), "<= size", "+= 1", None),
            (4, _, Some(array)) => count("0", &format!("< {array}.length() - 2"), "+= 1", None),
            (5, _, Some(array)) if self.one_in(2) => {
                count("0", &format!("< {array}.length()"), "+= 1", None)
            }
            (6..=7, ..) => count("size", self.pick(&[">= 0", "> 0", "!= 0"]), "-= 1", None),
            (8..=9, ..) => {
                count("0", self.pick(&["< size", "<= size"]), self.pick(&["+= 2", "+= 3"]), None)
            }
            (10, ..) => count("0", "!= size", "+= 1", None),
            (11, ..) => count("1", "< 8", "*= 2", None),
            (12, ..) => count("2147483640", "< 2147483640 + size", "+= 1", Some("2147483640")),
            // This counter wraps on its way.
            (13, ..) => count("2147483644", "!= 2147483644 + size", "+= 1", Some("2147483644")),
            (14, ..) => count("2147483640", "> 0", "+= 1", Some("2147483640")),
            (15, ..) => count("0", &format!("< ({})", self.bound()), "+= 1", None),
            (16..=19, ..) => count("0", &format!("< {}", self.rng.u8(..9)), "+= 1", None),
            _ => count("0", "< size", "+= 1", None),
        }
    }

    /// It may change while the loop runs.
    fn bound(&mut self) -> String {
        format!("{} & 7", self.expression(&INT, 1))
    }

    fn loop_body(&mut self, depth: usize, may_leave: bool) -> String {
        let outer = (self.body.repeats, self.body.in_loop);
        (self.body.repeats, self.body.in_loop) = (outer.0 * MOST_ROUNDS / 2, may_leave);

        // Half of the loops only compute and store, as the inner loops of real programs do.
        let is_kernel = self.one_in(2);
        let statement = |this: &mut Self| {
            let simple = match this.rng.u8(..5) {
                _ if !is_kernel => None,
                0 if depth > 0 => this.counted_loop(depth - 1),
                0..=2 => this.store(2),
                _ => this.assignment(2),
            };
            simple.unwrap_or_else(|| this.statement(depth))
        };

        let body = self.scoped(|this| this.several(1..4, statement).concat());
        (self.body.repeats, self.body.in_loop) = outer;
        body
    }
}
