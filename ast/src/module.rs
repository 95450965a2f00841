//! A module: its fields in the order of the input, and their function bodies.

use std::sync::Arc;

use crate::{
    Bodies, BodyId, Code, Custom, Diagnostic, Expr, ExternKind, ExternType, FieldEncoding, Form,
    GlobalType, Indexed, Instr, MemoryType, NumericRun, Op, RefType, Space, Span, SubType, Symbols,
    TableType,
};

/// Bytes that the forms of a module share.
pub type Bytes = Arc<[u8]>;

#[derive(Clone, Debug, Default)]
pub struct Module<F: Form, C = Bodies<F>> {
    pub binder: F::Binder,
    pub fields: Vec<Field<F>>,
    pub code: C,
    pub names: F::Names,
    /// The spelling of every id and name.
    pub symbols: Arc<Symbols>,
    /// Comments to carry into another syntax, in source order.
    pub comments: Vec<Comment>,
}

impl<F: Form, C: Code<F>> Module<F, C> {
    /// The functions that have a body.
    pub fn funcs(&self) -> impl Iterator<Item = &Func<F>> {
        self.fields.iter().filter_map(|field| match &field.kind {
            FieldKind::Func(func) => Some(func),
            _ => None,
        })
    }

    /// Makes every body now.
    pub fn into_owned(mut self, errors: &mut Vec<Diagnostic>) -> Module<F> {
        let mut code = Bodies::default();
        for field in &mut self.fields {
            if let FieldKind::Func(func) = &mut field.kind {
                func.body = code.add(self.code.body(func.body, errors).into_owned());
            }
        }
        self.map_code(|_| code)
    }

    /// The same module, with what `wrap` makes of its code.
    pub fn map_code<D>(self, wrap: impl FnOnce(C) -> D) -> Module<F, D> {
        let Self { binder, fields, code, names, symbols, comments } = self;
        Module { binder, fields, code: wrap(code), names, symbols, comments }
    }
}

/// It goes before the first node whose span starts after its own.
#[derive(Clone, Debug, PartialEq)]
pub struct Comment {
    /// One line, without its marker.
    pub text: String,
    pub span: Span,
}

