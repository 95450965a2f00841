//! Casts and tests whose outcome the types decide.

use std::iter::successors;

use waxen_ast::{AbstractHeapType, Cast, CompositeType, HeapType, Index, RefType, Text};

use crate::values::Site;
use crate::{Context, Findings, Lint};

/// The depth to which a valid type may have supertypes, with room to spare.
const LONGEST_ANCESTRY: usize = 100;

/// Returns whether the result can never be produced.
pub(crate) fn check(
    context: &Context,
    cast: Cast,
    target: RefType<Text>,
    site: &Site,
    findings: &mut Findings,
) -> bool {
    let is_test = match cast {
        Cast::DescEq => return false,
        _ if site.operands.last().is_some_and(|operand| operand.is_impossible) => return true,
        _ => cast == Cast::Test,
    };
    let Some(source) = site.types.last().and_then(|ty| ty.as_reference()) else { return false };
    let is_upcast = context.is_subtype(source.heap, target.heap);
    let is_unrelated =
        is_upcast == Some(false) && context.is_subtype(target.heap, source.heap) == Some(false);
    let always_fails = is_unrelated && !(source.nullable && target.nullable);
    if always_fails {
        let message = match is_test {
            true => "the operand can never have this type, so the test is always false",
            false => "the operand can never have this type, so the cast always traps",
        };
        findings.warn(Lint::CastAlwaysFails, site.instr.span, message);
    } else if !is_test && is_upcast == Some(true) && (target.nullable || !source.nullable) {
        findings.warn(
            Lint::RedundantOperation,
            site.instr.span,
            "the operand already has this type",
        );
    }
    always_fails
}

impl Context<'_> {
    /// `None` where that depends on a condition.
    fn is_subtype(&self, lower: HeapType<Text>, upper: HeapType<Text>) -> Option<bool> {
        use {AbstractHeapType as A, HeapType::*};
        let identity = |ty| self.identities.get(ty, &self.catalog);
        Some(match (lower, upper) {
            (Abstract(A::None | A::NoFunc | A::NoExtern | A::NoExn | A::NoCont), _) => {
                self.catalog.top(lower)? == self.catalog.top(upper)?
            }
            (Abstract(lower), Abstract(upper)) => {
                successors(Some(lower), |&it| parent(it)).any(|it| it == upper)
            }
            (Concrete(ty) | Exact(ty), Abstract(_)) => {
                self.is_subtype(Abstract(self.kind_of(ty)?), upper)?
            }
            (Exact(lower), Exact(upper)) => identity(lower)? == identity(upper)?,
            (Concrete(lower) | Exact(lower), Concrete(upper)) => {
                // The ancestors of a type with an identity have one too.
                let (_, upper) = identity(lower).zip(identity(upper))?;
                let supertype =
                    |&ty: &Index| self.catalog.sub_type(ty)?.supertypes.first().copied();
                successors(Some(lower), supertype)
                    .take(LONGEST_ANCESTRY)
                    .any(|ty| identity(ty) == Some(upper))
            }
            (Abstract(_), Concrete(_) | Exact(_)) | (Concrete(_), Exact(_)) => false,
        })
    }

    fn kind_of(&self, ty: Index) -> Option<AbstractHeapType> {
        self.identities.get(ty, &self.catalog)?;
        Some(match self.catalog.sub_type(ty)?.composite {
            CompositeType::Func(_) => AbstractHeapType::Func,
            CompositeType::Struct(_) => AbstractHeapType::Struct,
            CompositeType::Array(_) => AbstractHeapType::Array,
            CompositeType::Cont(_) => AbstractHeapType::Cont,
        })
    }
}

fn parent(heap: AbstractHeapType) -> Option<AbstractHeapType> {
    use AbstractHeapType::{Any, Array, Eq, I31, Struct};
    match heap {
        I31 | Struct | Array => Some(Eq),
        Eq => Some(Any),
        _ => None,
    }
}
