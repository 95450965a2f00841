//! Instances, and how a module becomes one.

use std::ops::Range;

use wasmparser::ExternalKind;

use super::{Bits, Pause, Vm, span};
use crate::module::{Export, Expression, Mode};
use crate::ops::Constant;
use crate::{FuncType, Module, RefType, Result, Subject, Trap, ValType, lower, thread};

/// What each index of a module stands for in the store.
pub struct Instance {
    pub module: Module,
    pub functions: Vec<u32>,
    pub tables: Vec<u32>,
    pub memories: Vec<u32>,
    pub globals: Vec<u32>,
    pub tags: Vec<u32>,
    pub elements: Vec<Vec<u64>>,
    /// Ranges of the module's bytes.
    pub data: Vec<Range<usize>>,
}

/// Something of the store's that can be imported.
#[derive(Clone, Copy)]
pub enum Item {
    Function(u32),
    Table(u32),
    Memory(u32),
    Global(u32),
    Tag(u32),
}

impl Instance {
    pub fn item(&self, export: &Export) -> Item {
        let index = export.index as usize;
        match export.kind {
            ExternalKind::Func | ExternalKind::FuncExact => Item::Function(self.functions[index]),
            ExternalKind::Table => Item::Table(self.tables[index]),
            ExternalKind::Memory => Item::Memory(self.memories[index]),
            ExternalKind::Global => Item::Global(self.globals[index]),
            ExternalKind::Tag => Item::Tag(self.tags[index]),
        }
    }

    pub(super) fn data_span(&self, segment: u32, start: u64, count: u64) -> Result<&[u8], Trap> {
        let bytes = &self.module.0.bytes[self.data[segment as usize].clone()];
        Ok(&bytes[span(start, count, bytes.len()).ok_or(Trap::MemoryOutOfBounds)?])
    }

    pub(super) fn element_span(
        &self,
        segment: u32,
        start: u64,
        count: u64,
    ) -> Result<&[u64], Trap> {
        let elements = &self.elements[segment as usize];
        Ok(&elements[span(start, count, elements.len()).ok_or(Trap::TableOutOfBounds)?])
    }

    fn import(&mut self, item: Item) {
        match item {
            Item::Function(id) => self.functions.push(id),
            Item::Table(id) => self.tables.push(id),
            Item::Memory(id) => self.memories.push(id),
            Item::Global(id) => self.globals.push(id),
            Item::Tag(id) => self.tags.push(id),
        }
    }
}

impl Vm {
    /// Does all but call the start function. The `imports` must match what the module asks for.
    pub fn instantiate(&mut self, module: &Module, imports: &[Item]) -> Result<u32> {
        let id = self.allocate_instance(module, imports)?;
        self.initialise(id, module)?;
        self.apply_segments(id, module)?;
        Ok(id as u32)
    }

    fn allocate_instance(&mut self, module: &Module, imports: &[Item]) -> Result<usize> {
        let (id, contents) = (self.instances.len(), &*module.0);
        let (functions, tables, memories, globals, tags) = Default::default();
        let elements = vec![Vec::new(); contents.elements.len()];
        let data = contents.data.iter().map(|segment| segment.contents.clone()).collect();
        let mut new = Instance {
            module: module.clone(),
            functions,
            tables,
            memories,
            globals,
            tags,
            elements,
            data,
        };
        new.functions.reserve_exact(contents.functions.len());
        self.functions.reserve(contents.functions.len());
        imports.iter().for_each(|&item| new.import(item));
        for &ty in &contents.memories[new.memories.len()..] {
            new.memories.push(self.add_memory(ty)?);
        }
        for &ty in &contents.tables[new.tables.len()..] {
            new.tables.push(self.add_table(ty, 0)?);
        }
        for &ty in &contents.globals[new.globals.len()..] {
            new.globals.push(self.add_global(ty, Bits::default()));
        }
        for &ty in &contents.tags[new.tags.len()..] {
            new.tags.push(self.add_tag(ty));
        }
        for (index, &ty) in contents.functions.iter().enumerate().skip(new.functions.len()) {
            new.functions.push(self.add_function(
                ty,
                id as u32,
                index as u32,
                new.memories.first().copied(),
            ));
        }
        self.instances.push(new);
        Ok(id)
    }

