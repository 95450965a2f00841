//! A Wax name for every definition: its own, or else that of its export or import, or else one made
//! of its number.

mod changes;
mod namer;

use rustc_hash::FxHashMap;
use waxen_ast::typing::Catalog;
use waxen_ast::{
    CompositeType, DialectField, Entity, Field, FieldKind, PerSpace, Space, StructField, Symbol,
    Symbols, Text,
};
use waxen_wax_syntax::is_builtin_type;

use crate::branches::Branches;
use crate::items::Exports;

pub use namer::{Namer, identifier};

/// The spaces whose names can stand where a local's can.
const VALUES: [Space; 6] =
    [Space::Func, Space::Global, Space::Memory, Space::Table, Space::Elem, Space::Data];

const WEIGHT_OF_A_NAME: usize = 16;

pub struct Names {
    values: Namespace,
    tags: Namespace,
    types: Namespace,
    aliases: FxHashMap<Symbol, Symbol>,
    /// By the ordinal of their type.
    pub fields: Vec<Vec<Symbol>>,
    pub field_symbols: Symbols,
}

#[derive(Default)]
struct Namespace {
    symbols: Symbols,
    namer: Namer,
    /// By ordinal.
    definitions: PerSpace<Vec<Symbol>>,
}

impl Names {
    pub fn new(
        fields: &[Field<Text>],
        symbols: &Symbols,
        catalog: &Catalog,
        branches: &Branches,
        exports: &Exports,
    ) -> Self {
        let sources = Sources { fields, symbols, catalog, branches, exports };
        let (values, (mut types, (field_names, field_symbols))) = waxen_parallel::join(
            fields.len() * WEIGHT_OF_A_NAME,
            || sources.name_spaces(&VALUES, |_| false),
            || (sources.name_spaces(&[Space::Type], is_reserved_for_types), sources.name_fields()),
        );
        let mut aliases = FxHashMap::default();
        for field in fields {
            if let FieldKind::Dialect(DialectField::Alias(id, _)) = field.kind {
                let wish = &symbols[id.symbol];
                let claim = || types.namer.claim(&mut types.symbols, wish, is_reserved_for_types);
                aliases.entry(id.symbol).or_insert_with(claim);
            }
        }
        let tags = sources.name_spaces(&[Space::Tag], |_| false);
        Self { values, tags, types, aliases, fields: field_names, field_symbols }
    }

    pub fn of(&self, space: Space, ordinal: u32) -> &str {
        let namespace = match space {
            Space::Type => &self.types,
            Space::Tag => &self.tags,
            _ => &self.values,
        };
        &namespace.symbols[namespace.definitions[space][ordinal as usize]]
    }

    pub fn of_alias(&self, alias: Symbol) -> Option<&str> {
        Some(&self.types.symbols[*self.aliases.get(&alias)?])
    }

    /// Whether a local must not be called `name`.
    pub fn is_value(&self, name: &str) -> bool {
        self.values.symbols.get(name).is_some()
    }
}

struct Sources<'a> {
    fields: &'a [Field<Text>],
    symbols: &'a Symbols,
    catalog: &'a Catalog<'a>,
    branches: &'a Branches<'a>,
    exports: &'a Exports,
}

/// What a definition would be called. At most one of the three is set.
#[derive(Clone, Copy)]
struct Wish<'a> {
    space: Space,
    own: Option<&'a str>,
    /// The name of its export or import.
    borrowed: Option<&'a str>,
    /// An earlier definition that stands for it in another branch.
    twin: Option<usize>,
}

impl<'a> Sources<'a> {
    /// Names the definitions of `spaces`, which share one namespace.
    fn name_spaces(&self, spaces: &[Space], is_reserved: fn(&str) -> bool) -> Namespace {
        let wishes: Vec<_> = spaces.iter().flat_map(|&space| self.wishes(space)).collect();
        let mut namespace = Namespace::default();
        let Namespace { symbols, namer, definitions } = &mut namespace;
        let own = namer.claim_all(symbols, wishes.iter().map(|it| it.own), is_reserved);
        let borrowed = namer.claim_all(symbols, wishes.iter().map(|it| it.borrowed), is_reserved);
        for ((wish, own), borrowed) in wishes.iter().zip(own).zip(borrowed) {
            let named = &mut definitions[wish.space];
            let name = own.or(borrowed).unwrap_or_else(|| match wish.twin {
                Some(twin) => named[twin],
                None => namer.claim(symbols, &numbered(wish.space, named.len()), is_reserved),
            });
            named.push(name);
        }
        namespace
    }

