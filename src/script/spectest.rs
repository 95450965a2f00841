//! The module `spectest`, from which every script may import.

use std::collections::HashMap;

use waxen_interp::{
    Error, Extern, Func, FuncType, Global, GlobalType, Memory, MemoryType, Ref, RefType, Store,
    Table, TableType, Val, ValType,
};

use super::Tally;
use crate::run::literal;

const PRINTERS: [(&str, &[ValType]); 7] = [
    ("print", &[]),
    ("print_i32", &[ValType::I32]),
    ("print_i64", &[ValType::I64]),
    ("print_f32", &[ValType::F32]),
    ("print_f64", &[ValType::F64]),
    ("print_i32_f32", &[ValType::I32, ValType::F32]),
    ("print_f64_f64", &[ValType::F64, ValType::F64]),
];

/// Its exports.
pub fn exports(store: &mut Store<Tally>) -> Result<HashMap<String, Extern>, Error> {
    let mut exports = Vec::new();
    for (name, params) in PRINTERS {
        exports.push((name, printer(store, params).into()));
    }
    for (name, content, value) in [
        ("global_i32", ValType::I32, Val::I32(666)),
        ("global_i64", ValType::I64, Val::I64(666)),
        ("global_f32", ValType::F32, Val::F32(666.6_f32.to_bits())),
        ("global_f64", ValType::F64, Val::F64(666.6_f64.to_bits())),
    ] {
        exports.push((
            name,
            Global::new(store, GlobalType { content, mutable: false }, value)?.into(),
        ));
    }
    for (name, is_64) in [("table", false), ("table64", true)] {
        let ty = TableType { is_64, ..TableType::new(RefType::FUNCREF, 10, Some(20)) };
        exports.push((name, Table::new(store, ty, Ref::Null)?.into()));
    }
    for (name, shared) in [("memory", false), ("shared_memory", true)] {
        let ty = MemoryType { shared, ..MemoryType::new(1, Some(2)) };
        exports.push((name, Memory::new(store, ty)?.into()));
    }
    Ok(exports.into_iter().map(|(name, item)| (name.to_owned(), item)).collect())
}

fn printer(store: &mut Store<Tally>, params: &'static [ValType]) -> Func {
    let ty = FuncType::new(params.iter().cloned(), []);
    Func::new(store, ty, move |mut caller, arguments| {
        for (value, ty) in arguments.iter().zip(params) {
            let line = format!("{} : {ty}\n", literal::show(&caller, value));
            caller.data_mut().printed.push_str(&line);
        }
        Ok(Vec::new())
    })
}
