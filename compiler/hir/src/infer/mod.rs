//! Name resolution and type inference for one item.
//!
//! The two go together, because what `a.b` means depends on the type of `a`. One walk over the AST
//! gives every node a type, in which an [`Unknown`](crate::Unknown) stands for each part that is
//! still open, and [`unify`] fills those in as uses are met. An expected type travels down the tree
//! with the reason for it, so that an error lands on the smallest expression at fault and can say
//! who wanted what.

mod call;
mod expected;
mod expression;
mod name;
mod operator;
mod pattern;
mod record;
mod scope;
mod statement;
mod unify;

use strata_base::{HashSet, Name, NodeId, TokenRange};
use strata_syntax::ast::{self, ExprId, ItemKind, Tree};

use self::expected::{Expected, Reason};
use self::operator::Requirement;
use self::scope::{LocalKind, Scopes};
pub(crate) use self::statement::split_block;
use self::unify::Unifier;
use crate::context::{Context, type_too_large};
use crate::library::Operation;
use crate::{FunctionKind, Signature, Type};

/// What inference found out, in tables beside the AST.
pub(crate) struct Inferred {
    pub kind: FunctionKind,
    pub body: ExprId,
    pub result: Type,
    /// Whether every name was resolved and every type fits. Only then are the tables complete.
    pub is_sound: bool,
    /// By node: the type of each expression, pattern, variable and method name.
    pub types: Vec<Type>,
    /// By node: what each name, field or constructor pattern refers to.
    pub meanings: Vec<Option<Meaning>>,
    /// The variables of `for` loops that local functions mention.
    pub captured_counters: HashSet<NodeId>,
}

#[derive(Clone, Debug)]
pub(crate) enum Meaning {
    /// The node that binds it.
    Local(NodeId),
    Global(Name),
    Function {
        name: Name,
        type_arguments: Vec<Type>,
    },
    Primitive(Operation),
    Variant(u32),
    Field(u32),
}

impl Inferred {
    pub fn ty(&self, node: NodeId) -> &Type {
        &self.types[node as usize]
    }

    pub fn meaning(&self, node: NodeId) -> &Meaning {
        self.meanings[node as usize].as_ref().expect("a sound item has every name resolved")
    }

    /// The number of the field or variant that a node names.
    pub fn index(&self, node: NodeId) -> u32 {
        match self.meaning(node) {
            Meaning::Field(index) | Meaning::Variant(index) => *index,
            other => unreachable!("{other:?} is neither a field nor a variant"),
        }
    }
}

struct Inference<'a, 'context> {
    context: &'context mut Context<'a>,
    tree: &'a Tree,
    unifier: Unifier,
    scopes: Scopes,
    /// What `return` must give in the innermost function. An initialiser has none.
    returns: Option<Expected>,
    in_loop_body: bool,
    /// Demands of operators on types that were still unknown.
    postponed: Vec<Requirement>,
    types: Vec<(Type, TokenRange)>,
    meanings: Vec<Option<Meaning>>,
    captured_counters: HashSet<NodeId>,
    /// Whether something has the error type, perhaps for a fault in another item.
    is_tainted: bool,
    has_reported_size: bool,
    unknown_names: HashSet<Name>,
}

/// Gives nothing for an item that has no code.
pub(crate) fn item(context: &mut Context) -> Option<Inferred> {
    let item = context.item;
    let mut inference = Inference::new(context);
    let unit = Expected::new(Type::Unit, Reason::Entry);

    let (kind, body, result) = match &item.kind {
        ItemKind::Global { annotation, value, .. } => {
            (FunctionKind::Global, *value, inference.initialiser(*annotation, *value))
        }
        ItemKind::Main { body } => (FunctionKind::Main, *body, inference.body(*body, unit)),
        ItemKind::Init { body } => (FunctionKind::Init, *body, inference.body(*body, unit)),
        ItemKind::Function { owner, type_parameters, function } => {
            if let Some(owner) = owner {
                inference.is_tainted |= !inference.context.require_type(owner);
            }
            inference.context.forbid_repeats(type_parameters);

            let signature = inference.context.signature(&function.signature);
            inference.function(function, &signature, Reason::NoResult(function.name.range));

            (FunctionKind::Ordinary, function.body, signature.result)
        }
        _ => return None,
    };

    Some(inference.finish(kind, body, &result))
}

