//! Turns ids into indices and inline signatures into types.

mod names;
mod references;
mod resolver;
mod rules;
mod scope;
mod signatures;
mod survey;

use std::borrow::Cow;

use waxen_ast::{
    Binary, Body, BodyId, Code, Convert, Data, Diagnosed, Diagnostic, Field, FieldKind, Index,
    Module, Numbering, Space, Span, Text, TypeUse, Visitor, unless_faulty,
};
use waxen_conditions::Settings;

pub use self::names::Naming;
use self::resolver::Resolver;
use self::scope::Scope;
use self::survey::Survey;
use crate::dialect;

/// How to read a module.
#[derive(Clone, Copy, Debug)]
pub struct Options<'a> {
    /// They must decide every condition that is reached.
    pub settings: &'a Settings,
    /// Whether to take standard text alone: no dialect, no import after a definition, and no
    /// declaration added for a `ref.func`.
    pub strict: bool,
    /// Which names the result keeps.
    pub naming: Naming,
}

/// Resolves the fields of `text` now, and each body when it is asked for.
///
/// # Errors
/// The module is malformed outside its bodies. The errors inside them are then given too.
pub fn resolve<'a>(
    text: &'a Module<Text>,
    options: Options,
) -> Diagnosed<Module<Binary, Resolving<'a>>> {
    let survey = Survey::of(text);
    if survey.dialect.is_empty() {
        return resolve_standard(Cow::Borrowed(text), survey, options);
    }
    if options.strict {
        unless_faulty((), survey.dialect.into_iter().filter_map(rules::no_dialect).collect())?;
    }
    let text = dialect::expand(text, options.settings)?;
    let survey = Survey::of(&text);
    resolve_standard(Cow::Owned(text), survey, options)
}

/// The first `ref.func` in a body to each function that nothing declares.
pub fn undeclared_references(text: &Module<Text>) -> Vec<(Index, Span)> {
    let (survey, mut ignored) = (Survey::of(text), Vec::new());
    let scope = Scope::new(text, survey.signatures, &mut ignored);
    let fields = resolve_fields(&mut Resolver::new(&scope, &mut ignored), &text.fields);
    references::undeclared(&fields, survey.references, &scope)
}

/// The types that the inline signatures of `text` add, unless the dialect has a say in them.
pub fn implicit_types(text: &Module<Text>) -> Vec<Field<Text>> {
    let survey = Survey::of(text);
    if !survey.dialect.is_empty() {
        return Vec::new();
    }
    Scope::new(text, survey.signatures, &mut Vec::new()).implicit_types().collect()
}

fn resolve_standard<'a>(
    text: Cow<'a, Module<Text>>,
    mut survey: Survey,
    options: Options,
) -> Diagnosed<Module<Binary, Resolving<'a>>> {
    let mut errors = std::mem::take(&mut survey.errors);
    rules::known_call_targets(&text.fields, &survey.call_targets, &mut survey.unsuitable_hints);
    rules::single_start(&text.fields, &mut errors);
    if options.strict {
        rules::imports_first(&text.fields, &mut errors);
        rules::no_numeric_data(&text.fields, &mut errors);
    }
    let scope = Scope::new(&text, survey.signatures, &mut errors);
    let resolve_all = || {
        let mut resolver = Resolver::new(&scope, &mut errors).suggesting();
        let mut fields = resolve_fields(&mut resolver, &text.fields);
        fields.extend(scope.implicit_types().map(|field| resolver.field(&field)));
        fields
    };
    let collect_names = || names::collect(&text, &scope, survey.labels, options.naming);
    let (mut fields, names) =
        waxen_parallel::join(8 * text.fields.len(), resolve_all, collect_names);
    if !options.strict {
        let undeclared = references::undeclared(&fields, survey.references, &scope);
        fields.extend(references::declaration(&undeclared, &scope));
    }
    let symbols = text.symbols.clone();
    let code = Resolving { text, scope, unsuitable_hints: survey.unsuitable_hints };
    if !errors.is_empty() {
        errors.extend(code.errors());
    }
    unless_faulty(Module { binder: (), fields, code, names, symbols, comments: vec![] }, errors)
}

fn resolve_fields(resolver: &mut Resolver, fields: &[Field<Text>]) -> Vec<Field<Binary>> {
    let mut numbering = Numbering::new(fields);
    let resolve = |field: &Field<Text>| {
        for definition in field.definitions() {
            let index = numbering.next(&definition);
            if !matches!(definition.space, Space::Elem | Space::Data) {
                resolver.owner = index;
            }
        }
        let mut field = resolver.field(field);
        // The first memory has a shorter encoding, whether or not the text names it.
        if let FieldKind::Data(Data { destination: Some(destination), .. }) = &mut field.kind {
            destination.target.take_if(|memory| *memory == 0);
        }
        field
    };
    fields
        .iter()
        .filter(|field| !matches!(field.kind, FieldKind::Dialect(_)))
        .map(resolve)
        .collect()
}

/// The bodies of a text module, each resolved when it is asked for.
pub struct Resolving<'a> {
    text: Cow<'a, Module<Text>>,
    scope: Scope,
    unsuitable_hints: Vec<Diagnostic>,
}

impl Resolving<'_> {
    /// The module that the bodies come from, with its dialect expanded.
    pub fn text(&self) -> &Module<Text> {
        &self.text
    }

    /// Hints on instructions that take none of their kind. They make the module invalid, although
    /// no validator of binaries reads them.
    pub fn unsuitable_hints(&self) -> &[Diagnostic] {
        &self.unsuitable_hints
    }

    /// The errors of all bodies. Unlike [`Code::body`], this looks for what a misspelt id may mean.
    pub fn errors(&self) -> Vec<Diagnostic> {
        let mut errors = Vec::new();
        let mut resolver = Resolver::new(&self.scope, &mut errors).suggesting();
        for func in self.text.funcs() {
            resolver.function(&func.ty, &self.text.code[func.body]);
        }
        errors
    }

    fn type_of(&self, id: BodyId) -> &TypeUse {
        match &self.text.fields[self.scope.field_of(id)].kind {
            FieldKind::Func(func) => &func.ty,
            _ => unreachable!("a body belongs to a function"),
        }
    }
}

impl Code<Binary> for Resolving<'_> {
    fn body(&self, id: BodyId, errors: &mut Vec<Diagnostic>) -> Cow<'_, Body<Binary>> {
        Cow::Owned(
            Resolver::new(&self.scope, errors).function(self.type_of(id), &self.text.code[id]),
        )
    }

    fn visit(&self, id: BodyId, errors: &mut Vec<Diagnostic>, visitor: &mut impl Visitor<Binary>) {
        let (body, mut resolver) = (&self.text.code[id], Resolver::new(&self.scope, errors));
        visitor.begin(&resolver.enter(self.type_of(id), body));
        for instr in &body.instrs {
            resolver.show(&instr.op, instr.span, visitor);
        }
        visitor.end(body.end);
    }

    fn weight(&self, id: BodyId) -> usize {
        self.text.code.weight(id)
    }
}
