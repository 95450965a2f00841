//! Functions: their bodies, which are lowered in parallel, and what their heads say.

use waxen_ast::{Body, Index, Priority, Span, Text, TypeUse};
use waxen_wax_syntax::tree::{self, AttributeKind, Block, Func, Item, ItemKind};

use crate::body;
use crate::fault::{Checked, Fault, Faults};
use crate::scope::{Entity, Scope};

/// About how many bytes of Wax give one of code.
const SOURCE_BYTES_PER_WEIGHT: usize = 4;

/// One for each function that `items` define.
pub fn lower_bodies(scope: &Scope, items: &[&Item], faults: &mut Faults) -> Vec<Body<Text>> {
    let funcs = items.iter().filter_map(|item| match &item.kind {
        ItemKind::Func(func) => Some((func, func.body?)),
        _ => None,
    });
    let funcs: Vec<_> = funcs.collect();
    let batches = waxen_parallel::batches(&funcs, |(_, body)| {
        1 + body.span.range().len() / SOURCE_BYTES_PER_WEIGHT
    });
    let lowered = waxen_parallel::map(&batches, |batch| {
        let mut faults = Faults::default();
        let bodies: Vec<_> =
            batch.iter().map(|&(func, body)| lower_body(scope, func, body, &mut faults)).collect();
        (bodies, faults)
    });
    let mut bodies = Vec::with_capacity(funcs.len());
    for (batch, found) in lowered {
        bodies.extend(batch);
        faults.0.extend(found.0);
    }
    bodies
}

fn lower_body(scope: &Scope, func: &Func, body: Block, faults: &mut Faults) -> Body<Text> {
    // Faults in the head were reported when it was declared.
    let signature = match (&func.ty.signature, scope.find_value(func.name)) {
        (Some(written), _) => Some(scope.types.check_signature(written, &mut Faults::default())),
        (None, Some(Entity::Func { ty, .. })) => scope.types.signature(ty).ok().cloned(),
        (None, _) => None,
    };
    signature.map(|it| body::function(scope, func, &it, body, faults)).unwrap_or_default()
}

pub fn type_use(written: &tree::TypeUse) -> TypeUse {
    let signature = written.signature.clone().unwrap_or_default();
    TypeUse { index: written.name.map(Index::Id), signature, span: written.span }
}

pub fn priority(item: &Item) -> Checked<Option<(Priority, Span)>> {
    let (mut compilation, mut optimization) = (None, None);
    for attribute in &item.attributes {
        let (slot, value) = match attribute.kind {
            AttributeKind::Priority(value) => (&mut compilation, value),
            AttributeKind::Optimization(value) => (&mut optimization, value),
            AttributeKind::RunOnce => (&mut optimization, Priority::RUN_ONCE),
            _ => continue,
        };
        if slot.replace((value, attribute.span)).is_some() {
            return Err(Fault::new(
                attribute.span,
                "a function has `#[optimization]` or `#[run_once]`, not both",
            ));
        }
    }
    if let (None, Some((_, span))) = (compilation, optimization) {
        return Err(Fault::new(span, "this needs `#[priority = ...]` beside it"));
    }
    let optimization = optimization.map(|(value, _)| value);
    Ok(compilation.map(|(compilation, span)| (Priority { compilation, optimization }, span)))
}
