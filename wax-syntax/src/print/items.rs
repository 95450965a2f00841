//! Items, attributes and conditions.

use std::mem::discriminant;

use waxen_ast::{Comparison, Condition, Place, Setting, Span};

use super::layout::Step;
use super::{Printer, Rows, Sink, deeper};
use crate::tree::*;

impl<S: Sink> Printer<'_, S> {
    pub fn items(&mut self, items: &[ItemId]) {
        let mut previous = None;
        for item in items.iter().map(|&id| &self.module[id]) {
            let is_apart = previous.is_some_and(|previous| stand_apart(previous, item));
            self.sink.line(first_span(item).start, is_apart);
            deeper(|| self.attributed(item, Step::Line));
            previous = Some(item);
        }
    }

    fn attributed(&mut self, item: &Item, gap: Step) {
        for attribute in &item.attributes {
            self.attribute(&attribute.kind);
            self.sink.step(gap);
        }
        self.item(item);
    }

    fn item(&mut self, item: &Item) {
        match &item.kind {
            ItemKind::ModuleName(name) => {
                self.enclosed("#![", "]", |it| it.setting("module", name))
            }
            ItemKind::Feature(name) => self.enclosed("#![", "]", |it| it.setting("feature", name)),
            ItemKind::Type(ty) => self.type_def(ty),
            ItemKind::Rec(types) => {
                self.word("rec");
                self.lines(item.span, types, |it| it.ty.span, Self::type_def);
            }
            ItemKind::Alias(name, ty) => self.declaration("type", Some(*name), |it| {
                it.infix("=");
                it.val_type(ty);
            }),
            ItemKind::Import(import) => self.import(import, item.span),
            ItemKind::Func(func) => self.func(func),
            ItemKind::Global(Global { name, mutable, ty, value }) => {
                self.declaration(if *mutable { "let" } else { "const" }, Some(*name), |it| {
                    it.annotation(ty.as_ref());
                    it.initialiser(*value);
                });
            }
            ItemKind::Memory(memory) => self.memory(memory, item.span),
            ItemKind::Table(table) => {
                self.declaration("table", Some(table.name), |it| it.table(table))
            }
            ItemKind::Tag(name, ty) => {
                self.declaration("tag", Some(*name), |it| it.type_use(ty, false))
            }
            ItemKind::Elem(elem) => self.declaration("elem", elem.name, |it| it.elem(elem)),
            ItemKind::Data(data) => self.data(data),
            ItemKind::Custom(custom) => self.custom(custom),
            ItemKind::Conditional(conditional) => {
                self.conditional(conditional, |it, group| {
                    it.braced(group.span, !group.items.is_empty(), |it| it.items(&group.items))
                });
            }
        }
    }

    /// `keyword name rest;`
    fn declaration(&mut self, keyword: &str, name: Option<Name>, rest: impl FnOnce(&mut Self)) {
        self.word(keyword);
        self.name_or_blank(name);
        rest(self);
        self.token(";");
    }

    /// Braces with a line for each member.
    pub fn lines<T>(
        &mut self,
        span: Span,
        members: &[T],
        span_of: impl Fn(&T) -> Span,
        print: impl Fn(&mut Self, &T),
    ) {
        self.braced(span, !members.is_empty(), |it| {
            for member in members {
                it.sink.line(span_of(member).start, false);
                print(it, member);
            }
        });
    }

    fn import(&mut self, import: &Import, span: Span) {
        self.word("import");
        self.string(&import.module);
        self.space();
        let module = self.module;
        match &import.items[..] {
            &[only] if !import.is_block => self.attributed(&module[only], Step::Space),
            items => self.lines(
                span,
                items,
                |&id| first_span(&module[id]),
                |it, &id| it.attributed(&module[id], Step::Line),
            ),
        }
    }

    fn func(&mut self, func: &Func) {
        self.word("fn");
        self.name(func.name);
        self.type_use(&func.ty, func.is_exact);
        let Some(body) = func.body else { return self.token(";") };
        self.space();
        self.labelling(func.label);
        self.block(body);
    }

    fn memory(&mut self, memory: &Memory, span: Span) {
        self.word("memory");
        self.named(memory.name);
        self.token(if memory.is_64 { "i64" } else { "i32" });
        self.limits(memory.limits);
        if let Some(size) = memory.page_size {
            self.infix("pagesize");
            self.integer(size, false);
        }
        if memory.shared {
            self.space();
            self.token("shared");
        }
        if memory.data.is_empty() {
            return self.token(";");
        }
        self.space();
        self.lines(span, &memory.data, |data| data.span, Self::data);
    }

    fn table(&mut self, table: &Table) {
        self.word(":");
        if table.is_64 {
            self.word("i64");
        }
        self.ref_type(&table.element);
        self.limits(table.limits);
        self.initialiser(table.value);
    }

    fn limits(&mut self, limits: Option<Limits>) {
        if let Some(Limits { min, max, .. }) = limits {
            self.space();
            self.bracketed([min].into_iter().chain(max), |it, size| it.integer(size, false));
        }
    }

    fn elem(&mut self, elem: &Elem) {
        self.word(":");
        self.ref_type(&elem.element);
        if let Some((table, offset)) = elem.active {
            self.placement(Some(table), offset);
        }
        self.infix("=");
        self.enclosed("[", "]", |it| it.arguments(elem.elements));
    }

    /// ` @ target[offset]`
    fn placement(&mut self, target: Option<Name>, offset: ExprId) {
        self.infix("@");
        target.into_iter().for_each(|target| self.name(target));
        self.enclosed("[", "]", |it| it.expr(offset));
    }

    fn data(&mut self, data: &Data) {
        self.declaration("data", data.name, |it| {
            data.offset.into_iter().for_each(|offset| it.placement(data.memory, offset));
            let [first, rest @ ..] = &data.chunks[..] else { return };
            it.infix("=");
            it.chunk(first);
            for chunk in rest {
                it.continued(|it| {
                    it.word("++");
                    it.chunk(chunk);
                });
            }
        });
    }

    fn chunk(&mut self, chunk: &Chunk) {
        match chunk {
            Chunk::Bytes(bytes) => self.string(bytes),
            Chunk::Numbers(run) => self.enclosed("[", "]", |it| {
                it.token(run.ty.keyword());
                it.word(":");
                it.arguments(run.numbers);
            }),
            Chunk::Vectors(vectors) => self.enclosed("[", "]", |it| {
                it.token("v128");
                it.word(":");
                it.separated(Rows::OneEach, vectors, |it, vector| {
                    it.token(vector.ty.keyword());
                    it.enclosed("(", ")", |it| it.arguments(vector.numbers));
                });
            }),
        }
    }

    fn custom(&mut self, custom: &Custom) {
        self.word("custom");
        self.string(&custom.name);
        let place = match custom.place {
            Place::First => Some(("before", "first")),
            Place::Before(section) => Some(("before", section.keyword())),
            Place::After(section) => Some(("after", section.keyword())),
            Place::Last => None,
        };
        if let Some((side, section)) = place {
            self.infix(side);
            self.token(section);
        }
        self.infix("=");
        self.string(&custom.bytes);
        self.token(";");
    }

    fn attribute(&mut self, attribute: &AttributeKind) {
        self.token("#[");
        match attribute {
            AttributeKind::Export { name: None, .. } => self.token("export"),
            AttributeKind::Export { name: Some(name), .. } => self.setting("export", name),
            AttributeKind::Import(name) => self.setting("import", name),
            AttributeKind::Start { .. } => self.token("start"),
            AttributeKind::Priority(priority) => self.priority("priority", *priority),
            AttributeKind::Optimization(priority) => self.priority("optimization", *priority),
            AttributeKind::RunOnce => self.token("run_once"),
        }
        if let AttributeKind::Export { guard: Some(guard), .. }
        | AttributeKind::Start { guard: Some(guard) } = attribute
        {
            self.word(",");
            self.guard(guard);
        }
        self.token("]");
    }

    fn setting(&mut self, key: &str, value: &str) {
        self.word(key);
        self.word("=");
        self.string(value);
    }

    fn priority(&mut self, key: &str, value: u32) {
        self.word(key);
        self.word("=");
        self.integer(value.into(), false);
    }

    pub fn conditional<T>(&mut self, conditional: &Conditional<T>, branch: impl Fn(&mut Self, &T)) {
        self.enclosed("#[", "]", |it| it.guard(&conditional.condition));
        self.space();
        branch(self, &conditional.then);
        if let Some(otherwise) = &conditional.otherwise {
            self.space();
            self.enclosed("#[", "]", |it| it.token("else"));
            self.space();
            branch(self, otherwise);
        }
    }

    fn guard(&mut self, condition: &Condition) {
        self.token("if");
        self.enclosed("(", ")", |it| it.condition(condition));
    }

    fn condition(&mut self, condition: &Condition) {
        let (combinator, operands) = match condition {
            Condition::Variable(variable) => return self.token(&variable.name),
            Condition::Compare(comparison, variable, setting) => {
                self.token(&variable.name);
                self.infix(if *comparison == Comparison::Ne { "!=" } else { comparison.keyword() });
                return match setting {
                    Setting::Bool(truth) => self.token(&truth.to_string()),
                    Setting::String(text) => self.string(text),
                    Setting::Version(parts) => {
                        self.parenthesised(*parts, |it, part| it.integer(part.into(), false))
                    }
                };
            }
            Condition::Not(operand) => ("not", std::slice::from_ref(&**operand)),
            Condition::And(operands) => ("all", &operands[..]),
            Condition::Or(operands) => ("any", &operands[..]),
        };
        self.token(combinator);
        self.parenthesised(operands, Self::condition);
    }
}

fn first_span(item: &Item) -> Span {
    item.attributes.first().map_or(item.span, |first| first.span)
}

/// Only one-line items of one kind stand together.
fn stand_apart(first: &Item, second: &Item) -> bool {
    use ItemKind::{Alias, Feature, ModuleName, Type};
    let is_tall = |item: &Item| match &item.kind {
        ItemKind::Func(func) => func.body.is_some(),
        ItemKind::Import(import) => import.is_block,
        kind => matches!(kind, ItemKind::Rec(_) | ItemKind::Conditional(_)),
    };
    let are_alike = match (&first.kind, &second.kind) {
        (ModuleName(_) | Feature(_), ModuleName(_) | Feature(_))
        | (Type(_) | Alias(..), Type(_) | Alias(..)) => true,
        (first, second) => discriminant(first) == discriminant(second),
    };
    is_tall(first) || is_tall(second) || !are_alike
}
