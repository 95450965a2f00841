//! Runs a module in two ways, and compares results, traps, globals and memories. The seeded tests
//! and the fuzz target share these promises. Each tells whether a call returned.

use arbitrary::Unstructured;
use waxen_interp::*;
use waxen_testing::Rng;
use waxen_validate::{Features, validate};

/// The module that `entropy` generates behaves as in wasmi, which has no objects or exceptions.
pub fn agrees_with_wasmi(entropy: &[u8]) -> bool {
    generate(entropy, false)
        .is_some_and(|module| alike(ours(&module, Config::default(), 0), theirs(&module)))
}

/// Collecting and metering change nothing in the module that `entropy` generates.
pub fn bears_strain(entropy: &[u8]) -> bool {
    generate(entropy, true).is_some_and(|module| {
        alike(ours(&module, Config::default(), 0), ours(&module, strained(), u64::MAX))
    })
}

/// Any valid module ends when its fuel does, and in the same state however often we collect.
pub fn ends_with_its_fuel(module: &[u8]) -> bool {
    const FUEL: u64 = 5000;
    // Waiting on a shared memory costs no fuel.
    let mut features = Features::all();
    features.set("threads", false).unwrap();
    let metered = Config { fuel: true, ..Config::default() };
    validate(module, features).is_ok()
        && alike(ours(module, metered, FUEL), ours(module, strained(), FUEL))
}

fn strained() -> Config {
    Config { collect_always: true, fuel: true, interruptible: true, ..Config::default() }
}

/// All that can be seen of a module's life.
#[derive(Default)]
struct Log {
    /// What each call gave, and the globals after it.
    lines: Vec<String>,
    memories: Vec<Vec<u8>>,
}

fn alike(left: Log, right: Log) -> bool {
    assert_eq!(left.lines, right.lines);
    assert!(left.memories == right.memories, "the memories differ");
    left.lines.iter().any(|line| line.starts_with("Ok("))
}

/// A module whose calls all end.
fn generate(entropy: &[u8], has_objects: bool) -> Option<Vec<u8>> {
    let mut entropy = Unstructured::new(entropy);
    let mut one_in = |count: u8| entropy.ratio(1, count).unwrap();
    let config = wasm_smith::Config {
        gc_enabled: has_objects,
        exceptions_enabled: has_objects,
        threads_enabled: has_objects,
        relaxed_simd_enabled: has_objects,
        disallow_traps: !has_objects && !one_in(4),
        simd_enabled: one_in(3),
        memory64_enabled: one_in(2),
        custom_page_sizes_enabled: one_in(5),
        wide_arithmetic_enabled: true,
        compact_imports_enabled: false,
        canonicalize_nans: true,
        export_everything: true,
        max_imports: 0,
        min_types: 3,
        max_types: 12,
        min_funcs: 3,
        max_funcs: 10,
        max_globals: 12,
        max_instructions: 600,
        min_memories: 1,
        max_memories: 2,
        max_tables: 2,
        max_data_segments: 2,
        max_element_segments: 2,
        max_memory32_bytes: 1 << 17,
        max_memory64_bytes: 1 << 17,
        max_table_elements: 100,
        memory_max_size_required: true,
        table_max_size_required: true,
        limit_arrays_in_const_exprs: true,
        ..wasm_smith::Config::default()
    };
    let mut module = wasm_smith::Module::new(config, &mut entropy).ok()?;
    module.ensure_termination(300).unwrap();
    Some(module.to_bytes())
}

/// Small numbers are addresses and indices that are in bounds.
fn argument(random: &mut Rng) -> u64 {
    if random.bool() { random.u64(..20) } else { random.u64(..) }
}

/// Each engine words its traps in its own way, and wasmi has one for all that is outside a table.
fn cause(message: impl ToString) -> String {
    let message = message.to_string();
    let words = [
        "unreachable",
        "memory",
        "table",
        "undefined",
        "uninitialized",
        "mismatch",
        "zero",
        "overflow",
        "conversion",
    ];
    match words.into_iter().find(|word| message.contains(word)) {
        Some("undefined") => "table".into(),
        found => found.map_or(message, String::from),
    }
}

