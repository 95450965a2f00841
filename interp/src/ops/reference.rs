//! The operations that look into objects, tables and memories.
//! Those that locate something give its native address, for the load or store that follows.

use std::hint::cold_path;

use super::operation::operations;
use crate::Trap;
use crate::runtime::object::{self, Object, Test};
use crate::runtime::{Memory, Table, entity};

operations! {
    Reference;
    instructions {
        RefI31(a: u32) -> u64 where REF = object::i31(a);
        I31GetS(a: u32) -> i32 where TRAPS = non_null_i31(a)? as i32 >> 1;
        I31GetU(a: u32) -> u32 where TRAPS = non_null_i31(a)? >> 1;
        ArrayLen(array: u64) -> u64 where TRAPS = Object::array(array)?.length();
    }
    helpers {
        HasKind(a: u64, kinds: u32) -> u32 where FIXED_B = Test::has_kind(a, kinds).into();
        HasType(a: u64, test: u64) -> u32 where FIXED_B = Test::has_type(a, test).into();
        HasDescriptor(a: u64, descriptor: u64) -> u32 = has_descriptor(a, descriptor).into();
        IsNullOrHasDescriptor(a: u64, descriptor: u64) -> u32 = (a == 0 || has_descriptor(a, descriptor)).into();
        Descriptor(a: u64) -> u64 where TRAPS, REF = Object::at(a).and_then(Object::descriptor).ok_or(Trap::NullReference)?;

        LocateElement(array: u64, index: u32, size: u32) -> u64 where TRAPS, FIXED_C =
            Object::array(array)?.locate(index.into(), 1, size)?;
        LocateInTable(index: u64, table: u64) -> u64 where TRAPS, FIXED_B =
            entity::<Table>(table).locate(index)?;
        LocateInMemory(address: u64, memory: u64, access: [u64; 2]) -> u64 where TRAPS, FIXED_B, FIXED_C =
            entity::<Memory>(memory).locate(address.saturating_add(access[0]), access[1])?;
        TableSize(table: u64) -> u64 = entity::<Table>(table).size();
        MemorySize(memory: u64) -> u64 = entity::<Memory>(memory).pages();
        Callee(index: u64, table: u64, ty: u64) -> u64 where TRAPS, BLAMES_A, FIXED_B, FIXED_C =
            callee(entity(table), index, ty)?;
    }
}

#[inline(always)]
fn non_null_i31(reference: u32) -> Result<u32, Trap> {
    if reference == 0 { Err(Trap::NullI31) } else { Ok(reference) }
}

#[inline(always)]
fn has_descriptor(reference: u64, descriptor: u64) -> bool {
    Object::at(reference).and_then(Object::descriptor) == Some(descriptor)
}

/// The function that `call_indirect` calls.
#[inline(always)]
fn callee(table: &Table, index: u64, ty: u64) -> Result<u64, Trap> {
    let callee = *table.elements.get(index as usize).ok_or(Trap::UndefinedElement)?;
    let function = Object::non_null(callee).ok_or(Trap::UninitializedElement)?;
    let (found, expected) = (function.ty(), object::type_at(ty));
    if found == expected {
        return Ok(callee);
    }
    cold_path();
    if found.matches(expected) { Ok(callee) } else { Err(Trap::IndirectCallTypeMismatch) }
}
