//! wabt's ids. They are made plain and distinct here, so that naming takes them as they are.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use waxen_ast::{
    Binary, BlockKind, Body, Code, FieldKind, Func, Member, Module, NameMap, Names, Op, PerSpace,
    Space, Span, Symbol, Symbols, Visitor,
};
use waxen_lexer::is_id_char;

use super::Flags;

/// A name from the symbol table of an object file.
pub type LinkName<'a> = (Space, u32, &'a str);

/// The letter with which an invented id starts.
const LETTERS: [(Space, char); 8] = [
    (Space::Type, 't'),
    (Space::Func, 'f'),
    (Space::Table, 'T'),
    (Space::Memory, 'M'),
    (Space::Global, 'g'),
    (Space::Tag, 'e'),
    (Space::Elem, 'e'),
    (Space::Data, 'd'),
];

pub fn choose(
    module: &mut Module<Binary, impl Code<Binary>>,
    link_names: &[LinkName],
    flags: Flags,
) {
    let given = Some(std::mem::take(&mut module.names)).filter(|_| flags.debug_names);
    let (given, spellings) = (given.unwrap_or_default(), &module.symbols);
    let mut symbols = Symbols::default();
    let mut scopes = PerSpace::<Scope>::default();
    let mut counts = PerSpace::<u32>::default();
    module.fields.iter().flat_map(|it| it.kind.spaces()).for_each(|space| counts[space] += 1);

    for &(space, index, name) in link_names.iter().filter(|it| it.1 < counts[it.0]) {
        scopes[space].rename(index, name, &mut symbols);
    }
    for &space in Space::ALL {
        scopes[space].rename_all(&given.definitions[space], spellings, &mut symbols);
    }
    let mut locals = FxHashMap::<u32, Scope>::default();
    for (&func, names) in given.members(Member::Local) {
        locals.entry(func).or_default().rename_all(names, spellings, &mut symbols);
    }
    let module_name = given.module.map(|name| &spellings[name]).filter(|name| !name.is_empty());
    module.names.module = module_name.map(|name| symbols.intern(&plain(name)));

    if flags.generate_names {
        invent_for_definitions(module, &counts, &mut scopes, &mut symbols);
        let shapes = shapes(module, counts[Space::Func]);
        invent_for_code(&shapes, &mut locals, &mut module.names, &mut symbols);
    }
    for &space in Space::ALL {
        module.names.definitions[space] =
            std::mem::take(&mut scopes[space].names).into_iter().collect();
    }
    let locals = locals.into_iter().map(|(func, scope)| (func, NameMap::from_iter(scope.names)));
    module.names.members_mut(Member::Local).extend(locals);
    module.symbols = Arc::new(symbols);
}

#[derive(Default)]
struct Scope {
    names: BTreeMap<u32, Symbol>,
    taken: FxHashSet<Symbol>,
    /// The last suffix that was tried for each name that came twice.
    suffixes: FxHashMap<(Symbol, char), u32>,
}

impl Scope {
    fn rename_all(&mut self, names: &NameMap, spellings: &Symbols, symbols: &mut Symbols) {
        names.iter().for_each(|(index, name)| self.rename(index, &spellings[name], symbols));
    }

    fn rename(&mut self, index: u32, name: &str, symbols: &mut Symbols) {
        self.bind(index, name, '.', symbols);
    }

    fn suggest(&mut self, index: u32, name: &str, symbols: &mut Symbols) {
        if !self.names.contains_key(&index) {
            self.bind(index, name, '_', symbols);
        }
    }

    fn bind(&mut self, index: u32, name: &str, separator: char, symbols: &mut Symbols) {
        if name.is_empty() {
            return;
        }
        let name = plain(name);
        let wanted = symbols.intern(&name);
        let mut symbol = wanted;
        while !self.taken.insert(symbol) {
            let suffix = self.suffixes.entry((wanted, separator)).or_default();
            *suffix += 1;
            symbol = symbols.intern(&format!("{name}{separator}{suffix}"));
        }
        self.names.insert(index, symbol);
    }
}

