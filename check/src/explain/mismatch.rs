//! Says what an instruction needs, what the stack holds, and where the wrong value came from.

use waxen_ast::typing::Type;
use waxen_ast::{Diagnostic, HeapType, Index, Op, RefType, Space, Span, Symbols, Text, ValType};

use super::stack::Situation;

/// How many types of a list are spelt out.
const MOST_SHOWN: usize = 12;

/// What is wrong with the operands of an instruction.
#[derive(Clone, Copy)]
pub enum Mismatch {
    /// The value this far from the top has the wrong type.
    Wrong(usize),
    /// The values are too few, or it is not known which is wrong.
    Unspecific,
    /// The values to `select` from differ.
    Arms,
    /// At the end of a block.
    TooMany,
    NoElse,
}

impl Mismatch {
    /// From wasmparser's `message` about an instruction that had `taken` so many values.
    pub fn of(message: &str, taken: usize) -> Option<Self> {
        let detail = message.strip_prefix("type mismatch: ")?;
        if detail.starts_with("values remaining") {
            Some(Self::TooMany)
        } else if detail.ends_with("nothing on stack") {
            Some(Self::Unspecific)
        } else if detail.starts_with("select operands") {
            Some(Self::Arms)
        } else if detail.starts_with("expected") && !detail.starts_with("expected label") {
            taken.checked_sub(1).map(Self::Wrong)
        } else {
            None
        }
    }
}

pub struct Wording<'a> {
    pub situation: Situation<'a>,
    pub symbols: &'a Symbols,
    /// What to call the code outside all blocks.
    pub whole: &'a str,
}

impl Wording<'_> {
    pub fn diagnostic(&self, mismatch: Mismatch, op: &Op<Text>, span: Span) -> Diagnostic {
        let Situation { needed, held, opener, .. } = &self.situation;
        let needs = self.list(needed.iter().copied());
        let ends_block = op.ends_arm();
        let demand = match opener {
            _ if !ends_block => format!("{} needs {needs}", self.with_target(op)),
            Some(opener) => format!("the {} must end with {needs}", quoted(&opener.op)),
            None => format!("{} must end with {needs}", self.whole),
        };
        let relevant = if ends_block { 0 } else { held.len().saturating_sub(needed.len()) };
        let holds = self.list(held[relevant..].iter().map(|&(ty, _)| ty));
        let error = Diagnostic::error(
            span,
            format!("type mismatch: {demand}, but the stack holds {holds}"),
        );
        match mismatch {
            Mismatch::Wrong(depth) if held.len() >= needed.len() => self.mark_wrong(error, depth),
            Mismatch::Wrong(_) | Mismatch::Unspecific => self.mark_lack(error, ends_block),
            Mismatch::Arms => error.with_hint("its first two operands must have the same type"),
            Mismatch::TooMany => self.mark_surplus(error),
            Mismatch::NoElse => Diagnostic::error(
                opener.map_or(span, |opener| opener.span),
                format!("type mismatch: this `if` must give {needs}, but has no `else`"),
            )
            .with_hint("add an `else` that gives the same types"),
        }
    }

    /// The keyword of `op`, and the function, variable or label on which its operands depend.
    fn with_target(&self, op: &Op<Text>) -> String {
        match *op {
            Op::Indexed(op, index) if op.space() != Space::Memory && op.space() != Space::Table => {
                format!("`{} {}`", op.keyword(), spelling(index, self.symbols))
            }
            _ => quoted(op),
        }
    }

    fn mark_lack(&self, error: Diagnostic, ends_block: bool) -> Diagnostic {
        let Situation { needed, held, outside, follows_block, .. } = &self.situation;
        match (needed.len().saturating_sub(held.len()), outside) {
            (0, _) => error,
            _ if ends_block && *follows_block => error.with_hint(
                "give the block before it a `(result ...)`, or add `unreachable` if it never ends",
            ),
            (_, Some(origin)) if !ends_block => error
                .with_related(origin.span, "this value is outside the block")
                .with_hint("a block starts with an empty stack: use a local, or a `(param ...)`"),
            (1, _) => error.with_hint("one value is missing"),
            (count, _) => error.with_hint(format!("{count} values are missing")),
        }
    }

    fn mark_wrong(&self, error: Diagnostic, depth: usize) -> Diagnostic {
        let Situation { needed: all, held, .. } = &self.situation;
        let (Some(&(found, origin)), Some(&needed)) =
            (held.iter().nth_back(depth), all.iter().nth_back(depth))
        else {
            return error;
        };
        let (source, gives, needs) = (quoted(&origin.op), self.name(found), self.name(needed));
        let label = format!("this {source} gives {gives} where {needs} is needed");
        let error = error.with_related(origin.span, label);
        let names = |types: &mut dyn Iterator<Item = Type>| {
            let mut names: Vec<_> = types.map(|ty| self.name(ty)).collect();
            names.sort();
            names
        };
        let given = names(&mut held.iter().rev().take(all.len()).map(|&(ty, _)| ty));
        if given == names(&mut all.iter().copied()) {
            return error.with_hint("the operands are in the wrong order");
        }
        match conversion(found, needed) {
            Some(instr) => error.with_hint(format!("`{instr}` turns {gives} into {needs}")),
            None => error,
        }
    }

    fn mark_surplus(&self, error: Diagnostic) -> Diagnostic {
        let Situation { needed, held, .. } = &self.situation;
        let Some(&(ty, origin)) = held.iter().nth_back(needed.len()) else { return error };
        let label = format!("nothing takes the {} of this {}", self.name(ty), quoted(&origin.op));
        let hint = match (needed.is_empty(), ty) {
            (true, Type::Val(_)) => format!("declare it as `(result {})`", self.name(ty)),
            _ => "add it to the results".to_owned(),
        };
        error.with_related(origin.span, label).with_hint(format!("`drop` the value, or {hint}"))
    }

    fn list(&self, types: impl ExactSizeIterator<Item = Type>) -> String {
        let hidden = types.len().saturating_sub(MOST_SHOWN);
        let shown = types.skip(hidden).map(|ty| self.name(ty));
        let words: Vec<_> =
            (hidden > 0).then(|| "...".to_owned()).into_iter().chain(shown).collect();
        format!("[{}]", words.join(" "))
    }

    fn name(&self, ty: Type) -> String {
        match ty {
            Type::Val(ValType::Num(ty)) => ty.keyword().to_owned(),
            Type::Val(ValType::Ref(ty)) => self.reference(ty),
            Type::Ref => "(ref _)".to_owned(),
            Type::Val(ValType::Alias(_)) | Type::Any => "_".to_owned(),
        }
    }

    fn reference(&self, RefType { nullable, heap }: RefType<Text>) -> String {
        let index = |index| spelling(index, self.symbols);
        let heap = match heap {
            HeapType::Abstract(heap) if nullable => return heap.shorthand().to_owned(),
            HeapType::Abstract(heap) => heap.keyword().to_owned(),
            HeapType::Exact(ty) if self.needs_exact() => format!("(exact {})", index(ty)),
            HeapType::Exact(ty) | HeapType::Concrete(ty) => index(ty),
        };
        format!("(ref {}{heap})", if nullable { "null " } else { "" })
    }

    /// Every allocation is exact, which only distracts where nothing asks for it.
    fn needs_exact(&self) -> bool {
        let mut references = self.situation.needed.iter().filter_map(|ty| ty.as_reference());
        references.any(|ty| matches!(ty.heap, HeapType::Exact(_)))
    }
}

