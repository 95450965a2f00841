//! Types as Wax spells them.

use super::{HeapType, Signature, Type, Types};
use crate::names::id_of;

impl Types<'_> {
    pub fn show(&self, ty: Type) -> String {
        let reference = match ty {
            Type::Num(number) => return number.keyword().to_owned(),
            Type::Alias(name) => return self.names.spelling(name.symbol),
            Type::Ref(reference) => reference,
        };
        let sigil = if reference.nullable { "&?" } else { "&" };
        let name = |index| self.names.spelling(id_of(index).symbol);
        match reference.heap {
            HeapType::Abstract(heap) => format!("{sigil}{}", heap.keyword()),
            HeapType::Concrete(index) => format!("{sigil}{}", name(index)),
            HeapType::Exact(index) => format!("{sigil}!{}", name(index)),
        }
    }

    /// `(a, b)`
    pub fn show_all(&self, types: &[Type]) -> String {
        let types: Vec<_> = types.iter().map(|&ty| self.show(ty)).collect();
        format!("({})", types.join(", "))
    }

    pub fn show_signature(&self, signature: &Signature) -> String {
        let params = self.show_all(&signature.params);
        match &signature.results[..] {
            [] => format!("fn{params}"),
            [result] => format!("fn{params} -> {}", self.show(*result)),
            results => format!("fn{params} -> {}", self.show_all(results)),
        }
    }
}
