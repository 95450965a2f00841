//! Checks and lowers the items of one configuration.

mod declare;
mod exports;
mod functions;
mod header;
mod imports;
mod limits;
mod segments;

use rustc_hash::FxHashMap;
use waxen_ast::{
    Binder, Bodies, Body, BodyId, Conditional, Content, Custom, Diagnosed, DialectField, Expr,
    Field, FieldKind, GlobalType, Span, Text, TypeGroup,
};
use waxen_wax_syntax::tree::{self, Item, ItemKind, TypeDef};

use self::header::Header;
use crate::Options;
use crate::annotations::Annotations;
use crate::fault::Faults;
use crate::names::Names;
use crate::scope::Scope;
use crate::selection::{Selection, Step, Survey};
use crate::types::{Needed, Type, Types};

const WEIGHT_OF_AN_ITEM: usize = 32;

/// What all configurations have in common.
pub struct Shared<'a> {
    pub tree: &'a tree::Module,
    pub names: &'a Names<'a>,
    pub survey: &'a Survey<'a>,
    pub options: &'a Options,
    pub annotations: Option<&'a Annotations>,
}

pub struct Lowered {
    pub binder: Binder,
    pub parts: Vec<Part>,
    pub needed: Vec<Needed>,
}

/// A field, with the body that a function does not refer to yet.
pub struct Part {
    pub field: Field<Text>,
    pub body: Option<Body<Text>>,
}

impl Part {
    pub fn bracket(bracket: Conditional, span: Span) -> Self {
        let kind = FieldKind::Dialect(DialectField::Conditional(bracket));
        Self { field: Field { kind, span }, body: None }
    }

    pub fn into_field(mut self, code: &mut Bodies<Text>) -> Field<Text> {
        if let (FieldKind::Func(func), Some(body)) = (&mut self.field.kind, self.body) {
            func.body = code.add(body);
        }
        self.field
    }
}

pub fn lower(shared: &Shared, selection: &Selection) -> Diagnosed<Lowered> {
    let Shared { tree, names, survey, options, annotations } = *shared;
    let mut faults = Faults::default();
    let header = Header::new(selection, names, options, &mut faults);
    let items: Vec<_> = selection.items().collect();
    let mut types = Types::new(names, header.has_descriptors);
    types.declare(&items, &mut faults);
    types.add_string(tree.items.iter().map(|&id| &tree[id]));
    for signature in &survey.signatures {
        // Its errors are reported where the cast is, if this configuration has it.
        types.add_signature(types.check_signature(signature, &mut Faults::default()));
    }
    let mut scope = Scope { annotations, ..Scope::new(tree, names, selection, types) };
    let initialisers = declare::items(&mut scope, &items, &mut faults);
    let (exports, extents) = (exports::Exports::default(), limits::data_extents(tree, &items));
    let binder = header.binder;
    let mut writer = Writer {
        scope: &scope,
        header,
        initialisers,
        exports,
        extents,
        has_one_table: tree
            .all_items()
            .filter(|it| matches!(it.kind, tree::ItemKind::Table(_)))
            .count()
            == 1,
        parts: Vec::with_capacity(selection.steps.len()),
        faults,
    };
    let mut body_faults = Faults::default();
    let (bodies, ()) = waxen_parallel::join(
        items.len() * WEIGHT_OF_AN_ITEM,
        || functions::lower_bodies(&scope, &items, &mut body_faults),
        || selection.steps.iter().for_each(|step| writer.step(step)),
    );
    writer.faults.0.extend(body_faults.0);
    for (place, body) in writer.parts.iter_mut().filter_map(|it| it.body.as_mut()).zip(bodies) {
        *place = Body { priority: place.priority, ..body };
    }
    if !writer.faults.0.is_empty() {
        return Err(scope.explain(writer.faults));
    }
    let lowered = Lowered { binder, parts: writer.parts, needed: scope.types.needed() };
    if selection.assumptions.is_empty() {
        waxen_parallel::discard_here(writer.exports);
        waxen_parallel::discard_here(scope);
    }
    Ok(lowered)
}

/// The value of each global and table, and its type, by the span of the item.
type Initialisers = FxHashMap<Span, (Expr<Text>, Type)>;

/// Writes the fields of each item, with empty bodies.
struct Writer<'a> {
    scope: &'a Scope<'a>,
    header: Header,
    initialisers: Initialisers,
    exports: exports::Exports,
    extents: limits::Extents,
    /// In all branches together.
    has_one_table: bool,
    parts: Vec<Part>,
    faults: Faults,
}

impl Writer<'_> {
    fn push(&mut self, kind: FieldKind<Text>, span: Span) {
        self.parts.push(Part { field: Field { kind, span }, body: None });
    }

    fn step(&mut self, step: &Step) {
        match step {
            Step::Item(item) => self.item(item),
            Step::Bracket(bracket, span) => self.parts.push(Part::bracket(bracket.clone(), *span)),
        }
    }

    fn item(&mut self, item: &Item) {
        let span = item.span;
        let kind = match &item.kind {
            ItemKind::ModuleName(_) | ItemKind::Conditional(_) => return,
            ItemKind::Import(import) => return self.import(import, span),
            ItemKind::Func(func) => return self.function(item, func),
            ItemKind::Memory(memory) => return self.memory(item, memory),
            ItemKind::Feature(name) => FieldKind::Dialect(DialectField::Feature(name.clone())),
            ItemKind::Type(definition) => self.types(std::slice::from_ref(definition), false),
            ItemKind::Rec(definitions) => self.types(definitions, true),
            ItemKind::Alias(name, ty) => FieldKind::Dialect(DialectField::Alias(*name, *ty)),
            ItemKind::Global(global) => self.global(global, span),
            ItemKind::Table(table) => self.table(table, span),
            ItemKind::Tag(name, ty) => FieldKind::Tag(waxen_ast::Tag {
                binder: (*name).into(),
                ty: functions::type_use(ty),
            }),
            ItemKind::Elem(elem) => self.elem(elem, span),
            ItemKind::Data(data) => self.data(data, data.memory),
            ItemKind::Custom(tree::Custom { name, place, bytes }) => {
                let content = Content::Raw { name: name.clone(), bytes: bytes[..].into() };
                FieldKind::Custom(Custom { place: *place, content })
            }
        };
        self.push(kind, span);
        self.attributes(item, true);
    }

    fn types(&self, definitions: &[TypeDef], is_rec: bool) -> FieldKind<Text> {
        let types = definitions.iter().map(|it| self.scope.types.lower_definition(it)).collect();
        FieldKind::Types(TypeGroup { is_rec, types })
    }

    fn function(&mut self, item: &Item, func: &tree::Func) {
        let priority = self.faults.note(functions::priority(item)).flatten();
        let body = Some(Body { priority, ..Body::default() });
        let func = waxen_ast::Func {
            binder: func.name.into(),
            ty: functions::type_use(&func.ty),
            body: BodyId(0),
        };
        self.parts
            .push(Part { field: Field { kind: FieldKind::Func(func), span: item.span }, body });
        self.attributes(item, true);
    }

    fn global(&mut self, global: &tree::Global, span: Span) -> FieldKind<Text> {
        let (init, ty) =
            self.initialisers.remove(&span).expect("a global that is not imported has a value");
        let ty = GlobalType {
            mutable: global.mutable,
            ty: global.ty.unwrap_or(self.scope.types.lowered(ty)),
        };
        FieldKind::Global(waxen_ast::Global { binder: global.name.into(), ty, init })
    }
}
