//! Expressions, with the precedence that GNU `as` gives them.
//!
//! They are stored in postfix order, so that evaluating a long one does not recurse, and folded as
//! they are read, so that most are never stored at all.

use strata_base::{Span, message};

use super::cursor::take_byte;
use super::symbols::{Definition, SymbolId};
use super::{Assembler, Result, error};

const MAX_NESTING: u32 = 64;

#[derive(Clone, Copy)]
pub enum Value {
    Known(i64),
    /// A range of the assembler's terms.
    Later {
        start: u32,
        end: u32,
    },
}

#[derive(Clone, Copy)]
pub enum Term {
    Number(i64),
    Symbol(SymbolId, Span),
    Apply(Operator),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Or,
    And,
    Xor,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
}

impl Assembler<'_> {
    pub(super) fn expression(&mut self) -> Result<Value> {
        let start = self.terms.len();
        self.operation(0, 0)?;

        if let [Term::Number(number)] = self.terms[start..] {
            self.terms.pop();
            return Ok(Value::Known(number));
        }

        Ok(Value::Later { start: start as u32, end: self.terms.len() as u32 })
    }

    /// An expression whose value is needed now, and must lie between 0 and `most`.
    pub(super) fn constant(&mut self, most: u64) -> Result<u64> {
        let start = self.cursor.position();
        let value = self.expression()?;
        let span = self.cursor.span_from(start);

        let Value::Known(number) = value else {
            return Err(error(span, message!("asm-not-constant")));
        };

        check_range(number, 0..=most as i64, span)?;
        Ok(number as u64)
    }

    /// A value that stands for a symbol.
    pub(super) fn value_of(&mut self, symbol: SymbolId, span: Span) -> Value {
        let start = self.terms.len() as u32;
        self.terms.push(Term::Symbol(symbol, span));

        Value::Later { start, end: start + 1 }
    }

    /// Operands joined by operators whose precedence is at least `loosest`.
    fn operation(&mut self, loosest: u8, depth: u32) -> Result<()> {
        let start = self.cursor.position();
        self.operand(depth)?;

        while let Some((operator, precedence, length)) = self.next_operator()
            && precedence >= loosest
        {
            self.cursor.advance(length);
            self.operation(precedence + 1, depth)?;
            self.apply(operator, start)?;
        }

        Ok(())
    }

    fn next_operator(&self) -> Option<(Operator, u8, usize)> {
        Some(match self.cursor.peek() {
            b'+' => (Operator::Add, 0, 1),
            b'-' => (Operator::Subtract, 0, 1),
            b'|' => (Operator::Or, 1, 1),
            b'&' => (Operator::And, 1, 1),
            b'^' => (Operator::Xor, 1, 1),
            b'*' => (Operator::Multiply, 2, 1),
            b'/' => (Operator::Divide, 2, 1),
            b'%' => (Operator::Remainder, 2, 1),
            b'<' if self.cursor.rest().starts_with("<<") => (Operator::ShiftLeft, 2, 2),
            b'>' if self.cursor.rest().starts_with(">>") => (Operator::ShiftRight, 2, 2),
            _ => return None,
        })
    }

    fn operand(&mut self, depth: u32) -> Result<()> {
        let start = self.cursor.position();

        if depth > MAX_NESTING {
            let message = message!("asm-too-deep", limit = MAX_NESTING);

            return Err(error(self.cursor.span_from(start), message));
        }

        // A prefix operator is a binary one whose left operand is fixed.
        let (left, operator) = match self.cursor.peek() {
            b'-' => (0, Operator::Subtract),
            b'+' => (0, Operator::Add),
            b'~' => (-1, Operator::Xor),
            b'(' => {
                self.cursor.advance(1);
                self.operation(0, depth + 1)?;

                return self.cursor.expect(b')');
            }
            _ => return self.atom().map(|term| self.terms.push(term)),
        };

        self.cursor.advance(1);
        self.terms.push(Term::Number(left));
        self.operand(depth + 1)?;

        self.apply(operator, start)
    }

    fn atom(&mut self) -> Result<Term> {
        let first = self.cursor.peek();

        if first == b'\'' {
            return self.character().map(Term::Number);
        }

        let (name, span) = self.cursor.name(|| message!("asm-wanted-value"))?;

        let symbol = if first.is_ascii_digit() {
            if let Some(number) = parse_integer(&name) {
                return Ok(Term::Number(number));
            }

            let label = self.symbols.numbered_label(&name);
            label.ok_or_else(|| error(span, message!("asm-bad-number", text = name)))?
        } else if name == "." {
            self.symbols.add(Definition::Label(self.sections.here()))
        } else {
            self.symbols.named(&name)
        };

        // With one file and no shared libraries, a call never goes through a linkage table.
        if self.cursor.peek() == b'@' && self.cursor.rest().starts_with("@plt") {
            self.cursor.advance("@plt".len());
        }

        Ok(match self.symbols.definition(symbol) {
            Definition::Equal(Value::Known(number)) => Term::Number(number),
            _ => Term::Symbol(symbol, span),
        })
    }

    /// `'a'`, whose closing quote is optional.
    fn character(&mut self) -> Result<i64> {
        let text = self.cursor.rest().as_bytes();
        let mut rest = &text[1..];

        let is_plain = |&byte: &u8| byte.is_ascii() && byte != b'\n';
        let length = if rest.starts_with(b"\\") { 2 } else { 1 };

        if !rest.get(..length).is_some_and(|start| start.iter().all(is_plain)) {
            return Err(self.cursor.unexpected(message!("asm-wanted-character")));
        }

        let byte = take_byte(&mut rest);
        self.cursor.advance(text.len() - rest.strip_prefix(b"'").unwrap_or(rest).len());

        Ok(byte.into())
    }

    /// Applies `operator` to the last two operands, at once if they allow it.
    fn apply(&mut self, operator: Operator, start: usize) -> Result<()> {
        let folded = match self.terms[..] {
            [.., Term::Number(left), Term::Number(right)] => {
                let by_zero = || error(self.cursor.span_from(start), message!("asm-zero-divisor"));

                Some(operator.evaluate(left, right).ok_or_else(by_zero)?)
            }
            [.., Term::Symbol(left, _), Term::Symbol(right, _)]
                if operator == Operator::Subtract =>
            {
                self.symbols.fixed_distance(right, left)
            }
            _ => None,
        };

        if folded.is_some() {
            self.terms.truncate(self.terms.len() - 2);
        }

        self.terms.push(folded.map_or(Term::Apply(operator), Term::Number));
        Ok(())
    }
}

