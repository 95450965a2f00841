//! The types that a type section defines. Equal types are one object, whichever module they are from.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use wasmparser::{CompositeInnerType, PackedIndex};

use super::{Layout, Resolve, ValType, registry, slots};
use crate::ops::{Kind, Width};

/// What a reference can point to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the specification's names")]
pub enum ObjectKind {
    Struct,
    Array,
    Function,
    Exception,
    Continuation,
    /// A value of the host's.
    Host,
}

impl ObjectKind {
    pub(crate) fn bit(self) -> u32 {
        1 << self as u32
    }
}

/// A function, struct, array or continuation type.
#[derive(Clone, Copy)]
pub struct DefinedType(pub(crate) &'static TypeInfo);

/// What the header of every object points to.
pub(crate) struct TypeInfo {
    kind: ObjectKind,
    /// The proper supertypes, widest first, so that a cast looks at one of them only.
    ancestors: Box<[DefinedType]>,
    layout: Layout,
    /// Set once the whole recursive group exists.
    pub(super) composite: OnceLock<Composite>,
    exception: OnceLock<DefinedType>,
}

impl DefinedType {
    pub(super) fn new(kind: ObjectKind, supertype: Option<Self>, layout: Layout) -> Self {
        let ancestors =
            supertype.iter().flat_map(|ty| ty.0.ancestors.iter().chain([ty])).copied().collect();
        let (composite, exception) = (OnceLock::new(), OnceLock::new());
        Self(Box::leak(Box::new(TypeInfo { kind, ancestors, layout, composite, exception })))
    }

    /// The type of the objects that stand for the host's values.
    pub(crate) fn host() -> Self {
        static HOST: OnceLock<DefinedType> = OnceLock::new();
        *HOST.get_or_init(|| Self::new(ObjectKind::Host, None, Layout::handle()))
    }

    /// What the values of this type are.
    #[inline(always)]
    pub fn kind(self) -> ObjectKind {
        self.0.kind
    }

    /// Whether this is `other` or one of its declared subtypes.
    #[inline(always)]
    pub fn matches(self, other: Self) -> bool {
        self == other || self.0.ancestors.get(other.0.ancestors.len()) == Some(&other)
    }

    #[inline(always)]
    pub(crate) fn layout(self) -> &'static Layout {
        &self.0.layout
    }

    #[inline(always)]
    pub(crate) fn address(self) -> u64 {
        std::ptr::from_ref(self.0).expose_provenance() as u64
    }

    pub(crate) fn composite(self) -> &'static Composite {
        self.0.composite.get().expect("a group is complete before its types are handed out")
    }

    /// This function type, or that of this continuation type.
    pub(crate) fn func(self) -> FuncType {
        match self.composite() {
            Composite::Func(signature) => FuncType { defined: self, signature },
            Composite::Cont(func) => func.func(),
            _ => unreachable!("validation requires a function type here"),
        }
    }
}

impl PartialEq for DefinedType {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for DefinedType {}

impl Hash for DefinedType {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

impl fmt::Debug for DefinedType {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "${}", format!("{:?}", self.kind()).to_lowercase())
    }
}

