//! Expressions, made to order for a type. None nests deeper than `depth`, apart from its literals.

use super::types::{BOOL, CHAR, INT, STRING, Type, UNIT, applied, commas};
use super::{Function, Generator, Role};

/// What a call of a function value is taken to cost.
const VALUE_CALL_WORK: usize = 30;

impl Generator {
    pub fn expression(&mut self, ty: &Type, depth: usize) -> String {
        let Some(depth) = depth.checked_sub(1) else { return self.leaf(ty) };

        let made = match self.rng.u8(..24) {
            0..=2 => Some(self.leaf(ty)),
            3..=6 => self.place(ty, depth),
            7..=9 => self.call(ty, depth),
            10 => self.call_value(ty, depth),
            11 => Some(format!("({})", self.conditional(ty, depth))),
            12 if self.one_in(2) => Some(format!("({})", self.matching(ty, depth))),
            13 if self.one_in(2) => Some(format!("({})", self.block(ty, depth))),
            14 if self.one_in(3) => Some(format!(
                "either({})",
                commas([&BOOL, ty, ty].map(|ty| self.expression(ty, depth)))
            )),
            _ => None,
        };

        made.unwrap_or_else(|| self.operation(ty, depth))
    }

    fn leaf(&mut self, ty: &Type) -> String {
        match self.variable(|variable| variable.ty == *ty) {
            Some(variable) if !self.one_in(5) => variable.name,
            _ => self.construct(ty, 0),
        }
    }

    fn operation(&mut self, ty: &Type, depth: usize) -> String {
        match ty {
            _ if ty.is_number() => self.number(ty, depth),
            _ if *ty == BOOL => self.condition(depth),
            _ if *ty == CHAR && self.one_in(2) => {
                format!("\"strata 面积 text\"[{}]", self.index(depth))
            }
            // One side is short, so that a loop cannot double a string again and again.
            _ if *ty == STRING => {
                let shown =
                    if self.one_in(4) { self.pick(&[BOOL, CHAR]) } else { self.number_type() };
                let shown = self.expression(&shown, depth);

                format!("({} + ({shown}).to_string())", self.expression(ty, depth))
            }
            _ => self.construct(ty, depth),
        }
    }

    pub fn condition(&mut self, depth: usize) -> String {
        let (ty, operator) = match self.rng.u8(..12) {
            0 => return format!("(!{})", self.expression(&BOOL, depth)),
            1 => return format!("even({})", self.index(depth)),
            2..=4 => (BOOL, self.pick(&["&&", "||"])),
            5 => (self.pick(&[BOOL, CHAR, STRING, UNIT]), self.pick(&["==", "!="])),
            _ => (self.number_type(), self.pick(&["==", "!=", "<", "<=", ">", ">="])),
        };

        format!("({} {operator} {})", self.expression(&ty, depth), self.expression(&ty, depth))
    }

    /// A literal, or a new object.
    fn construct(&mut self, ty: &Type, depth: usize) -> String {
        let all = |this: &mut Self, types: &[Type]| -> Vec<String> {
            types.iter().map(|ty| this.expression(ty, depth)).collect()
        };

        match ty {
            Type::Plain(name) => self.literal(name),
            Type::Array(item) if item.is_printable() && self.one_in(2) => {
                format!("[{}]", commas(self.several(8..11, |this| this.leaf(item))))
            }
            Type::Array(item) => {
                let length =
                    if self.one_in(150) { "size - 8" } else { self.pick(&["9", "12", "size + 2"]) };

                format!("Array::make({length}, {})", self.expression(item, depth))
            }
            Type::Tuple(parts) => format!("({})", commas(all(self, parts))),
            Type::Function(parameters, result) => self.function_value(parameters, result, depth),
            Type::Struct(_) | Type::Pair(..) => {
                let name = if let Type::Pair(..) = ty { "Pair".to_owned() } else { ty.to_string() };
                let mut fields = self.fields(ty);
                self.rng.shuffle(&mut fields);

                let fields = fields
                    .iter()
                    .map(|(name, ty)| format!("{name}: {}", self.expression(ty, depth)));
                format!("{name}::{{ {} }}", commas(fields))
            }
            Type::List(_) if self.one_in(3) => format!("({{ let empty: {ty} = Nil; empty }})"),
            Type::List(item) => {
                format!("Cons({}, {})", self.expression(item, depth), self.leaf(ty))
            }
            Type::Enum(_) => {
                let (name, payload) = self.pick(&self.variants(ty));
                applied(&name, &all(self, &payload))
            }
        }
    }