impl Value {
    /// Its number, or `None` if one of its symbols has none or it divides by zero.
    pub fn evaluate(self, terms: &[Term], symbols: &[Option<i64>]) -> Option<i64> {
        let terms = match self {
            Value::Known(number) => return Some(number),
            Value::Later { start, end } => &terms[start as usize..end as usize],
        };

        let mut below = Vec::new();
        let mut top = None;

        for &term in terms {
            let pushed = match term {
                Term::Number(number) => number,
                Term::Symbol(symbol, _) => symbols[symbol as usize]?,
                Term::Apply(operator) => operator.evaluate(below.pop()?, top.take()?)?,
            };

            below.extend(top.replace(pushed));
        }

        top
    }
}

impl Operator {
    fn evaluate(self, left: i64, right: i64) -> Option<i64> {
        let shift = u32::try_from(right).unwrap_or(u32::MAX);

        Some(match self {
            Operator::Add => left.wrapping_add(right),
            Operator::Subtract => left.wrapping_sub(right),
            Operator::Or => left | right,
            Operator::And => left & right,
            Operator::Xor => left ^ right,
            Operator::Multiply => left.wrapping_mul(right),
            Operator::Divide | Operator::Remainder if right == 0 => return None,
            Operator::Divide => left.wrapping_div(right),
            Operator::Remainder => left.wrapping_rem(right),
            Operator::ShiftLeft => left.unbounded_shl(shift),
            Operator::ShiftRight => (left as u64).unbounded_shr(shift) as i64,
        })
    }
}

pub fn check_range(number: i64, range: std::ops::RangeInclusive<i64>, span: Span) -> Result<()> {
    if range.contains(&number) {
        return Ok(());
    }

    let (least, most) = range.into_inner();
    Err(error(span, message!("asm-out-of-range", number = number, least = least, most = most)))
}

fn parse_integer(text: &str) -> Option<i64> {
    let (digits, radix) = match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&text[2..], 16),
        [b'0', b'b' | b'B', ..] => (&text[2..], 2),
        [b'0', _, ..] => (text, 8),
        _ => (text, 10),
    };

    u64::from_str_radix(digits, radix).ok().map(|number| number as i64)
}