    /// A field without a name takes the one that it has in the supertype.
    fn name_fields(&self) -> (Vec<Vec<Symbol>>, Symbols) {
        let (mut named, mut symbols) = (Vec::<Vec<_>>::new(), Symbols::default());
        for (definition, _) in self.catalog.definitions(Space::Type) {
            let Entity::Type(ty) = definition.entity else { continue };
            let fields = match &ty.composite {
                CompositeType::Struct(fields) => &fields[..],
                _ => &[],
            };
            let inherited = (ty.supertypes.first())
                .and_then(|&it| named.get(self.catalog.sole(Space::Type, it)? as usize))
                .map_or(&[][..], Vec::as_slice);
            let own = |it: &StructField<Text>| Some(&self.symbols[it.binder.debug_name()?]);
            let mut namer = Namer::default();
            let names = namer.claim_all(&mut symbols, fields.iter().map(own), |_| false);
            let complete = |(position, name): (usize, Option<_>)| {
                name.unwrap_or_else(|| {
                    let inherited = inherited.get(position).map(|&it| symbols[it].to_owned());
                    let wish = inherited.unwrap_or_else(|| format!("f{position}"));
                    namer.claim(&mut symbols, &wish, |_| false)
                })
            };
            let names = names.into_iter().enumerate().map(complete).collect();
            named.push(names);
        }
        (named, symbols)
    }

    fn wishes(&self, space: Space) -> Vec<Wish<'a>> {
        let definitions = self.catalog.definitions(space);
        let mut first_with_id = FxHashMap::default();
        let mut wishes = Vec::<Wish>::with_capacity(definitions.len());
        let mut import_names = self.import_names(space);
        for (ordinal, &(definition, field)) in definitions.iter().enumerate() {
            let twin = match definition.binder.id {
                Some(id) => Some(*first_with_id.entry(id.symbol).or_insert(ordinal)),
                None => ordinal.checked_sub(1).filter(|&last| {
                    matches!(space, Space::Memory | Space::Table)
                        && wishes[last].twin.is_none()
                        && definitions[last].0.binder.id.is_none()
                        && self.branches.follows(field, definitions[last].1) == Some(false)
                }),
            };
            let import_name = import_names.next().filter(|it| is_telling(it));
            let mut wish = Wish { space, own: None, borrowed: None, twin: None };
            match (twin.filter(|&twin| twin < ordinal), definition.binder.debug_name()) {
                (Some(twin), _) => wish.twin = Some(twin),
                (None, Some(name)) => wish.own = Some(&self.symbols[name]),
                (None, None) => wish.borrowed = import_name.or(self.export_name(space, ordinal)),
            }
            wishes.push(wish);
        }
        wishes
    }

    fn export_name(&self, space: Space, ordinal: usize) -> Option<&'a str> {
        self.exports.of(space, ordinal as u32).iter().find_map(|&at| match &self.fields[at].kind {
            FieldKind::Export(export) => Some(&*export.name).filter(|it| is_telling(it)),
            _ => None,
        })
    }

    /// By ordinal, since imports come first.
    fn import_names(&self, space: Space) -> impl Iterator<Item = &'a str> {
        let items = self.fields.iter().flat_map(|field| match &field.kind {
            FieldKind::Import(import) => &import.items[..],
            _ => &[],
        });
        items.filter(move |it| it.ty.kind().space() == space).map(|it| &*it.name)
    }
}

fn is_telling(name: &str) -> bool {
    name.bytes().any(|it| it.is_ascii_alphabetic())
}

/// `atomic::` is a path, as the name of a continuation type is.
fn is_reserved_for_types(name: &str) -> bool {
    is_builtin_type(name) || name == "atomic"
}

fn numbered(space: Space, ordinal: usize) -> String {
    match (space, ordinal) {
        (Space::Memory, 0) => "mem".into(),
        (Space::Table, 0) => "tab".into(),
        (Space::Memory, _) => format!("mem{ordinal}"),
        (Space::Table, _) => format!("tab{ordinal}"),
        (Space::Type, _) => format!("t{ordinal}"),
        (Space::Global, _) => format!("g{ordinal}"),
        (Space::Tag, _) => format!("tag{ordinal}"),
        (Space::Elem, _) => format!("elem{ordinal}"),
        (Space::Data, _) => format!("data{ordinal}"),
        _ => format!("func{ordinal}"),
    }
}