pub fn spelling(index: Index, symbols: &Symbols) -> String {
    match index {
        Index::Number(number) => number.to_string(),
        Index::Id(id) => format!("${}", &symbols[id.symbol]),
    }
}

fn quoted(op: &Op<Text>) -> String {
    format!("`{}`", op.keyword().unwrap_or_default())
}

/// The usual instruction from one type to the other, if there is one.
fn conversion(from: Type, to: Type) -> Option<String> {
    use waxen_ast::NumType::{F32, F64, I32, I64, V128};
    if let (Some(from), Some(to)) = (from.as_reference(), to.as_reference()) {
        return reference_conversion(from, to).map(String::from);
    }
    let (from, to) = (from.as_num()?, to.as_num()?);
    let (verb, sign) = match (from, to) {
        (V128, _) | (_, V128) | (I32, I32) | (I64, I64) | (F32, F32) | (F64, F64) => return None,
        (I64, I32) => ("wrap", ""),
        (I32, I64) => ("extend", "_s"),
        (F32, F64) => ("promote", ""),
        (F64, F32) => ("demote", ""),
        (I32 | I64, F32 | F64) => ("convert", "_s"),
        (F32 | F64, I32 | I64) => ("trunc", "_s"),
    };
    Some(format!("{}.{verb}_{}{sign}", to.keyword(), from.keyword()))
}

fn reference_conversion(from: RefType<Text>, to: RefType<Text>) -> Option<&'static str> {
    use HeapType::{Abstract, Concrete};
    use waxen_ast::AbstractHeapType::{Any, Array, Eq, Extern, I31, Struct};
    Some(match (from.heap, to.heap) {
        _ if from.heap == to.heap && from.nullable => "ref.as_non_null",
        (Abstract(Extern), Abstract(Any)) => "any.convert_extern",
        (Abstract(Any), Abstract(Extern)) => "extern.convert_any",
        (Abstract(Any | Eq), Concrete(_) | Abstract(I31 | Struct | Array)) => "ref.cast",
        _ => return None,
    })
}
