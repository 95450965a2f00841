//! A program that makes whichever call a test asks for.

use std::path::PathBuf;

use tempfile::TempDir;
use waxen_interp::{Engine, Error, Linker, Memory, MemoryType, Module, Store, Val};
use waxen_wasi::Wasi;

pub use Argument::{Int, Long, Text};

pub const BADF: i32 = 8;
pub const EXIST: i32 = 20;
pub const FAULT: i32 = 21;
pub const INVAL: i32 = 28;
pub const ISDIR: i32 = 31;
pub const NOENT: i32 = 44;
pub const NOTDIR: i32 = 54;
pub const NOTCAPABLE: i32 = 76;

pub const READ: i64 = 1 << 1;
pub const SEEK: i64 = 1 << 2;
pub const WRITE: i64 = 1 << 6;
pub const ALL: i64 = -1;

pub const CREATE: i32 = 1;
pub const DIRECTORY: i32 = 2;

/// The descriptor of the folder that the program is given.
pub const ROOT: i32 = 3;
/// Addresses for a call's result, its `iovec`s and its data. Texts follow.
pub const OUT: i32 = 0;
pub const VECTORS: i32 = 100;
pub const BUFFER: i32 = 1000;
const TEXTS: usize = 10_000;

#[derive(Clone, Copy)]
pub enum Argument<'a> {
    Int(i32),
    Long(i64),
    /// Passed as an address and a length.
    Text(&'a str),
}

pub struct Program {
    store: Store<Wasi>,
    engine: Engine,
    linker: Linker<Wasi>,
    memory: Memory,
    /// Holds the program's folder, `inside`, and is itself out of its reach.
    outside: TempDir,
}

impl Program {
    pub fn new() -> Self {
        Self::with(Wasi::new())
    }

    pub fn with(wasi: Wasi) -> Self {
        Self::with_memory(wasi, false)
    }

    pub fn with_memory(wasi: Wasi, shared: bool) -> Self {
        let outside = TempDir::new().unwrap();
        std::fs::create_dir(outside.path().join("inside")).unwrap();
        let engine = Engine::default();
        let wasi = wasi.dir(outside.path().join("inside"), "/guest").unwrap();
        let mut store = Store::new(&engine, wasi);
        let memory =
            Memory::new(&mut store, MemoryType { shared, ..MemoryType::new(1, Some(1)) }).unwrap();
        let mut linker = Linker::new();
        waxen_wasi::add_to_linker(&mut linker, |wasi| wasi);
        linker.define("test", "memory", memory);
        Self { store, engine, linker, memory, outside }
    }

    /// The host's name for a path of the program.
    pub fn host(&self, path: &str) -> PathBuf {
        self.outside.path().join("inside").join(path)
    }

    /// The error number of a call.
    pub fn call(&mut self, name: &str, arguments: &[Argument]) -> i32 {
        match self.invoke(name, arguments, "i32").unwrap()[..] {
            [Val::I32(errno)] => errno,
            _ => unreachable!("the function's type says so"),
        }
    }

    #[track_caller]
    pub fn must(&mut self, name: &str, arguments: &[Argument]) {
        assert_eq!(self.call(name, arguments), 0, "{name}");
    }

    pub fn invoke(
        &mut self,
        name: &str,
        arguments: &[Argument],
        result: &str,
    ) -> Result<Vec<Val>, Error> {
        let (mut types, mut code) = (String::new(), String::new());
        for (index, argument) in arguments.iter().enumerate() {
            let values = match *argument {
                Int(value) => vec![("i32", value.into())],
                Long(value) => vec![("i64", value)],
                Text(text) => {
                    let at = TEXTS + index * 1000;
                    self.poke(at as i32, text.as_bytes());
                    vec![("i32", at as i64), ("i32", text.len() as i64)]
                }
            };
            for (ty, value) in values {
                types += &format!(" {ty}");
                code += &format!(" {ty}.const {value}");
            }
        }
        let shared = if self.memory.is_shared(&self.store) { "shared" } else { "" };
        let text = format!(
            r#"(import "wasi_snapshot_preview1" "{name}" (func $f (param {types}) (result {result})))
               (memory (export "memory") (import "test" "memory") 1 1 {shared})
               (func (export "go") (result {result}) {code} call $f)"#
        );
        let module = Module::new(&self.engine, wat::parse_str(text).unwrap())?;
        let instance = self.linker.instantiate(&mut self.store, &module)?;
        instance.get_func(&self.store, "go").unwrap().call(&mut self.store, &[])
    }

    pub fn poke(&mut self, at: i32, bytes: &[u8]) {
        self.memory.write(&mut self.store, at as usize, bytes).unwrap();
    }

    pub fn poke_words(&mut self, at: i32, words: &[i64]) {
        self.poke(at, &Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes())));
    }

    pub fn bytes(&self, at: i32, length: i32) -> Vec<u8> {
        let mut bytes = vec![0; length as usize];
        self.memory.read(&self.store, at as usize, &mut bytes).unwrap();
        bytes
    }

    pub fn int(&self, at: i32) -> i32 {
        i32::from_le_bytes(self.bytes(at, 4).try_into().unwrap())
    }

    pub fn long(&self, at: i32) -> i64 {
        i64::from_le_bytes(self.bytes(at, 8).try_into().unwrap())
    }

    /// Opens a path of the program's folder, following links.
    pub fn open(&mut self, path: &str, how: i32, rights: i64) -> Result<i32, i32> {
        self.open_at(ROOT, path, how, rights)
    }

    pub fn open_at(&mut self, fd: i32, path: &str, how: i32, rights: i64) -> Result<i32, i32> {
        let arguments =
            [Int(fd), Int(1), Text(path), Int(how), Long(rights), Long(rights), Int(0), Int(OUT)];
        self.counted("path_open", &arguments)
    }

    pub fn write(&mut self, fd: i32, text: &str) -> Result<i32, i32> {
        self.poke(BUFFER, text.as_bytes());
        self.vectors(&[(BUFFER, text.len() as i32)]);
        self.counted("fd_write", &[Int(fd), Int(VECTORS), Int(1), Int(OUT)])
    }

    pub fn read(&mut self, fd: i32) -> Result<String, i32> {
        self.vectors(&[(BUFFER, 1000)]);
        let length = self.counted("fd_read", &[Int(fd), Int(VECTORS), Int(1), Int(OUT)])?;
        Ok(String::from_utf8(self.bytes(BUFFER, length)).unwrap())
    }

    pub fn vectors(&mut self, buffers: &[(i32, i32)]) {
        let words = buffers.iter().map(|&(at, length)| i64::from(at) | i64::from(length) << 32);
        self.poke_words(VECTORS, &Vec::from_iter(words));
    }

    /// The number that a call writes at [`OUT`], or its error number.
    pub fn counted(&mut self, name: &str, arguments: &[Argument]) -> Result<i32, i32> {
        match self.call(name, arguments) {
            0 => Ok(self.int(OUT)),
            errno => Err(errno),
        }
    }
}
