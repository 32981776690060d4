//! `match`, and its patterns.

use super::types::{Type, applied, commas};
use super::{Generator, Role};

impl Generator {
    pub fn matching(&mut self, result: &Type, depth: usize) -> String {
        let has_cases = |ty: &Type| matches!(ty, Type::Enum(_) | Type::List(_) | Type::Tuple(_));
        let ty = match self.variable(|variable| has_cases(&variable.ty)) {
            Some(variable) if !self.one_in(3) => variable.ty,
            _ => self.any_type(1),
        };

        let subject = self.expression(&ty, depth.min(1));
        let arms = self.several(1..5, |this| this.scoped(|this| this.arm(&ty, result, depth)));

        format!("match {subject} {{\n{}_ => {}\n}}", arms.concat(), self.expression(result, depth))
    }

    fn arm(&mut self, subject: &Type, result: &Type, depth: usize) -> String {
        let pattern = self.test(subject, 2);
        let guard =
            if self.one_in(4) { format!(" if {}", self.condition(1)) } else { String::new() };

        format!("{pattern}{guard} => {};\n", self.expression(result, depth))
    }

    /// A pattern that looks at its value, if its type has any such.
    fn test(&mut self, ty: &Type, depth: usize) -> String {
        let all = |this: &mut Self, types: &[Type]| -> Vec<String> {
            let one = |ty| {
                if depth == 0 || this.one_in(2) {
                    this.binder(ty)
                } else {
                    this.test(ty, depth - 1)
                }
            };

            types.iter().map(one).collect()
        };

        match ty {
            Type::Plain(name @ ("Int" | "Bool" | "Char" | "String")) => {
                self.literal(name).replace(['(', ')'], "")
            }
            Type::Tuple(parts) => format!("({})", commas(all(self, parts))),
            Type::Enum(_) | Type::List(_) => {
                let (name, payload) = self.pick(&self.variants(ty));
                applied(&name, &all(self, &payload))
            }
            _ => self.binder(ty),
        }
    }

    /// A pattern that fits every value.
    pub fn binder(&mut self, ty: &Type) -> String {
        match ty {
            Type::Tuple(parts) if !self.one_in(3) => {
                format!("({})", commas(parts.iter().map(|ty| self.binder(ty))))
            }
            _ if self.one_in(5) => "_".to_owned(),
            _ => self.declare(ty, Role::Constant),
        }
    }
}
