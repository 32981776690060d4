//! Makes the nodes of one item as the parser reduces, and checks what the grammar lets through.

use std::ops::Range;

use strata_base::{Diagnostic, Message, NodeId, Span, TokenRange, message};

use crate::ast::*;
use crate::literal;
use crate::token::{Token, TokenKind};

/// What stands between `fn` and the body of a top-level function.
pub struct Header {
    pub owner: Option<Ident>,
    pub name: Ident,
    pub type_parameters: Vec<Ident>,
    pub signature: Option<Signature>,
}

pub struct Builder<'source> {
    source: &'source str,
    tokens: &'source [Token],
    pub tree: Tree,
    pub errors: Vec<Diagnostic>,
    /// The first token of a node that has too many levels inside it.
    pub too_deep: Option<Span>,
    /// The first token and the height of each node that has no parent yet, from left to right.
    roots: Vec<(u32, u32)>,
    /// The first token of each pattern that was reported, from left to right.
    faulty_patterns: Vec<u32>,
}

impl<'source> Builder<'source> {
    pub fn new(source: &'source str, tokens: &'source [Token]) -> Self {
        let mut tree = Tree::default();
        tree.exprs.reserve(tokens.len() / 2);

        Builder {
            source,
            tokens,
            tree,
            errors: Vec::new(),
            too_deep: None,
            roots: Vec::new(),
            faulty_patterns: Vec::new(),
        }
    }

    pub fn fresh_id(&mut self) -> NodeId {
        self.tree.node_count += 1;
        self.tree.node_count - 1
    }

    pub fn node<Kind>(&mut self, tokens: Range<u32>, kind: Kind) -> Node<Kind> {
        Node { id: self.fresh_id(), range: TokenRange::new(tokens.start, tokens.end), kind }
    }

    pub fn expr(&mut self, tokens: Range<u32>, kind: Expr) -> ExprId {
        let node = self.nested(tokens, kind);
        self.tree.exprs.push(node)
    }

    pub fn pattern(&mut self, tokens: Range<u32>, kind: Pattern) -> PatternId {
        let node = self.nested(tokens, kind);
        self.tree.patterns.push(node)
    }

    pub fn type_node(&mut self, tokens: Range<u32>, kind: Type) -> TypeId {
        let node = self.nested(tokens, kind);
        self.tree.types.push(node)
    }

    /// A node that counts as a level of nesting. An LR parser works from the bottom up, so the
    /// node's children are just those roots that start within it.
    fn nested<Kind>(&mut self, tokens: Range<u32>, kind: Kind) -> Node<Kind> {
        let mut height = 1;

        while let Some((_, child)) = self.roots.pop_if(|(start, _)| *start >= tokens.start) {
            height = height.max(child + 1);
        }
        self.roots.push((tokens.start, height));

        if height > MAX_NESTING {
            self.too_deep.get_or_insert(self.tokens[tokens.start as usize].span);
        }
        self.node(tokens, kind)
    }

    pub fn ident(&mut self, range: TokenRange) -> Ident {
        Ident { id: self.fresh_id(), range, name: self.text(range.start).into() }
    }

    pub fn name(&mut self, range: TokenRange) -> ExprId {
        self.expr(range.start..range.end, Expr::Name(self.text(range.start).into()))
    }

    pub fn binding(&mut self, range: TokenRange) -> PatternId {
        self.pattern(range.start..range.end, Pattern::Binding(self.text(range.start).into()))
    }

    pub fn literal(&mut self, range: TokenRange) -> ExprId {
        let kind = match self.literal_value(range.start, false) {
            Ok(literal) => Expr::Literal(literal),
            Err(headline) => {
                self.report(range, headline);
                Expr::Error
            }
        };

        self.expr(range.start..range.end, kind)
    }

    pub fn negation(&mut self, tokens: Range<u32>, operand: ExprId) -> ExprId {
        let last = tokens.end - 1;
        let is_rejected_integer = tokens.len() == 2
            && self.tokens[last as usize].kind == TokenKind::Integer
            && self.tree[operand].kind == Expr::Error;

        // The most negative integer is in range only together with its sign.
        if is_rejected_integer && let Ok(literal) = self.literal_value(last, true) {
            self.errors.pop();
            self.tree.exprs[operand].kind = Expr::Literal(literal);
            self.tree.exprs[operand].range.start = tokens.start;

            return operand;
        }

        self.expr(tokens, Expr::Unary { operator: UnaryOperator::Negate, operand })
    }

    pub fn link(&mut self, tokens: Range<u32>, operator: BinaryOperator, operand: ExprId) -> Link {
        let range = TokenRange::new(tokens.start, tokens.end);
        let operator_range = TokenRange::new(tokens.start, tokens.start + 1);

        Link { id: self.fresh_id(), range, operator, operator_range, operand }
    }

    pub fn chain(&mut self, first: ExprId, mut links: Vec<Link>) -> ExprId {
        let TokenRange { start, mut end } = self.tree[first].range;

        for link in &mut links {
            link.range.start = start;
            end = link.range.end;
        }

        self.expr(start..end, Expr::Chain { first, links })
    }