/// The text of a comment without the control characters that could command a terminal.
pub fn harmless_comment(text: &str) -> String {
    text.replace(|it: char| it.is_control() && !it.is_ascii_whitespace(), "\u{fffd}")
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field<F: Form> {
    pub kind: FieldKind<F>,
    pub span: Span,
}

impl<F: Form> Field<F> {
    /// About how many bytes the field encodes to, for sharing out work.
    pub fn weight(&self, code: &impl Code<F>) -> usize {
        const HEAD: usize = 8;
        HEAD + match &self.kind {
            FieldKind::Func(func) => code.weight(func.body),
            FieldKind::Data(data) => data.bytes.len() / 8,
            FieldKind::Types(group) => HEAD * group.types.len(),
            FieldKind::Elem(elem) => elem.items.len(),
            FieldKind::Custom(Custom { content: crate::Content::Raw { bytes, .. }, .. }) => {
                bytes.len() / 8
            }
            _ => 0,
        }
    }
}

/// An inline export, element list or data string is a field of its own, right after its owner.
#[derive(Clone, Debug, PartialEq)]
pub enum FieldKind<F: Form> {
    Types(TypeGroup<F>),
    Import(Import<F>),
    Func(Func<F>),
    Table(Table<F>),
    Memory(Memory<F>),
    Tag(Tag<F>),
    Global(Global<F>),
    Export(Export<F>),
    Start(F::Index),
    Elem(Elem<F>),
    Data(Data<F>),
    Custom(Custom),
    Encoding(Box<FieldEncoding>),
    Dialect(F::DialectField),
}

// The same traversal serves shared and unique references.
macro_rules! constant_exprs {
    ($field:expr, $iter:ident) => {
        let (first, items) = match $field {
            Self::Table(Table { init, .. }) => (init.$iter().next(), None),
            Self::Global(Global { init, .. }) => (Some(init), None),
            Self::Data(Data { destination, .. }) => {
                (destination.$iter().next().map(|Destination { offset, .. }| offset), None)
            }
            Self::Elem(Elem { mode, items, .. }) => (
                if let ElemMode::Active(Destination { offset, .. }) = mode {
                    Some(offset)
                } else {
                    None
                },
                if let ElemItems::Exprs(_, exprs) = items { Some(exprs) } else { None },
            ),
            _ => (None, None),
        };
        return first.into_iter().chain(items.into_iter().flatten());
    };
}

impl<F: Form> FieldKind<F> {
    /// The types that it defines.
    pub fn types(&self) -> &[SubType<F>] {
        if let Self::Types(group) = self { &group.types } else { &[] }
    }

    /// The items that it imports.
    pub fn imports(&self) -> &[ImportItem<F>] {
        if let Self::Import(import) = self { &import.items } else { &[] }
    }

    /// The space of each definition that it makes. Those of the dialect are left out.
    pub fn spaces(&self) -> impl Iterator<Item = Space> {
        let single = match self {
            Self::Func(_) => Some(Space::Func),
            Self::Table(_) => Some(Space::Table),
            Self::Memory(_) => Some(Space::Memory),
            Self::Tag(_) => Some(Space::Tag),
            Self::Global(_) => Some(Space::Global),
            Self::Elem(_) => Some(Space::Elem),
            Self::Data(_) => Some(Space::Data),
            _ => None,
        };
        let imports = self.imports().iter().map(|item| item.ty.kind().space());
        self.types().iter().map(|_| Space::Type).chain(imports).chain(single)
    }

    /// Leaves the usual page size unsaid, in each memory that it defines or imports.
    pub fn omit_default_page_sizes(&mut self) {
        match self {
            Self::Memory(memory) => memory.ty.omit_default_page_size(),
            Self::Import(import) => {
                for item in &mut import.items {
                    if let ExternType::Memory(ty) = &mut item.ty {
                        ty.omit_default_page_size();
                    }
                }
            }
            _ => {}
        }
    }

    /// Its constant expressions, in text order.
    pub fn exprs(&self) -> impl Iterator<Item = &Expr<F>> {
        constant_exprs!(self, iter);
    }

    pub fn exprs_mut(&mut self) -> impl Iterator<Item = &mut Expr<F>> {
        constant_exprs!(self, iter_mut);
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct TypeGroup<F: Form> {
    /// Without `rec`, there is exactly one type.
    pub is_rec: bool,
    pub types: Vec<SubType<F>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Import<F: Form> {
    pub module: String,
    pub layout: ImportLayout,
    pub items: Vec<ImportItem<F>>,
    /// The type of a [`ImportLayout::SharedType`] group that has no item to hold it.
    pub unused_type: Option<Box<ExternType<F>>>,
}

impl<F: Form> Import<F> {
    /// Each of its items as an import of its own.
    pub fn into_singles(self) -> impl Iterator<Item = Self> {
        let (module, layout) = (self.module, ImportLayout::Single);
        let single = move |item| Self {
            module: module.clone(),
            layout,
            items: vec![item],
            unused_type: None,
        };
        self.items.into_iter().map(single)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImportLayout {
    /// One item.
    Single,
    /// One item, written inside its definition.
    Inline,
    /// A compact group with a type for each item.
    Group,
    /// A compact group whose items all hold the same type.
    SharedType,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ImportItem<F: Form> {
    pub name: String,
    pub binder: F::Binder,
    pub ty: ExternType<F>,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Func<F: Form> {
    pub binder: F::Binder,
    pub ty: F::TypeUse,
    pub body: BodyId,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Table<F: Form> {
    pub binder: F::Binder,
    pub ty: TableType<F>,
    pub init: Option<Expr<F>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Memory<F: Form> {
    pub binder: F::Binder,
    pub ty: MemoryType,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tag<F: Form> {
    pub binder: F::Binder,
    pub ty: F::TypeUse,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Global<F: Form> {
    pub binder: F::Binder,
    pub ty: GlobalType<F>,
    pub init: Expr<F>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Export<F: Form> {
    pub name: String,
    pub kind: ExternKind,
    pub target: F::Target,
}

/// Where an active segment goes.
#[derive(Clone, Debug, PartialEq)]
pub struct Destination<F: Form> {
    /// `None` means the first table or memory, left unsaid.
    pub target: Option<F::Target>,
    pub offset: Expr<F>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Elem<F: Form> {
    pub binder: F::Binder,
    pub mode: ElemMode<F>,
    pub items: ElemItems<F>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ElemMode<F: Form> {
    Passive,
    Declared,
    Active(Destination<F>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum ElemItems<F: Form> {
    Funcs(Vec<F::Index>),
    Exprs(RefType<F>, Vec<Expr<F>>),
}

impl<F: Form> ElemItems<F> {
    pub fn len(&self) -> usize {
        match self {
            Self::Funcs(funcs) => funcs.len(),
            Self::Exprs(_, exprs) => exprs.len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Becomes a list of functions, if it is expressions that each only refer to one.
    /// Its type is then `(ref func)`, whatever it was.
    pub fn shorten(&mut self) {
        let func = |expr: &Expr<F>| match expr[..] {
            [Instr { op: Op::Indexed(Indexed::RefFunc, func), .. }] => Some(func),
            _ => None,
        };
        if let Self::Exprs(_, exprs) = self
            && let Some(funcs) = exprs.iter().map(func).collect()
        {
            *self = Self::Funcs(funcs);
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Data<F: Form> {
    pub binder: F::Binder,
    /// `None` for a passive segment.
    pub destination: Option<Destination<F>>,
    pub bytes: Bytes,
    pub runs: Vec<NumericRun>,
}
