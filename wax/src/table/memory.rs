//! An access is a method of its memory, named by its width. Operands and casts give its type.

use std::sync::LazyLock;

use waxen_ast::{Access, LaneAccess, NumType};

use super::Conversion;

/// `memory.method(operands) as cast`
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AccessSpelling {
    /// Accesses that share it differ in their cast, or in the type of their second operand.
    pub method: String,
    /// How a narrow load is extended.
    pub cast: Option<Conversion>,
}

/// The way to write a load, a store or an atomic access.
pub fn access_spelling(op: Access) -> &'static AccessSpelling {
    static SPELLINGS: LazyLock<Vec<AccessSpelling>> =
        LazyLock::new(|| Access::ALL.iter().map(|&op| spell(op)).collect());
    &SPELLINGS[op as usize]
}

/// The name in `memory.name(address, vector, lane: l)`.
pub fn lane_access_method(op: LaneAccess) -> &'static str {
    op.keyword().trim_start_matches("v128.")
}

fn spell(op: Access) -> AccessSpelling {
    let (prefix, rest) = op.keyword().split_once('.').expect("an access starts with its type");
    let method = match (NumType::from_keyword(prefix.as_bytes()), rest) {
        (Some(ty @ (NumType::I32 | NumType::I64)), _) => return spell_integer(op, ty, rest),
        (Some(_), "load" | "store") => [rest, prefix].concat(),
        _ => rest.replace('.', "_"),
    };
    AccessSpelling { method, cast: None }
}

/// `load8_s` becomes `load8` with a cast, and `atomic.rmw16.add_u` becomes `atomic_rmw_add16`.
fn spell_integer(op: Access, ty: NumType, operation: &str) -> AccessSpelling {
    let mut parts = operation.split('_');
    let (operation, sign) = (parts.next().unwrap_or_default(), parts.next());
    let name = operation.replace(|it: char| it.is_ascii_digit(), "").replace('.', "_");
    let sign = sign.filter(|_| name.ends_with("load"));
    AccessSpelling {
        method: format!("{name}{}", 8 << op.natural_align()),
        cast: sign.map(|sign| Conversion::Signed { ty, is_signed: sign == "s", is_strict: false }),
    }
}