/// All that tells one member of a recursive group from another.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Definition {
    pub is_final: bool,
    pub supertype: Option<DefinedType>,
    pub descriptor: Option<DefinedType>,
    pub describes: Option<DefinedType>,
    pub composite: Composite,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Composite {
    Func(Signature),
    Struct(Box<[Field]>),
    Array(Field),
    Cont(DefinedType),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Field {
    pub storage: Storage,
    mutable: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Storage {
    I8,
    I16,
    Val(ValType),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Signature {
    params: Box<[ValType]>,
    results: Box<[ValType]>,
    param_slots: u32,
    result_slots: u32,
}

impl Definition {
    pub fn read(ty: &wasmparser::SubType, resolve: Resolve) -> Self {
        let named = |index: PackedIndex| {
            resolve(index.as_module_index().expect("the reader gives indices into the module"))
        };
        let values = |types: &[_]| types.iter().map(|&ty| ValType::read(ty, resolve)).collect();
        let field = |field: &wasmparser::FieldType| Field {
            mutable: field.mutable,
            storage: match field.element_type {
                wasmparser::StorageType::I8 => Storage::I8,
                wasmparser::StorageType::I16 => Storage::I16,
                wasmparser::StorageType::Val(ty) => Storage::Val(ValType::read(ty, resolve)),
            },
        };
        Self {
            is_final: ty.is_final,
            supertype: ty.supertype_idxs.first().copied().map(named),
            descriptor: ty.composite_type.descriptor_idx.map(named),
            describes: ty.composite_type.describes_idx.map(named),
            composite: match &ty.composite_type.inner {
                CompositeInnerType::Func(ty) => {
                    Composite::func(values(ty.params()), values(ty.results()))
                }
                CompositeInnerType::Struct(ty) => {
                    Composite::Struct(ty.fields.iter().map(field).collect())
                }
                CompositeInnerType::Array(ty) => Composite::Array(field(&ty.0)),
                CompositeInnerType::Cont(ty) => Composite::Cont(named(ty.0)),
            },
        }
    }
}

impl Composite {
    fn func(params: Box<[ValType]>, results: Box<[ValType]>) -> Self {
        let (param_slots, result_slots) = (slots(&params), slots(&results));
        Self::Func(Signature { params, results, param_slots, result_slots })
    }

    pub(super) fn kind(&self) -> ObjectKind {
        match self {
            Self::Func(_) => ObjectKind::Function,
            Self::Struct(_) => ObjectKind::Struct,
            Self::Array(_) => ObjectKind::Array,
            Self::Cont(_) => ObjectKind::Continuation,
        }
    }
}

impl Storage {
    pub fn kind(self) -> Kind {
        match self {
            Self::I8 | Self::I16 => Kind::Int,
            Self::Val(ty) => ty.kind(),
        }
    }

    pub fn width(self) -> Width {
        match self {
            Self::I8 => Width::U8,
            Self::I16 => Width::U16,
            Self::Val(ValType::I32) => Width::U32,
            Self::Val(ty) => ty.kind().width(),
        }
    }
}

/// The type of a function or of a tag.
#[derive(Clone, Copy)]
pub struct FuncType {
    defined: DefinedType,
    signature: &'static Signature,
}

impl FuncType {
    /// The type that `(func (param ...) (result ...))` defines on its own.
    pub fn new(
        params: impl IntoIterator<Item = ValType>,
        results: impl IntoIterator<Item = ValType>,
    ) -> Self {
        let composite = Composite::func(Box::from_iter(params), Box::from_iter(results));
        let define = |_: &[DefinedType], _| Definition {
            is_final: true,
            supertype: None,
            descriptor: None,
            describes: None,
            composite: composite.clone(),
        };
        registry::intern(1, define)[0].func()
    }

    /// The types of the parameters.
    pub fn params(&self) -> &'static [ValType] {
        &self.signature.params
    }

    /// The types of the results.
    pub fn results(&self) -> &'static [ValType] {
        &self.signature.results
    }

    /// This type as a reference names it.
    pub fn defined(&self) -> DefinedType {
        self.defined
    }

    pub(crate) fn param_slots(self) -> u32 {
        self.signature.param_slots
    }

    pub(crate) fn result_slots(self) -> u32 {
        self.signature.result_slots
    }

    /// The slots below a frame's header, which hold first the arguments and then the results.
    #[inline]
    pub(crate) fn exchange_slots(self) -> u32 {
        self.param_slots().max(self.result_slots())
    }

    /// Whether the result comes back in the integer accumulator instead of a slot.
    pub(crate) fn returns_in_accumulator(self) -> bool {
        self.result_slots() == 1
    }

    /// The type of the exceptions of a tag of this type.
    pub(crate) fn exception(self) -> DefinedType {
        let layout = || Layout::exception(self.params());
        let new = || DefinedType::new(ObjectKind::Exception, None, layout());
        *self.defined.0.exception.get_or_init(new)
    }
}

impl PartialEq for FuncType {
    fn eq(&self, other: &Self) -> bool {
        self.defined == other.defined
    }
}

impl Eq for FuncType {}

impl FuncType {
    pub(super) fn write_as(self, keyword: &str, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({keyword}")?;
        for (keyword, types) in [("param", self.params()), ("result", self.results())] {
            if !types.is_empty() {
                write!(f, " ({keyword}")?;
                types.iter().try_for_each(|ty| write!(f, " {ty}"))?;
                f.write_str(")")?;
            }
        }
        f.write_str(")")
    }
}

impl fmt::Display for FuncType {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.write_as("func", f)
    }
}

impl fmt::Debug for FuncType {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
