//! Functions, and their compilation on the first call.

use std::ops::Deref;
use std::sync::Arc;

use bytemuck::must_cast;

use super::stable::Stable;
use super::{Bits, Vm, add};
use crate::exec::Exit;
use crate::ops::{Label, Site};
use crate::thread::{self, Assembly, Blank, Stub};
use crate::{Frame, FuncType};

/// The instance of a host function, and the caller of a function that the host calls.
pub const NO_INSTANCE: u32 = u32::MAX;

/// A reference to a function is the address of this, so it opens as an object does.
#[repr(C)]
pub struct Function {
    header: u64,
    /// The address of the code, or of the stub while there is none.
    pub entry: usize,
    /// The address of the word that says where the instance's default memory is.
    pub memory: u64,
    pub instance: u32,
    pub id: u32,
    /// The index in its module, or among the host's functions.
    pub index: u32,
    pub ty: FuncType,
    pub code: Option<Box<Code>>,
    /// The functions that call the stub, and at which of their words.
    callers: Vec<(u32, u32)>,
    stub: Stub,
}

/// An instance's copy of an assembly, with the blanks filled.
pub struct Code {
    assembly: Arc<Assembly>,
    filled: Box<[u32]>,
}

impl Code {
    pub fn address_of(&self, label: Label) -> usize {
        self.filled.as_ptr().expose_provenance() + 4 * self.labels[label as usize] as usize
    }

    fn fill(&mut self, at: u32, words: usize, bits: Bits) {
        self.filled[at as usize..][..words]
            .copy_from_slice(&must_cast::<_, [u32; 4]>(bits)[..words]);
    }
}

impl Deref for Code {
    type Target = Assembly;

    fn deref(&self) -> &Assembly {
        &self.assembly
    }
}

/// The last two words before a return address.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SiteId {
    pub function: u32,
    pub site: u32,
}

impl SiteId {
    /// `ip` must be a return address, or where a machine left for anything but a trap or an overflow.
    #[expect(unsafe_code)]
    pub(super) fn before(ip: usize) -> Self {
        // SAFETY: threading ends every step that such an address follows with its site.
        unsafe { std::ptr::with_exposed_provenance::<Self>(ip).sub(1).read() }
    }
}

impl Vm {
    pub fn add_host_function(&mut self, ty: FuncType, index: u32) -> u32 {
        self.add_function(ty, NO_INSTANCE, index, None)
    }

    pub(super) fn add_function(
        &mut self,
        ty: FuncType,
        instance: u32,
        index: u32,
        memory: Option<u32>,
    ) -> u32 {
        static NO_MEMORY: usize = 0;
        let none = std::ptr::from_ref(&NO_MEMORY).expose_provenance() as u64;
        let id = self.functions.len() as u32;
        let mut function = Stable::new(Function {
            header: ty.defined().address(),
            entry: 0,
            memory: memory.map_or(none, |memory| self.memories[memory as usize].address()),
            instance,
            id,
            index,
            ty,
            code: None,
            callers: Vec::new(),
            stub: thread::stub(
                if instance == NO_INSTANCE { Exit::Host } else { Exit::Compile },
                id,
            ),
        });
        function.entry = function.address() as usize + std::mem::offset_of!(Function, stub);
        add(&mut self.functions, function)
    }

    /// Removes the latest function, which nothing may refer to.
    pub(super) fn pop_function(&mut self) {
        self.functions.pop().and_then(|function| self.code.remove(&function.entry));
    }

    /// The entry of a function's code. A continuation may come to the stub when there is code already.
    pub(super) fn compile(&mut self, id: u32) -> usize {
        if let Function { instance, index, code: None, .. } = *self.functions[id as usize] {
            self.install(id, self.instances[instance as usize].module.0.assembly(index));
        }
        self.functions[id as usize].entry
    }

    /// Gives a function its code, and lets all direct calls of it go there.
    pub(super) fn install(&mut self, id: u32, assembly: Arc<Assembly>) {
        let mut code = Code { filled: assembly.words.clone(), assembly: assembly.clone() };
        for &(at, blank) in &assembly.blanks {
            let bits = self.filler(id, &code, at, blank);
            code.fill(at, blank.words(), bits);
        }
        let (function, entry) =
            (&mut *self.functions[id as usize], code.filled.as_ptr().expose_provenance());
        (function.entry, function.code) = (entry, Some(Box::new(code)));
        for (caller, at) in std::mem::take(&mut function.callers) {
            let code = self.functions[caller as usize].code.as_mut().expect("a caller has code");
            code.fill(at, 2, [entry as u64, 0]);
        }
        self.code.insert(entry, id);
    }

    /// What goes in the blank `at` a word of the function `id`. A callee that has no code notes the place.
    fn filler(&mut self, id: u32, code: &Code, at: u32, blank: Blank) -> Bits {
        let number = self.functions[id as usize].instance;
        let instance = &self.instances[number as usize];
        let word = match blank {
            Blank::Label(label) => code.address_of(label) as u64,
            Blank::Callee(index) => {
                let callee = &mut *self.functions[instance.functions[index as usize] as usize];
                callee.callers.extend(callee.code.is_none().then_some((id, at)));
                callee.entry as u64
            }
            Blank::Constant { index, .. } => {
                return self.resolve(instance, code.body.constants[index as usize]);
            }
            Blank::Function => id.into(),
            Blank::Instance => number.into(),
            Blank::Fuel => self.fuel.address(),
            Blank::Interrupt => Arc::as_ptr(&self.interrupt).expose_provenance() as u64,
            Blank::FreeList(bytes) => self.heap.free_list(bytes.into()),
        };
        [word, 0]
    }

    /// The site before `ip`, unless that is in a host function.
    #[inline]
    pub(super) fn site(&self, ip: usize) -> Option<(&Function, &Code, &Site)> {
        let SiteId { function, site } = SiteId::before(ip);
        let function = &*self.functions[function as usize];
        let code = function.code.as_deref()?;
        Some((function, code, &code.body.sites[site as usize]))
    }

    /// The function that has a step which `ip` is within or just past, and that step's offset.
    pub(super) fn step_at(&self, ip: usize) -> (&Function, &Code, u32) {
        let (start, &id) = self.code.range(..ip).next_back().expect("only code can trap");
        let function = &*self.functions[id as usize];
        let code = function.code.as_deref().expect("only functions with code are listed");
        let ends = &code.ends;
        let step = ends.partition_point(|&(end, _)| start + 4 * (end as usize) < ip);
        (function, code, ends[step].1)
    }

    /// A frame for a backtrace. A constant expression has none.
    pub(super) fn describe(&self, function: &Function, offset: u32) -> Option<Frame> {
        let module = &self.instances[function.instance as usize].module;
        let is_function = (function.index as usize) < module.0.functions.len();
        is_function.then(|| Frame {
            module: module.clone(),
            func_index: function.index,
            offset: offset as usize,
        })
    }
}