    fn function_value(&mut self, parameters: &[Type], result: &Type, depth: usize) -> String {
        let fits = |it: &&Function| {
            it.parameters == parameters
                && it.result == *result
                && !it.calls_values
                && it.work <= VALUE_CALL_WORK
        };

        if let Some(known) = self.functions.iter().rev().find(fits) {
            return known.name.clone();
        }

        self.scoped(|this| {
            let name = this.fresh("g");
            let function = this.function(
                name.clone(),
                parameters.to_vec(),
                result.clone(),
                false,
                depth.min(1),
            );

            format!("({{ {function}{name} }})")
        })
    }

    /// An element or field of this type, reached from a variable.
    pub fn place(&mut self, wanted: &Type, depth: usize) -> Option<String> {
        (0..6).find_map(|_| {
            let root = self.variable(|variable| !matches!(variable.ty, Type::Plain(_)))?;
            let (mut text, mut ty) = (root.name, root.ty);

            loop {
                (text, ty) = match (&ty, self.fields(&ty)) {
                    (Type::Array(item), _) => {
                        (format!("{text}[{}]", self.index(depth)), *item.clone())
                    }
                    (_, fields) if fields.is_empty() => return None,
                    (_, fields) => {
                        let (field, ty) = self.pick(&fields);
                        (format!("{text}.{field}"), ty)
                    }
                };

                if ty == *wanted {
                    return Some(text);
                }
            }
        })
    }

    /// An Int that is nearly always from 0 to 7.
    pub fn index(&mut self, depth: usize) -> String {
        let counter = self.variable(|variable| variable.role == Role::Index).map(|it| it.name);

        match (self.rng.u8(..40), counter) {
            (0..=19, Some(counter)) => counter,
            (20..=23, Some(counter)) => format!("{counter} + 1"),
            (24..=25, Some(counter)) => format!("7 - {counter}"),
            (26, Some(counter)) => {
                format!("{counter} {}", self.pick(&["- 1", "* 2", "+ 4", "/ 2", "% 3"]))
            }
            (27, _) if self.one_in(12) => self.expression(&INT, depth),
            (28..=32, _) => format!("{} & 7", self.expression(&INT, depth)),
            (33, _) => "size".to_owned(),
            _ => self.rng.u8(..8).to_string(),
        }
    }

    pub fn call(&mut self, result: &Type, depth: usize) -> Option<String> {
        let allowed = |it: &&Function| {
            it.result == *result && (self.body.may_call_values || !it.calls_values)
        };
        let fitting: Vec<_> = self.functions.iter().filter(allowed).cloned().collect();
        let function = self.rng.choice(fitting)?;

        self.afford(function.work).then(|| self.call_text(&function, depth))
    }

    pub fn call_text(&mut self, function: &Function, depth: usize) -> String {
        self.body.calls_values |= function.calls_values;

        let argument = |(place, ty): (usize, &Type)| {
            // A recursive function does little unless its first argument is small.
            if place == 0 && *ty == INT && self.one_in(2) {
                self.index(0)
            } else {
                self.expression(ty, depth)
            }
        };
        let arguments: Vec<_> = function.parameters.iter().enumerate().map(argument).collect();

        match function.name.split_once("::") {
            Some((_, method)) => {
                format!("({}).{method}({})", arguments[0], commas(&arguments[1..]))
            }
            None => format!("{}({})", function.name, commas(arguments)),
        }
    }

    fn call_value(&mut self, result: &Type, depth: usize) -> Option<String> {
        let gives_result = |ty: &Type| matches!(ty, Type::Function(_, gives) if **gives == *result);
        let ty = match self.variable(|variable| gives_result(&variable.ty)) {
            Some(variable) => variable.ty,
            None => Type::Function(self.several(0..3, Self::number_type), Box::new(result.clone())),
        };

        let Type::Function(parameters, _) = &ty else { return None };

        (self.body.may_call_values && self.afford(VALUE_CALL_WORK)).then(|| {
            self.body.calls_values = true;

            let callee = self.expression(&ty, depth);
            format!(
                "({callee})({})",
                commas(parameters.iter().map(|ty| self.expression(ty, depth)))
            )
        })
    }

    pub fn conditional(&mut self, ty: &Type, depth: usize) -> String {
        let most = if self.one_in(5) { 4 } else { 2 };
        let branches = self.several(1..most, |this| {
            format!("if {} {}", this.condition(depth.min(2)), this.block(ty, depth))
        });
        let branches = branches.join(" else ");

        if *ty == UNIT && self.one_in(2) {
            branches
        } else {
            format!("{branches} else {}", self.block(ty, depth))
        }
    }
}