    pub fn assignment(
        &mut self,
        tokens: Range<u32>,
        target: ExprId,
        operator: Option<BinaryOperator>,
        value: ExprId,
    ) -> ExprId {
        let Node { range, ref kind, .. } = self.tree[target];

        if !matches!(kind, Expr::Name(_) | Expr::Index { .. } | Expr::Field { .. } | Expr::Error) {
            self.report(range, message!("syntax-not-assignable"));
            self.tree.exprs[target].kind = Expr::Error;
        }

        self.expr(tokens, Expr::Assign { target, operator, value })
    }

    pub fn for_loop(
        &mut self,
        tokens: Range<u32>,
        mut start: Vec<Step>,
        condition: Option<ExprId>,
        steps: Vec<Step>,
        body: ExprId,
    ) -> Statement {
        for step in &mut start {
            if step.operator.take().is_some() {
                self.report(step.range, message!("syntax-for-start", name = step.name.name));
            }
        }

        self.node(tokens, StatementKind::For { start, condition, steps, body })
    }

    pub fn arm(
        &mut self,
        tokens: Range<u32>,
        pattern: PatternId,
        guard: Option<ExprId>,
        body: ExprId,
    ) -> Option<Arm> {
        let is_sound = self.faulty_patterns.last().is_none_or(|&start| start < tokens.start);
        let range = TokenRange::new(tokens.start, tokens.end);

        is_sound.then(|| Arm { id: self.fresh_id(), range, pattern, guard, body })
    }

    /// With an arm missing, nothing could be said about which cases the `match` covers.
    pub fn match_expr(
        &mut self,
        tokens: Range<u32>,
        scrutinee: ExprId,
        arms: Vec<Option<Arm>>,
    ) -> ExprId {
        let arms: Option<Vec<Arm>> = arms.into_iter().collect();

        self.expr(tokens, arms.map_or(Expr::Error, |arms| Expr::Match { scrutinee, arms }))
    }

    /// A literal, and the `-` before it if `tokens` holds two.
    pub fn literal_pattern(&mut self, tokens: Range<u32>) -> PatternId {
        let (last, negative) = (tokens.end - 1, tokens.len() == 2);

        let literal = match self.tokens[last as usize].kind {
            TokenKind::Float => Err(message!("syntax-float-pattern")),
            kind if negative && kind != TokenKind::Integer => {
                Err(message!("syntax-signed-pattern"))
            }
            _ => self.literal_value(last, negative),
        };

        let kind = literal.map(Pattern::Literal).unwrap_or_else(|headline| {
            self.report(TokenRange::new(tokens.start, tokens.end), headline);
            self.faulty_patterns.push(tokens.start);
            Pattern::Wildcard
        });

        self.pattern(tokens, kind)
    }

    /// In a `let`, a bare upper-case name is a variable and not a constructor.
    pub fn bind_upper_names(&mut self, pattern: PatternId) {
        let mut pending = Vec::new();
        let mut next = Some(pattern);

        while let Some(pattern) = next {
            let node = &mut self.tree.patterns[pattern];

            match &node.kind {
                Pattern::Constructor { name, .. } if name.range == node.range => {
                    node.kind = Pattern::Binding(name.name.clone());
                }
                Pattern::Constructor { arguments: parts, .. } | Pattern::Tuple(parts) => {
                    pending.extend_from_slice(parts);
                }
                _ => {}
            }

            next = pending.pop();
        }
    }

    pub fn function_item(
        &mut self,
        before: Vec<Ident>,
        header: Header,
        body: ExprId,
    ) -> Option<Box<ItemKind>> {
        let Header { owner, name, type_parameters: after, signature } = header;

        if let (Some(_), Some(repeated)) = (before.first(), after.first()) {
            self.report(repeated.range, message!("syntax-type-parameters-twice"));
            return None;
        }

        let kind = match (signature, name.name.as_str()) {
            (Some(signature), _) => ItemKind::Function {
                owner,
                type_parameters: if before.is_empty() { after } else { before },
                function: Function { name, signature, body },
            },
            (None, "main") if before.is_empty() => ItemKind::Main { body },
            (None, "init") if before.is_empty() => ItemKind::Init { body },
            (None, _) => {
                self.report(name.range, message!("syntax-no-parameter-list", name = name.name));
                return None;
            }
        };

        Some(Box::new(kind))
    }

    pub fn extern_item(
        &mut self,
        name: Ident,
        signature: Signature,
        range: TokenRange,
    ) -> Option<Box<ItemKind>> {
        let text = literal::string(self.text(range.start));
        let text = text.map_err(|headline| self.report(range, headline)).ok()?;
        let symbol = Ident { id: self.fresh_id(), range, name: text };

        Some(Box::new(ItemKind::Extern { name, signature, symbol }))
    }

    fn literal_value(&self, index: u32, negative: bool) -> Result<Literal, Message> {
        literal::value(self.tokens[index as usize].kind, self.text(index), negative)
    }

    fn text(&self, index: u32) -> &'source str {
        self.tokens[index as usize].text(self.source)
    }

    fn report(&mut self, range: TokenRange, headline: Message) {
        let start = self.tokens[range.start as usize].span.start;
        let end = self.tokens[range.end as usize - 1].span.end;

        self.errors.push(Diagnostic::error(Span { start, end }, headline));
    }
}