fn plain(name: &str) -> String {
    name.bytes().map(|byte| if is_id_char(byte) { char::from(byte) } else { '_' }).collect()
}

fn invent_for_definitions<C>(
    module: &Module<Binary, C>,
    counts: &PerSpace<u32>,
    scopes: &mut PerSpace<Scope>,
    symbols: &mut Symbols,
) {
    let mut imported = PerSpace::<u32>::default();
    for field in &module.fields {
        match &field.kind {
            FieldKind::Import(import) => {
                let (item, space) = (&import.items[0], import.items[0].ty.kind().space());
                let name = format!("{}.{}", import.module, item.name);
                scopes[space].suggest(imported[space], &name, symbols);
                imported[space] += 1;
            }
            FieldKind::Export(export) if export.target < counts[export.kind.space()] => {
                scopes[export.kind.space()].suggest(export.target, &export.name, symbols);
            }
            _ => {}
        }
    }
    for (space, letter) in LETTERS {
        for index in 0..counts[space] {
            scopes[space].suggest(index, &format!("{letter}{index}"), symbols);
        }
    }
}

/// What there is to name in a function: a letter for each local and for each block.
struct Shape {
    func: u32,
    locals: Vec<u8>,
    blocks: Vec<u8>,
}

impl Visitor<Binary> for Shape {
    fn begin(&mut self, body: &Body<Binary>) {
        self.locals.extend(body.locals.iter().map(|_| b'l'));
    }

    fn instr(&mut self, op: &Op<Binary>, _: Span) {
        self.blocks.extend(block_letter(op));
    }
}

fn shapes(module: &Module<Binary, impl Code<Binary>>, func_count: u32) -> Vec<Shape> {
    let types: Vec<_> = module.fields.iter().flat_map(|field| field.kind.types()).collect();
    let funcs: Vec<_> = module.funcs().collect();
    let funcs: Vec<_> = (func_count - funcs.len() as u32..).zip(funcs).collect();
    let shape = |&(index, func): &(u32, &Func<Binary>)| {
        let signature = types.get(func.ty as usize).and_then(|ty| ty.as_func());
        let locals = vec![b'p'; signature.map_or(0, |it| it.params.len())];
        let mut shape = Shape { func: index, locals, blocks: Vec::new() };
        // Printing meets the same errors.
        module.code.visit(func.body, &mut Vec::new(), &mut shape);
        shape
    };
    let batches = waxen_parallel::batches(&funcs, |(_, func)| module.code.weight(func.body));
    let shapes = waxen_parallel::map(&batches, |batch| batch.iter().map(shape).collect::<Vec<_>>());
    shapes.into_iter().flatten().collect()
}

fn block_letter(op: &Op<Binary>) -> Option<u8> {
    match op {
        Op::Block { kind: BlockKind::Block, .. } => Some(b'B'),
        Op::Block { kind: BlockKind::Loop, .. } => Some(b'L'),
        Op::Block { kind: BlockKind::If, .. } => Some(b'I'),
        Op::Block { kind: BlockKind::Try, .. } | Op::TryTable(_) => Some(b'T'),
        _ => None,
    }
}

fn invent_for_code(
    shapes: &[Shape],
    locals: &mut FxHashMap<u32, Scope>,
    names: &mut Names,
    symbols: &mut Symbols,
) {
    let spell = |letter: u8, index: u32| format!("{}{index}", char::from(letter));
    let mut known = FxHashMap::default();
    for shape in shapes {
        let mut numbered = |letters: &[u8]| -> NameMap {
            let name = |(index, &letter)| {
                let intern = || symbols.intern(&spell(letter, index));
                (index, *known.entry((letter, index)).or_insert_with(intern))
            };
            (0..).zip(letters).map(name).collect()
        };
        names.members_mut(Member::Label).insert(shape.func, numbered(&shape.blocks));
        let Some(scope) = locals.get_mut(&shape.func) else {
            names.members_mut(Member::Local).insert(shape.func, numbered(&shape.locals));
            continue;
        };
        for (index, &letter) in (0..).zip(&shape.locals) {
            scope.suggest(index, &spell(letter, index), symbols);
        }
    }
}
