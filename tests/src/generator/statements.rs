//! Statements and blocks. A statement's text ends its line.

use super::types::{DOUBLE, INT, Type, UNIT, applied, commas};
use super::{Generator, Role};

impl Generator {
    pub fn block(&mut self, ty: &Type, depth: usize) -> String {
        self.scoped(|this| {
            let least = usize::from(*ty == UNIT);
            let statements = this.several(least..depth + 2, |this| this.statement(depth)).concat();
            let result =
                if *ty == UNIT { String::new() } else { this.expression(ty, depth.min(2)) };

            format!("{{\n{statements}{result}}}")
        })
    }

    pub fn statement(&mut self, depth: usize) -> String {
        let inner = depth.saturating_sub(1);
        let operand = depth.min(2);
        self.afford(1);

        let made = match self.rng.u8(..24) {
            0..=4 => {
                let ty = self.any_type(2);
                Some(self.binding(&ty, operand))
            }
            5..=7 => self.assignment(operand),
            8..=11 => self.store(operand),
            12..=15 if depth > 0 => self.counted_loop(inner),
            16..=17 if depth > 0 => Some(self.conditional(&UNIT, inner) + ";\n"),
            18 if depth > 0 && self.one_in(2) => Some(self.matching(&UNIT, inner) + ";\n"),
            18 if depth > 0 => Some(self.any_function(inner)),
            19 => self.call(&UNIT, 1).map(|call| call + ";\n"),
            20 if self.one_in(2) => self.push(),
            21 => self.early_exit(),
            _ => None,
        };

        made.unwrap_or_else(|| {
            let ty = self.number_type();

            if self.one_in(2) {
                format!("println({});\n", self.expression(&ty, operand))
            } else {
                self.binding(&ty, operand)
            }
        })
    }

    pub fn binding(&mut self, ty: &Type, depth: usize) -> String {
        let value = self.expression(ty, depth);
        let annotation = if self.one_in(2) { format!(": {ty}") } else { String::new() };
        let pattern = if self.one_in(2) {
            format!("mut {}", self.declare(ty, Role::Mutable))
        } else {
            self.binder(ty)
        };

        format!("let {pattern}{annotation} = {value};\n")
    }

    pub fn assignment(&mut self, depth: usize) -> Option<String> {
        let variable = self.variable(|variable| variable.role == Role::Mutable)?;

        Some(self.assign(&variable.name, &variable.ty, depth))
    }

    pub fn store(&mut self, depth: usize) -> Option<String> {
        (0..4).find_map(|_| {
            let ty = if self.one_in(2) { self.pick(&[INT, DOUBLE]) } else { self.any_type(1) };
            let place = self.place(&ty, 1)?;

            Some(self.assign(&place, &ty, depth))
        })
    }

    fn assign(&mut self, place: &str, ty: &Type, depth: usize) -> String {
        let operator =
            if ty.is_number() { self.pick(&["=", "=", "+=", "+=", "-=", "*="]) } else { "=" };

        format!("{place} {operator} {};\n", self.expression(ty, depth))
    }

    /// An array stops growing, so that a loop over one ends.
    fn push(&mut self) -> Option<String> {
        let array = self.variable(|variable| matches!(variable.ty, Type::Array(_)))?;
        let Type::Array(item) = &array.ty else { return None };

        Some(format!(
            "if {0}.length() < 14 {{ {0}.push({1}) }};\n",
            array.name,
            self.expression(item, 1)
        ))
    }

    fn early_exit(&mut self) -> Option<String> {
        let exit = if self.body.in_loop && !self.one_in(4) {
            self.pick(&["break", "continue"]).to_owned()
        } else {
            // Leaving at the top of `main` would hide all the rest.
            let result =
                self.body.result.clone().filter(|result| *result != UNIT || self.one_in(6))?;
            format!("return {}", self.expression(&result, 1))
        };

        Some(format!("if {} {{ {exit} }};\n", self.condition(1)))
    }

    /// Statements that print a value.
    pub fn show(&mut self, value: &str, ty: &Type) -> String {
        let named = |this: &mut Self, types: &[Type]| -> (Vec<String>, String) {
            let names: Vec<_> = types.iter().map(|_| this.fresh("p")).collect();
            // The rest of a list is counted, not shown.
            let shown = names.iter().zip(types).map(|(name, part)| match part == ty {
                true => format!("println(count({name}));\n"),
                false => this.show(name, part),
            });

            (names.clone(), shown.collect())
        };

        match ty {
            Type::Plain(_) if ty.is_printable() => format!("println({value});\n"),
            Type::Plain(_) | Type::Function(..) => String::new(),
            Type::Array(item) => {
                let i = self.fresh("i");
                let element = self.show(&format!("{value}[{i}]"), item);

                format!("for {i} = 0; {i} < {value}.length(); {i} += 1 {{ {element}}}\n")
            }
            Type::Tuple(parts) => {
                let (names, shown) = named(self, parts);
                format!("let ({}) = {value};\n{shown}", commas(names))
            }
            Type::Struct(_) | Type::Pair(..) => self
                .fields(ty)
                .iter()
                .map(|(name, ty)| self.show(&format!("{value}.{name}"), ty))
                .collect(),
            Type::Enum(_) | Type::List(_) => {
                let variants = self.variants(ty).into_iter().enumerate();
                let arm = |(tag, (name, payload)): (usize, (String, Vec<Type>))| {
                    let (names, shown) = named(self, &payload);
                    format!("{} => {{ print_int({tag}); {shown}}};\n", applied(&name, &names))
                };

                format!("match {value} {{\n{}}};\n", variants.map(arm).collect::<String>())
            }
        }
    }
}