    /// Evaluates the globals, the tables and the element segments.
    fn initialise(&mut self, id: usize, module: &Module) -> Result<()> {
        let contents = &*module.0;
        let first_global = contents.globals.len() - contents.global_values.len();
        for (value, index) in contents.global_values.iter().zip(first_global..) {
            let global = self.instances[id].globals[index] as usize;
            self.globals[global].value =
                self.evaluate(id, value, contents.globals[index].content)?;
        }
        let first_table = contents.tables.len() - contents.table_values.len();
        for (value, index) in contents.table_values.iter().zip(first_table..) {
            let [value, _] = self.evaluate(id, value, ValType::Ref(RefType::ANYREF))?;
            if value != 0 {
                self.tables[self.instances[id].tables[index] as usize].elements.fill(value);
            }
        }
        for (index, segment) in contents.elements.iter().enumerate() {
            self.instances[id].elements[index].reserve_exact(segment.contents.len());
            for value in &segment.contents {
                let [value, _] = self.evaluate(id, value, ValType::Ref(RefType::ANYREF))?;
                self.instances[id].elements[index].push(value);
            }
        }
        Ok(())
    }

    fn apply_segments(&mut self, id: usize, module: &Module) -> Result<()> {
        for (index, segment) in module.0.elements.iter().enumerate() {
            if let Mode::Active { target, offset } = &segment.mode {
                let [to, _] = self.evaluate(id, offset, ValType::I64)?;
                self.init_table(id, *target, index as u32, [to, 0, segment.contents.len() as u64])?;
            }
            if !matches!(segment.mode, Mode::Passive) {
                self.instances[id].elements[index] = Vec::new();
            }
        }
        for (index, segment) in module.0.data.iter().enumerate() {
            if let Mode::Active { target, offset } = &segment.mode {
                let [to, _] = self.evaluate(id, offset, ValType::I64)?;
                self.init_memory(
                    id,
                    *target,
                    index as u32,
                    [to, 0, segment.contents.len() as u64],
                )?;
                self.instances[id].data[index] = 0..0;
            }
        }
        Ok(())
    }

    /// The value of an expression, of whose type only the kind matters.
    fn evaluate(&mut self, id: usize, expression: &Expression, ty: ValType) -> Result<Bits> {
        let instance = &self.instances[id];
        match expression {
            Expression::Constant(constant) => Ok(self.resolve(instance, *constant)),
            Expression::Code(range) => {
                let ty = FuncType::new([], [ty]);
                let body = lower::expression(&instance.module.0, ty, range.clone());
                let function = self.add_function(ty, id as u32, u32::MAX, None);
                self.install(function, thread::function(body).into());
                let value = self.run_alone(function);
                self.pop_function();
                value
            }
        }
    }

    /// Calls a function that takes nothing, calls nothing and gives one value.
    fn run_alone(&mut self, function: u32) -> Result<Bits> {
        let (activation, mut words) = (self.begin(function, &[])?, Vec::new());
        let outcome = self.run(&mut words);
        self.end(activation);
        assert!(matches!(outcome?, Pause::Finished));
        Ok([words[0], words.get(1).copied().unwrap_or_default()])
    }

    pub fn resolve(&self, instance: &Instance, constant: Constant) -> Bits {
        let word = match constant {
            Constant::Vector(bits) => return bits,
            Constant::GlobalValue(i) => {
                return self.globals[instance.globals[i as usize] as usize].value;
            }
            Constant::Word(word) => word,
            Constant::Function(i) => {
                self.functions[instance.functions[i as usize] as usize].address()
            }
            Constant::Global(i) => self.globals[instance.globals[i as usize] as usize].address(),
            Constant::Table(i) => self.tables[instance.tables[i as usize] as usize].address(),
            Constant::Memory(i) => self.memories[instance.memories[i as usize] as usize].address(),
        };
        [word, 0]
    }

    pub(super) fn init_memory(
        &mut self,
        id: usize,
        memory: u32,
        data: u32,
        [to, from, count]: [u64; 3],
    ) -> Result<()> {
        let instance = &self.instances[id];
        let memory = &mut self.memories[instance.memories[memory as usize] as usize];
        let written = instance.data_span(data, from, count).and_then(|it| memory.write(to, it));
        written.map_err(|trap| trap.about(Subject::DataSegment(data)))
    }

    pub(super) fn init_table(
        &mut self,
        id: usize,
        table: u32,
        elements: u32,
        [to, from, count]: [u64; 3],
    ) -> Result<()> {
        let instance = &self.instances[id];
        let blame = |trap: Trap| trap.about(Subject::ElementSegment(elements));
        let table = &mut self.tables[instance.tables[table as usize] as usize];
        let source = instance.element_span(elements, from, count).map_err(blame)?;
        table.span_mut(to, count).map_err(blame)?.copy_from_slice(source);
        Ok(())
    }
}
