//! Instructions whose immediates are all indices.

/// Passes rows of `Variant "keyword" encoder_method Space;` to a macro.
#[macro_export]
macro_rules! for_each_indexed_instr {
    ($expand:ident) => {
        $expand! {
            Br "br" br Label;
            BrIf "br_if" br_if Label;
            Call "call" call Func;
            LocalGet "local.get" local_get Local;
            LocalSet "local.set" local_set Local;
            LocalTee "local.tee" local_tee Local;
            GlobalGet "global.get" global_get Global;
            GlobalSet "global.set" global_set Global;
            MemorySize "memory.size" memory_size Memory;
            MemoryGrow "memory.grow" memory_grow Memory;
            StructNew "struct.new" struct_new Type;
            StructNewDefault "struct.new_default" struct_new_default Type;
            ArrayNew "array.new" array_new Type;
            ArrayNewDefault "array.new_default" array_new_default Type;
            ArrayGet "array.get" array_get Type;
            ArrayGetS "array.get_s" array_get_s Type;
            ArrayGetU "array.get_u" array_get_u Type;
            ArraySet "array.set" array_set Type;
            ArrayFill "array.fill" array_fill Type;
            StructNewDesc "struct.new_desc" struct_new_desc Type;
            StructNewDefaultDesc "struct.new_default_desc" struct_new_default_desc Type;
            RefGetDesc "ref.get_desc" ref_get_desc Type;
            DataDrop "data.drop" data_drop Data;
            MemoryFill "memory.fill" memory_fill Memory;
            ElemDrop "elem.drop" elem_drop Elem;
            RefFunc "ref.func" ref_func Func;
            TableFill "table.fill" table_fill Table;
            TableGet "table.get" table_get Table;
            TableSet "table.set" table_set Table;
            TableGrow "table.grow" table_grow Table;
            TableSize "table.size" table_size Table;
            ReturnCall "return_call" return_call Func;
            Throw "throw" throw Tag;
            Rethrow "rethrow" rethrow Label;
            CallRef "call_ref" call_ref Type;
            ReturnCallRef "return_call_ref" return_call_ref Type;
            BrOnNull "br_on_null" br_on_null Label;
            BrOnNonNull "br_on_non_null" br_on_non_null Label;
            ContNew "cont.new" cont_new Type;
            Suspend "suspend" suspend Tag;
        }
    };
}

/// Passes rows of `Variant "keyword" encoder_method Space Space;` to a macro.
/// The indices are in the order of the text format, which the encoder's methods share.
#[macro_export]
macro_rules! for_each_paired_instr {
    ($expand:ident) => {
        $expand! {
            StructGet "struct.get" struct_get Type Field;
            StructGetS "struct.get_s" struct_get_s Type Field;
            StructGetU "struct.get_u" struct_get_u Type Field;
            StructSet "struct.set" struct_set Type Field;
            ArrayNewData "array.new_data" array_new_data Type Data;
            ArrayNewElem "array.new_elem" array_new_elem Type Elem;
            ArrayCopy "array.copy" array_copy Type Type;
            ArrayInitData "array.init_data" array_init_data Type Data;
            ArrayInitElem "array.init_elem" array_init_elem Type Elem;
            MemoryInit "memory.init" memory_init Memory Data;
            MemoryCopy "memory.copy" memory_copy Memory Memory;
            TableInit "table.init" table_init Table Elem;
            TableCopy "table.copy" table_copy Table Table;
            ContBind "cont.bind" cont_bind Type Type;
            Switch "switch" switch Type Tag;
        }
    };
}