/// Calls each export once, with so much fuel.
fn ours(bytes: &[u8], config: Config, fuel: u64) -> Log {
    let mut store = Store::new(&Engine::with_config(config), ());
    store.set_fuel(fuel);
    store.set_max_memory(1 << 22);
    let module = Module::new(store.engine(), bytes).unwrap();
    let instance = match Instance::new(&mut store, &module, &[]) {
        Ok(instance) => instance,
        Err(error) => return Log { lines: vec![cause(error)], ..Log::default() },
    };
    let show = |value: &Val| match *value {
        Val::I32(bits) => u128::from(bits as u32),
        Val::F32(bits) => bits.into(),
        Val::I64(bits) => (bits as u64).into(),
        Val::F64(bits) => bits.into(),
        Val::V128(bits) => bits,
        Val::Ref(Ref::I31(bits)) => 2 + bits as u32 as u128,
        Val::Ref(ref other) => (*other != Ref::Null).into(),
    };
    let mut exports: Vec<_> =
        instance.exports(&store).map(|(name, item)| (name.to_owned(), item)).collect();
    exports.sort_by(|a, b| a.0.cmp(&b.0));
    let (mut log, random) = (Log::default(), &mut Rng::with_seed(bytes.len() as u64));
    for func in exports.iter().filter_map(|(_, item)| item.into_func()) {
        let value = |ty: &ValType| match (ty, argument(random)) {
            (ValType::I32, bits) => Val::I32(bits as i32),
            (ValType::I64, bits) => Val::I64(bits as i64),
            (ValType::F32, bits) => (bits as i32 as f32 / 8.0).into(),
            (ValType::F64, bits) => (bits as i64 as f64 / 8.0).into(),
            (ValType::V128, bits) => Val::V128(u128::from(bits).pow(2)),
            (ValType::Ref(_), _) => Ref::Null.into(),
        };
        let arguments: Vec<_> = func.ty(&store).params().iter().map(value).collect();
        store.set_fuel(fuel);
        let results = func.call(&mut store, &arguments).map_err(cause);
        log.lines
            .push(format!("{:x?}", results.map(|values| Vec::from_iter(values.iter().map(show)))));
        log.lines.extend(exports.iter().filter_map(|(_, item)| {
            Some(format!("{:x}", show(&item.into_global()?.get(&mut store))))
        }));
    }
    for memory in exports.iter().filter_map(|(_, item)| item.into_memory()) {
        let mut bytes = vec![0; memory.data_size(&store)];
        memory.read(&store, 0, &mut bytes).unwrap();
        log.memories.push(bytes);
    }
    log
}

fn theirs(bytes: &[u8]) -> Log {
    use wasmi::{Val, ValType};
    let mut config = wasmi::Config::default();
    config.wasm_wide_arithmetic(true).wasm_custom_page_sizes(true).set_max_stack_height(1 << 26);
    let mut store = wasmi::Store::new(&wasmi::Engine::new(&config), ());
    let module = wasmi::Module::new(store.engine(), bytes).unwrap();
    let instance = match wasmi::Instance::new(&mut store, &module, &[]) {
        Ok(instance) => instance,
        Err(error) => return Log { lines: vec![cause(error)], ..Log::default() },
    };
    let show = |value: &Val| match value {
        Val::I32(bits) => u128::from(*bits as u32),
        Val::F32(value) => value.to_bits().into(),
        Val::I64(bits) => (*bits as u64).into(),
        Val::F64(value) => value.to_bits().into(),
        Val::V128(value) => value.as_u128(),
        Val::FuncRef(reference) => (!reference.is_null()).into(),
        Val::ExternRef(reference) => (!reference.is_null()).into(),
    };
    let mut exports: Vec<_> = instance
        .exports(&store)
        .map(|export| (export.name().to_owned(), export.into_extern()))
        .collect();
    exports.sort_by(|a, b| a.0.cmp(&b.0));
    let (mut log, random) = (Log::default(), &mut Rng::with_seed(bytes.len() as u64));
    for func in exports.iter().filter_map(|(_, item)| item.into_func()) {
        let value = |ty: &ValType| match (ty, argument(random)) {
            (ValType::I32, bits) => Val::I32(bits as i32),
            (ValType::I64, bits) => Val::I64(bits as i64),
            (ValType::F32, bits) => (bits as i32 as f32 / 8.0).into(),
            (ValType::F64, bits) => (bits as i64 as f64 / 8.0).into(),
            (ValType::V128, bits) => Val::V128(u128::from(bits).pow(2).into()),
            (&reference, _) => Val::default_for_ty(reference),
        };
        let ty = func.ty(&store);
        let arguments: Vec<_> = ty.params().iter().map(value).collect();
        let mut values = vec![Val::I32(0); ty.results().len()];
        let results = func.call(&mut store, &arguments, &mut values).map_err(cause);
        log.lines.push(format!("{:x?}", results.map(|()| Vec::from_iter(values.iter().map(show)))));
        log.lines.extend(
            exports.iter().filter_map(|(_, item)| {
                Some(format!("{:x}", show(&item.into_global()?.get(&store))))
            }),
        );
    }
    log.memories.extend(
        exports.iter().filter_map(|(_, item)| Some(item.into_memory()?.data(&store).to_vec())),
    );
    log
}
