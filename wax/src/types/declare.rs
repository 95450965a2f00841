//! Checks the definitions of types and aliases.

use rustc_hash::{FxHashMap, FxHashSet};
use waxen_ast::{CompositeType, Id, Span, SubType, Symbol, Text};
use waxen_wax_syntax::is_builtin_type;
use waxen_wax_syntax::tree::{Field, Item, ItemKind, TypeDef};

use super::{Composite, Defined, FieldType, StorageType, Type, Types};
use crate::fault::{Checked, Fault, Faults};
use crate::names::{id_of, name_of};

/// As engines have it.
const MOST_SUPERTYPES: usize = 63;

impl Types<'_> {
    /// Takes in the types and aliases among `items`.
    pub fn declare(&mut self, items: &[&Item], faults: &mut Faults) {
        let mut aliases = Vec::new();
        for item in items {
            if let ItemKind::Alias(name, ty) = item.kind {
                aliases.extend(faults.note(self.declare_name(name)).map(|()| (name, ty)));
            }
            for definition in definitions(item) {
                faults.report(self.declare_name(name_of(definition.ty.binder)));
            }
        }
        self.define_aliases(&aliases, faults);
        for item in items.iter().filter(|item| !definitions(item).is_empty()) {
            self.define_group(definitions(item), item.span, faults);
        }
    }

    /// A definition as WAT has it, with `..` written out.
    pub fn lower_definition(&self, definition: &TypeDef) -> SubType<Text> {
        let mut ty = definition.ty.clone();
        if let Some(fields) = self.written_fields.get(&name_of(ty.binder).symbol) {
            ty.composite = CompositeType::Struct(fields.clone());
        }
        ty
    }

    fn declare_name(&mut self, name: Id) -> Checked {
        let spelling = self.names.written(name.symbol);
        if is_builtin_type(spelling) {
            return Err(Fault::new(name.span, format!("the name `{spelling}` is built in")));
        }
        match *self.declared.entry(name.symbol).or_insert(name.span) {
            first if first == name.span => Ok(()),
            first => Err(Fault::duplicate("a type", spelling, name.span, first)),
        }
    }

    fn define_aliases(&mut self, aliases: &[(Id, Type)], faults: &mut Faults) {
        self.aliases.extend(aliases.iter().map(|&(name, ty)| (name.symbol, ty)));
        for &(_, ty) in aliases {
            self.check(ty, faults);
        }
        let mut unexpanded: FxHashMap<Symbol, Type> = self.aliases.clone();
        for &(name, _) in aliases {
            let (mut chain, mut end) = (FxHashSet::default(), Type::Alias(name));
            while let Type::Alias(link) = end
                && let Some(next) = unexpanded.remove(&link.symbol)
            {
                chain.insert(link.symbol);
                end = next;
            }
            match end {
                Type::Alias(link) if chain.contains(&link.symbol) => {
                    let spelling = self.names.written(link.symbol);
                    faults.add(Fault::new(
                        link.span,
                        format!("the alias `{spelling}` stands for itself"),
                    ));
                }
                _ => end = self.expand(end),
            }
            self.aliases.extend(chain.into_iter().map(|symbol| (symbol, end)));
        }
    }

    fn define_group(&mut self, definitions: &[TypeDef], item: Span, faults: &mut Faults) {
        let is_accepted = |it: &&TypeDef| {
            let name = name_of(it.ty.binder);
            self.declared.get(&name.symbol) == Some(&name.span)
        };
        let definitions: Vec<_> = definitions.iter().filter(is_accepted).collect();
        let names: Vec<_> = definitions.iter().map(|it| name_of(it.ty.binder)).collect();
        // Each is listed at once, since a later one may extend it.
        for definition in &definitions {
            let defined = self.define(definition, item, faults);
            self.defined.insert(defined.name.symbol, defined);
        }
        let mut group: Vec<_> =
            names.iter().filter_map(|it| self.defined.remove(&it.symbol)).collect();
        self.identify(&mut group);
        if let [only @ Defined { is_final: true, supertype: None, .. }] = &group[..]
            && let Some(signature) = only.signature()
        {
            self.signatures.entry(signature.clone()).or_insert(only.name);
        }
        self.defined.extend(group.into_iter().map(|defined| (defined.name.symbol, defined)));
        for (definition, &name) in definitions.iter().zip(&names) {
            let checked = self.get(name).map(|it| self.check_relations(it, definition.ty.span));
            faults.report(checked.unwrap_or(Ok(())));
        }
    }

    fn define(&mut self, definition: &TypeDef, item: Span, faults: &mut Faults) -> Defined {
        let SubType { binder, is_final, describes, descriptor, .. } = definition.ty;
        let name = name_of(binder);
        let written_supertype = definition.ty.supertypes.first().map(|&it| id_of(it));
        let supertype = written_supertype.and_then(|it| faults.note(self.check_supertype(it)));
        let composite = match &definition.ty.composite {
            CompositeType::Func(written) => Composite::Func(self.check_signature(written, faults)),
            CompositeType::Struct(own) => {
                let inherited =
                    definition.inherits.then(|| self.inherited(name, written_supertype));
                let inherited = inherited.and_then(|it| faults.note(it)).unwrap_or_default();
                self.define_struct(name, [inherited, own].concat(), faults)
            }
            CompositeType::Array(element) => Composite::Array(self.check_field(*element, faults)),
            CompositeType::Cont(func) => {
                faults.report(self.check_name(id_of(*func)));
                Composite::Cont(id_of(*func))
            }
        };
        Defined {
            name,
            composite,
            describes: describes.map(id_of),
            descriptor: descriptor.map(id_of),
            supertype: supertype.map(|(name, _)| name),
            is_final,
            depth: supertype.map_or(0, |(_, depth)| depth + 1),
            identity: 0,
            item,
            is_needed: None,
        }
    }

    /// Gives the name back, with the depth of its type.
    fn check_supertype(&self, name: Id) -> Checked<(Id, usize)> {
        self.check_name(name)?;
        let spelling = self.names.written(name.symbol);
        let refuse = |message: String| Err(Fault::new(name.span, message));
        match self.get(name) {
            None => refuse(format!("`{spelling}` must be declared before a type that extends it")),
            Some(base) if base.depth == MOST_SUPERTYPES => {
                refuse(format!("this goes past the limit of {MOST_SUPERTYPES} supertypes"))
            }
            Some(base) => Ok((name, base.depth)),
        }
    }

    fn inherited(&self, name: Id, supertype: Option<Id>) -> Checked<&[Field]> {
        let fields = supertype.and_then(|it| self.written_fields.get(&it.symbol));
        match (fields, supertype) {
            (Some(fields), _) => Ok(fields),
            (None, Some(supertype)) if self.get(supertype).is_none() => Err(Fault::REPORTED),
            (None, _) => Err(Fault::new(name.span, "`..` needs a struct as the supertype")),
        }
    }

    fn define_struct(&mut self, name: Id, written: Vec<Field>, faults: &mut Faults) -> Composite {
        let mut fields: Vec<(Id, FieldType)> = Vec::with_capacity(written.len());
        for (position, field) in written.iter().enumerate() {
            let id = name_of(field.binder);
            let first = *self.field_positions.entry((name.symbol, id.symbol)).or_insert(position);
            if first != position {
                let spelling = self.names.written(id.symbol);
                faults.add(Fault::duplicate("a field", spelling, id.span, fields[first].0.span));
            }
            fields.push((id, self.check_field(field.ty, faults)));
        }
        let mut names: Vec<_> = fields.iter().map(|field| field.0.symbol).collect();
        names.sort_unstable();
        self.structs.entry(names).or_default().push(name);
        self.written_fields.insert(name.symbol, written);
        Composite::Struct(fields)
    }

    fn check_field(&self, mut field: FieldType, faults: &mut Faults) -> FieldType {
        if let StorageType::Val(ty) = &mut field.storage {
            *ty = self.check(*ty, faults);
        }
        field
    }

    /// What can be checked only once the whole group is known.
    fn check_relations(&self, defined: &Defined, span: Span) -> Checked {
        let is_later = |it: &Id| self.get(*it).is_none() && self.check_name(*it).is_ok();
        if let Some(later) = defined.mentions().into_iter().find(is_later) {
            let message = format!("`{}` is declared later", self.names.written(later.symbol));
            let hint = "move it above this type, or put both in one `rec { ... }`";
            return Err(Fault::new(later.span, message).with_hint(hint));
        }
        if let Some(func) = defined.continuation_of()
            && self.get(func).is_some_and(|it| it.signature().is_none())
        {
            return Err(Fault::new(func.span, "a continuation type wraps a function type"));
        }
        self.check_descriptors(defined, span)?;
        self.check_extension(defined)
    }

    fn check_extension(&self, defined: &Defined) -> Checked {
        let Some((name, base)) = defined.supertype.and_then(|it| Some((it, self.get(it)?))) else {
            return Ok(());
        };
        let obstacle = match base.is_final {
            true => Some("that is not declared `open`".to_owned()),
            false => self.obstacle_to_extending(defined, base),
        };
        let Some(obstacle) = obstacle else { return Ok(()) };
        let [own, other] = [defined.name, name].map(|it| self.names.written(it.symbol));
        Err(Fault::new(name.span, format!("`{own}` cannot extend `{other}`: {obstacle}")))
    }

    fn check_descriptors(&self, defined: &Defined, span: Span) -> Checked {
        let own = self.names.written(defined.name.symbol);
        for (partner, is_described) in [(defined.descriptor, true), (defined.describes, false)] {
            let Some(partner) = partner else { continue };
            self.require_descriptors("a descriptor", span)?;
            let other = self.named(partner)?;
            let spelling = self.names.written(partner.symbol);
            let (answer, clause) = if is_described {
                (other.describes, "describes")
            } else {
                (other.descriptor, "descriptor")
            };
            let message = if defined.fields().is_none() {
                "only a struct can have a descriptor or be one".to_owned()
            } else if other.item != defined.item {
                format!("`{own}` and `{spelling}` must be in one `rec {{ ... }}`")
            } else if answer != Some(defined.name) {
                format!("`{spelling}` must have the clause `{clause} {own}`")
            } else if !is_described && other.name.span >= defined.name.span {
                format!("`{spelling}` must be declared before its descriptor")
            } else {
                continue;
            };
            return Err(Fault::new(span, message));
        }
        Ok(())
    }
}

pub(super) fn definitions(item: &Item) -> &[TypeDef] {
    match &item.kind {
        ItemKind::Type(definition) => std::slice::from_ref(definition),
        ItemKind::Rec(definitions) => definitions,
        _ => &[],
    }
}
