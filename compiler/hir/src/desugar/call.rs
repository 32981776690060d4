//! Names and calls.
//!
//! ```text
//! point.scale(2)      Point::scale(point, 2)
//! apply(print_int)    apply({ fn print_int(x) { print(x) }; print_int })
//! ```

use strata_base::{Name, NodeId, Origin, message};
use strata_syntax::ast::{self, Expr, Ident};

use super::{Desugarer, origin_at, origin_of};
use crate::infer::Meaning;
use crate::library::Operation;
use crate::{ExprId, ExprKind, Signature, Type};

impl Desugarer<'_> {
    /// A name that stands for a value. `origin` is that of the name.
    pub(super) fn name(&mut self, node: NodeId, origin: Origin) -> ExprId {
        let ty = self.inferred.ty(node);

        let kind = match (self.inferred.meaning(node), ty) {
            (Meaning::Local(binder), _) => ExprKind::Variable(self.bindings[binder]),
            (Meaning::Global(name), _) => ExprKind::Global(name.clone()),
            (Meaning::Function { name, type_arguments }, _) => {
                ExprKind::Function { name: name.clone(), type_arguments: type_arguments.clone() }
            }
            (_, Type::Function(signature)) => return self.wrap(node, signature, origin),
            _ => ExprKind::Variant { variant: self.inferred.index(node), payload: Vec::new() },
        };

        self.add(kind, ty.clone(), origin)
    }

    pub(super) fn call(
        &mut self,
        callee: ast::ExprId,
        arguments: &[ast::ExprId],
        ty: Type,
        origin: Origin,
    ) -> ExprId {
        let node = &self.tree[callee];

        if let Expr::Name(_) | Expr::Qualified { .. } = node.kind {
            let arguments = self.expressions(arguments);

            return self.call_by_name((node.id, origin_of(node)), arguments, ty, origin);
        }

        let callee = self.expression(callee);
        let arguments = self.expressions(arguments);

        self.add(ExprKind::Call { callee, arguments }, ty, origin)
    }

    pub(super) fn method_call(
        &mut self,
        receiver: ast::ExprId,
        method: &Ident,
        arguments: &[ast::ExprId],
        ty: Type,
        origin: Origin,
    ) -> ExprId {
        let name_origin = origin_at(method.id, method.range);
        let object = self.expression(receiver);
        let mut arguments = self.expressions(arguments);

        if let Meaning::Field(index) = *self.inferred.meaning(method.id) {
            let field_type = self.inferred.ty(method.id).clone();
            let callee = self.add(ExprKind::Field { object, index }, field_type, name_origin);
            let call = self.add(ExprKind::Call { callee, arguments }, ty, origin);

            return self.noted(call, || message!("desugar-methods-field", name = method.name));
        }

        let owner = self.type_of(object);
        arguments.insert(0, object);
        let call = self.call_by_name((method.id, name_origin), arguments, ty, origin);

        self.noted(call, || message!("desugar-methods-call", name = method.name, owner = owner))
    }

    fn call_by_name(
        &mut self,
        (name, name_origin): (NodeId, Origin),
        arguments: Vec<ExprId>,
        ty: Type,
        origin: Origin,
    ) -> ExprId {
        let kind = match *self.inferred.meaning(name) {
            Meaning::Variant(variant) => ExprKind::Variant { variant, payload: arguments },
            Meaning::Primitive(operation) => match operation {
                Operation::Builtin(builtin) => ExprKind::Builtin { builtin, arguments },
                Operation::Unary(operator) => ExprKind::Unary { operator, operand: arguments[0] },
                Operation::Convert(conversion) => {
                    ExprKind::Convert { conversion, operand: arguments[0] }
                }
                Operation::Identity => return arguments[0],
            },
            _ => ExprKind::Call { callee: self.name(name, name_origin), arguments },
        };

        self.add(kind, ty, origin)
    }

    /// A local function that calls a built-in or a constructor, which has no code to point to.
    fn wrap(&mut self, name: NodeId, signature: &Signature, origin: Origin) -> ExprId {
        let parameter = |ty: &Type| self.temporary("argument".into(), ty.clone(), origin);
        let parameters: Vec<_> = signature.parameters.iter().map(parameter).collect();

        let arguments = parameters.iter().map(|&each| self.read(each, origin)).collect();
        let body = self.call_by_name((name, origin), arguments, signature.result.clone(), origin);

        let ty = self.inferred.ty(name).clone();
        let variable = self.temporary(Name::new_static("wrapper"), ty, origin);
        let function =
            self.add_statement(ExprKind::LocalFunction { variable, parameters, body }, origin);

        let value = self.read(variable, origin);
        let whole = self.sequence(vec![function], value, origin);

        self.noted(whole, || message!("desugar-function-values-wrapper"))
    }
}
