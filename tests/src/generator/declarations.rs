//! The top level of a program, and functions wherever they stand.

use super::types::{INT, Type, UNIT, applied, commas};
use super::{Body, Function, Generator, Role, WORK_LIMIT};

const PRELUDE: &str = include_str!("prelude.mbt");

/// The deepest that a recursive function goes.
const RECURSION: usize = 8;

impl Generator {
    pub fn program(&mut self) -> String {
        let mut items = vec![PRELUDE.to_owned()];

        items.extend(self.several(0..4, Self::type_definition));
        items.extend(self.several(2..7, Self::item));

        self.body = Body::new(Some(UNIT), true);
        let arrays = [INT.array(), self.number_type().array(), self.number_type().array().array()];
        let locals: String = arrays.iter().map(|ty| self.binding(ty, 1)).collect();
        let statements = self.several(3..8, |this| this.statement(3)).concat();

        let calls: String = self.functions.clone().iter().map(|it| self.shown_call(it)).collect();
        let results: String =
            self.variables.clone().iter().map(|it| self.show(&it.name, &it.ty)).collect();

        items.push(format!("fn main {{\n{locals}{statements}{calls}{results}}}\n"));
        items.join("\n")
    }

    fn type_definition(&mut self) -> String {
        if self.one_in(2) {
            let fields = self.several(1..4, |this| this.any_type(1));
            self.structs.push(fields);

            let ty = Type::Struct(self.structs.len() - 1);
            let fields = self.fields(&ty).into_iter().map(|(name, ty)| format!("{name}: {ty}"));

            format!("struct {ty} {{ {} }}", commas(fields))
        } else {
            let variants = self.several(1..5, |this| this.several(0..3, |this| this.any_type(1)));
            self.enums.push(variants);

            let ty = Type::Enum(self.enums.len() - 1);
            let variants =
                self.variants(&ty).into_iter().map(|(name, payload)| applied(&name, &payload));

            format!("enum {ty} {{ {} }}", commas(variants))
        }
    }

    fn item(&mut self) -> String {
        self.body = Body::new(None, true);

        match self.rng.u8(..10) {
            0..=2 => {
                let ty = self.any_type(2);
                let value = self.expression(&ty, 1);

                format!("let {}: {ty} = {value};", self.declare(&ty, Role::Constant))
            }
            3 => format!("fn init {}", self.block(&UNIT, 2)),
            4 if !self.structs.is_empty() => {
                let owner = Type::Struct(self.rng.usize(..self.structs.len()));
                let (name, result) = (format!("{owner}::{}", self.fresh("m")), self.any_type(1));

                self.function(name, vec![owner, INT], result, true, 2)
            }
            _ => self.any_function(3),
        }
    }

    pub fn any_function(&mut self, depth: usize) -> String {
        let most = if self.one_in(10) { 22 } else { 4 };
        let parameters = self.several(0..most, |this| this.any_type(usize::from(most == 4)));
        let (name, result) = (self.fresh("f"), self.any_type(1));

        if self.one_in(4) {
            self.recursive_function(name, parameters, result)
        } else {
            self.function(name, parameters, result, self.body.may_call_values, depth)
        }
    }

    /// Defines a function, and puts it in scope.
    pub fn function(
        &mut self,
        name: String,
        parameters: Vec<Type>,
        result: Type,
        may_call_values: bool,
        depth: usize,
    ) -> String {
        let body = Body::new(Some(result.clone()), may_call_values);
        let function = Function { name, parameters, result, work: 0, calls_values: false };

        self.define(function, body, |this, function, _| this.block(&function.result, depth))
    }

    /// Its first parameter counts down. The call to itself is a tail call, or is not.
    fn recursive_function(
        &mut self,
        name: String,
        mut parameters: Vec<Type>,
        result: Type,
    ) -> String {
        parameters.insert(0, INT);

        let body = Body {
            repeats: RECURSION,
            ..Body::new(Some(result.clone()), self.body.may_call_values)
        };
        let function = Function { name, parameters, result, work: 0, calls_values: false };

        self.define(function, body, |this, Function { name, parameters, result, .. }, names| {
            let n = &names[0];
            let base = this.block(result, 1);
            let before = this.statement(1);

            let rest: Vec<_> = parameters[1..].iter().map(|ty| this.expression(ty, 1)).collect();
            let mut last = format!("{name}({n} - 1, {})", commas(rest));

            if this.one_in(2) {
                let inner = this.declare(result, Role::Constant);
                last = format!("let {inner} = {last};\n{}", this.expression(result, 2));
            }
            format!("{{\nif {n} <= 0 || {n} > {RECURSION} {base} else {{\n{before}{last}\n}}\n}}")
        })
    }

    fn define(
        &mut self,
        function: Function,
        body: Body,
        make_body: impl FnOnce(&mut Self, &Function, &[String]) -> String,
    ) -> String {
        let outer = std::mem::replace(&mut self.body, body);

        let text = self.scoped(|this| {
            let names: Vec<_> =
                function.parameters.iter().map(|ty| this.declare(ty, Role::Constant)).collect();
            let typed =
                names.iter().zip(&function.parameters).map(|(name, ty)| format!("{name}: {ty}"));
            let head = format!("fn {}({}) -> {}", function.name, commas(typed), function.result);

            format!("{head} {}\n", make_body(this, &function, &names))
        });

        let Body { work, calls_values, .. } = std::mem::replace(&mut self.body, outer);
        self.functions.push(Function { work: work.min(WORK_LIMIT), calls_values, ..function });
        text
    }

    /// Calls a function whatever it costs, so that none goes untested.
    fn shown_call(&mut self, function: &Function) -> String {
        let call = self.call_text(function, 1);
        let name = self.fresh("r");

        format!("let {name} = {call};\n{}", self.show(&name, &function.result))
    }
}
