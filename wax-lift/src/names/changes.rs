//! The naming lints, which tell where Wax calls something otherwise than the source does.

use waxen_ast::{Binder, CompositeType, Diagnostic, Entity, Space, Span};
use waxen_lint::{Level, Lint};
use waxen_wax_syntax::{is_builtin_type, is_identifier};

use crate::Context;

impl Context<'_> {
    /// For the module's definitions and the fields of its structs.
    pub(crate) fn renamings(&self) -> Vec<Diagnostic> {
        let mut found = Vec::new();
        let is_hidden = |lint| self.options.lints[lint] == Level::Hidden;
        if is_hidden(Lint::NamingConflict) && is_hidden(Lint::ReservedWordRename) {
            return found;
        }
        for &space in Space::ALL {
            let definitions = self.catalog.definitions(space).iter().map(|(it, _)| it);
            for (it, ordinal) in definitions.zip(0..) {
                let name = self.names.of(space, ordinal);
                found.extend(self.renaming(space, it.binder, it.span, name));
            }
        }
        for ((it, _), names) in self.catalog.definitions(Space::Type).iter().zip(&self.names.fields)
        {
            if let Entity::Type(ty) = it.entity
                && let CompositeType::Struct(fields) = &ty.composite
            {
                let renamings = fields.iter().zip(names);
                found.extend(renamings.filter_map(|(it, &name)| {
                    self.renaming(Space::Field, it.binder, it.span, &self.names.field_symbols[name])
                }));
            }
        }
        found
    }

    pub(crate) fn renaming(
        &self,
        space: Space,
        binder: Binder,
        span: Span,
        new: &str,
    ) -> Option<Diagnostic> {
        let old = Some(&self.symbols[binder.debug_name()?]).filter(|&old| old != new)?;
        let (lint, cause) =
            match is_identifier(old) && !(space == Space::Type && is_builtin_type(old)) {
                true => (Lint::NamingConflict, "is taken"),
                false => (Lint::ReservedWordRename, "cannot be a name"),
            };
        self.options.lints.report(lint, || {
            let noun = space.keyword();
            Diagnostic::warning(
                span,
                format!("`{old}` {cause} in Wax, so this {noun} is called `{new}`"),
            )
        })
    }

    pub(crate) fn generated_name(&self, param: Span, name: &str) -> Option<Diagnostic> {
        self.options.lints.report(Lint::GeneratedName, || {
            Diagnostic::warning(
                param,
                format!("this parameter has no name, so it is called `{name}`"),
            )
        })
    }
}