impl<'a, 'context> Inference<'a, 'context> {
    fn new(context: &'context mut Context<'a>) -> Self {
        let tree = &context.item.tree;
        let node_count = tree.node_count as usize;

        Inference {
            context,
            tree,
            unifier: Unifier::default(),
            scopes: Scopes::default(),
            returns: None,
            in_loop_body: false,
            postponed: Vec::new(),
            types: vec![(Type::Unit, TokenRange::default()); node_count],
            meanings: vec![None; node_count],
            captured_counters: HashSet::default(),
            is_tainted: false,
            has_reported_size: false,
            unknown_names: HashSet::default(),
        }
    }

    /// Checks a top-level or local function. `unannotated` explains a result type not written down.
    fn function(&mut self, function: &ast::Function, signature: &Signature, unannotated: Reason) {
        let scope = self.scopes.enter_function();

        for (parameter, ty) in function.signature.parameters.iter().zip(&signature.parameters) {
            self.forbid_rebinding(&parameter.name, scope);
            self.bind(&parameter.name, LocalKind::Parameter, ty.clone());
        }

        let annotation = function.signature.result.map(|result| self.tree[result].range);
        let reason = annotation.map_or(unannotated, Reason::Result);

        self.body(function.body, Expected::new(signature.result.clone(), reason));
        self.scopes.leave_function(scope);
    }

    fn body(&mut self, body: ExprId, result: Expected) -> Type {
        let outer_returns = self.returns.replace(result.clone());
        let outer_loop = std::mem::take(&mut self.in_loop_body);

        self.check(body, &result);

        self.returns = outer_returns;
        self.in_loop_body = outer_loop;
        result.ty
    }

    /// Notes a node's type and gives it back, or the error type if it has grown too large.
    fn set_type(&mut self, node: NodeId, range: TokenRange, ty: Type) -> Type {
        let ty = self.limited(ty, range);

        self.types[node as usize] = (ty.clone(), range);
        ty
    }

    fn set_meaning(&mut self, node: NodeId, meaning: Meaning) {
        self.meanings[node as usize] = Some(meaning);
    }

    fn limited(&mut self, ty: Type, range: TokenRange) -> Type {
        if self.unifier.is_within_limits(&ty) { ty } else { self.too_large(range) }
    }

    fn too_large(&mut self, range: TokenRange) -> Type {
        if !std::mem::replace(&mut self.has_reported_size, true) {
            self.context.error(range, type_too_large());
        }
        Type::ERROR
    }

    fn finish(mut self, kind: FunctionKind, body: ExprId, result: &Type) -> Inferred {
        self.check_postponed();

        let mut types = Vec::with_capacity(self.types.len());
        let mut meanings = std::mem::take(&mut self.meanings);

        for ((ty, range), meaning) in std::mem::take(&mut self.types).into_iter().zip(&mut meanings)
        {
            types.push(self.settle(&ty, range, &Type::Unit));

            if let Some(Meaning::Function { type_arguments, .. }) = meaning {
                for argument in type_arguments {
                    *argument = self.settle(argument, range, &Type::Unit);
                }
            }
        }

        // What an error left open in a global's type must not cause errors where it is used.
        let has_errors = self.is_tainted || self.context.has_errors();
        let default = if has_errors { Type::ERROR } else { Type::Unit };
        let result = self.settle(result, self.tree[body].range, &default);

        let is_sound = !self.is_tainted && !self.context.has_errors();
        let captured_counters = self.captured_counters;

        Inferred { kind, body, result, is_sound, types, meanings, captured_counters }
    }

    /// The final form of a type, with `default` for each part that nothing has decided.
    fn settle(&mut self, ty: &Type, range: TokenRange, default: &Type) -> Type {
        let ty = self.limited(ty.clone(), range);
        let ty = self.unifier.resolve(&ty, default);

        self.is_tainted |= ty.contains(&|part| *part == Type::ERROR);
        ty
    }
}
