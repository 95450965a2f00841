//! What Wax will make of an expression's type, and how to say more or less about it.

use waxen_ast::typing::Type;
use waxen_ast::{HeapType, Text, ValType};
use waxen_wax_syntax::tree::{BlockType, CastTarget, ExprId, ExprKind, Scope, StructHead};

use crate::draft::Draft;

#[derive(Clone, Copy, Debug)]
pub struct Value {
    pub expr: ExprId,
    /// As Wax infers it, which may be more precise than WebAssembly has it.
    pub ty: Type,
    /// Whether Wax may infer some subtype of `ty`.
    pub is_vague: bool,
    pub typing: Typing,
    pub has_holes: bool,
}

/// Where the type of an expression comes from.
#[derive(Clone, Copy, Debug)]
pub enum Typing {
    /// From its parts.
    Firm,
    /// From its context, or else by default: it is made of numeric literals. A cast on the one at
    /// `anchor` fixes the type of all.
    Flexible { anchor: ExprId, is_default: bool },
    /// From an annotation on this expression, which a context can stand in for.
    Annotated(ExprId),
}

impl Value {
    pub fn new(expr: ExprId, ty: Type) -> Self {
        Self { expr, ty, is_vague: false, typing: Typing::Firm, has_holes: false }
    }

    pub fn is_flexible(&self) -> bool {
        matches!(self.typing, Typing::Flexible { .. })
    }
}

impl Draft<'_> {
    pub(super) fn expanded(&self, ty: Type) -> Type {
        match ty {
            Type::Val(alias @ ValType::Alias(_)) => self.catalog.expand(alias).into(),
            _ => ty,
        }
    }

    /// Makes `value` keep its type with no context.
    pub(super) fn settle(&mut self, value: &mut Value) {
        if let Typing::Flexible { is_default: false, .. } = value.typing {
            self.pin(value);
        }
    }

    /// Makes `value` keep its type in any context.
    pub(super) fn pin(&mut self, value: &mut Value) {
        if let (Typing::Flexible { anchor, .. }, Type::Val(ty)) = (value.typing, value.ty) {
            self.wrap(anchor, |it| ExprKind::Cast(it, Box::new(CastTarget::Val(ty))));
            value.typing = Typing::Firm;
        }
    }

    /// Whether a variable that `value` initialises gets the type `ty` without being told.
    pub(super) fn has_type(&self, value: &Value, ty: ValType<Text>) -> bool {
        let is_own = match value.typing {
            Typing::Firm => true,
            Typing::Flexible { is_default, .. } => is_default,
            Typing::Annotated(at) => !matches!(self.tree[at].kind, ExprKind::Cast(..)),
        };
        // Whether an allocation is exact depends on the features that are on.
        let is_exact = matches!(ty, ValType::Ref(ty) if matches!(ty.heap, HeapType::Exact(_)));
        let is_same = matches!(value.ty, Type::Val(own) if self.is_same_type(own, ty));
        is_own && is_same && !is_exact && !value.is_vague
    }

    /// `value` without the annotation that a context of the type `expected` makes needless.
    pub(super) fn in_context(&mut self, value: Value, expected: Type) -> ExprId {
        if let Typing::Annotated(at) = value.typing
            && let (Type::Val(own), Type::Val(expected)) = (value.ty, self.expanded(expected))
        {
            self.remove_annotation(at, own, expected);
        }
        value.expr
    }

    fn remove_annotation(&mut self, expr: ExprId, own: ValType<Text>, expected: ValType<Text>) {
        let is_same = self.is_same_type(own, expected);
        let names_same = (defined_type(own).zip(defined_type(expected)))
            .is_some_and(|(own, expected)| self.is_same_definition(own, expected));
        let is_faithful = self.context.options.faithful;
        match &mut self.tree[expr].kind {
            null @ ExprKind::Cast(..) if is_same || !is_faithful => *null = ExprKind::Null,
            ExprKind::Struct(literal) if names_same => literal.head = StructHead::Inferred,
            ExprKind::Array(literal) if names_same => literal.ty = None,
            ExprKind::String(literal) if names_same => literal.ty = None,
            block if is_same => {
                scope_mut(block).into_iter().for_each(|it| it.ty = BlockType::Inferred)
            }
            _ => {}
        }
    }
}

pub fn defined_type(ty: ValType<Text>) -> Option<waxen_ast::Index> {
    let ValType::Ref(ty) = ty else { return None };
    match ty.heap {
        HeapType::Concrete(index) | HeapType::Exact(index) => Some(index),
        HeapType::Abstract(_) => None,
    }
}

fn scope_mut(kind: &mut ExprKind) -> Option<&mut Scope> {
    match kind {
        ExprKind::Do(scope) | ExprKind::Loop(scope) => Some(scope),
        ExprKind::If(it) => Some(&mut it.scope),
        ExprKind::Try(it) => Some(&mut it.scope),
        _ => None,
    }
}
