//! Runs modules before and after their trip.

use std::hash::{DefaultHasher, Hash, Hasher};

use waxen::run::{Config, Engine, Error, Extern, Instance, Module, Ref, Store, Trap, Val, ValType};
use waxen::{Features, Source};
use waxen_testing::{Rng, assert_none, generated_module, seeds};

const FUEL: u64 = 20_000;

#[test]
fn generated_modules_behave_the_same() {
    let module = |seed| {
        generated_module(seed, |config| {
            (config.min_imports, config.max_imports, config.export_everything) = (0, 0, true);
            (config.max_memory32_bytes, config.max_memory64_bytes) = (1 << 17, 1 << 17);
            (config.max_memories, config.max_table_elements) = (config.max_memories.min(3), 100);
            // Waiting on a shared memory would never end.
            config.threads_enabled = false;
            config.disallow_traps = seed % 2 == 0;
        })
    };
    assert_same_behaviour(100, module);
}

pub fn assert_same_behaviour(usual: u64, module: impl Fn(u64) -> Vec<u8>) {
    let (mut failures, mut returned) = (Vec::new(), 0);
    for seed in seeds(usual) {
        let before = module(seed);
        let after = match crate::travel(&Source::new(format!("seed {seed}"), &before).unwrap()) {
            Ok(after) => after,
            Err(fault) => {
                failures.push(fault);
                continue;
            }
        };
        // Fuel counts instructions, so one run may get further than the other.
        let steps = observe(&before, seed).into_iter().zip(observe(&after, seed));
        for (before, after) in steps {
            returned += u64::from(before.contains("-> Ok"));
            if before != after {
                failures.push(format!("seed {seed}: {before} became {after}"));
                break;
            }
        }
    }
    println!("{returned} calls returned");
    assert_none(&failures);
    assert!(returned > usual / 2, "only {returned} calls returned");
}

/// The outcome of each step and the state after it, until fuel or stack runs out.
fn observe(binary: &[u8], seed: u64) -> Vec<String> {
    let engine =
        Engine::with_config(Config { features: Features::all(), fuel: true, ..Config::default() });
    let mut store = Store::new(&engine, ());
    store.set_max_memory(1 << 22);
    store.set_fuel(FUEL);
    let instance = match Instance::new(&mut store, &Module::new(&engine, binary).unwrap(), &[]) {
        Ok(instance) => instance,
        Err(error) if is_exhaustion(&error) => return Vec::new(),
        Err(error) => return vec![error.to_string()],
    };
    let mut exports: Vec<_> =
        instance.exports(&store).map(|(name, it)| (name.to_owned(), it)).collect();
    exports.sort_by(|a, b| a.0.cmp(&b.0));
    let mut rng = Rng::with_seed(seed);
    let mut steps = vec![state(&mut store, &exports)];
    for (name, export) in exports.iter().cycle().take(3 * exports.len()) {
        let Extern::Func(func) = export else { continue };
        let params = func.ty(&store).params();
        let Some(arguments) =
            params.iter().map(|ty| argument(ty, &mut rng)).collect::<Option<Vec<_>>>()
        else {
            continue;
        };
        store.set_fuel(FUEL);
        let outcome = match func.call(&mut store, &arguments) {
            Err(error) if is_exhaustion(&error) => break,
            Err(error) => Err(error.to_string()),
            Ok(results) => Ok(results.iter().map(show).collect::<Vec<_>>()),
        };
        steps.push(format!("{name:?} -> {outcome:?}, {}", state(&mut store, &exports)));
    }
    steps
}

fn is_exhaustion(error: &Error) -> bool {
    matches!(error.trap(), Some(Trap::OutOfFuel | Trap::StackExhausted))
}

fn argument(ty: &ValType, rng: &mut Rng) -> Option<Val> {
    Some(match ty {
        ValType::I32 => Val::I32(rng.i32(..) >> rng.u32(..32)),
        ValType::I64 => Val::I64(rng.i64(..) >> rng.u32(..64)),
        ValType::F32 => Val::F32(rng.u32(..)),
        ValType::F64 => Val::F64(rng.u64(..)),
        ValType::V128 => Val::V128(rng.u128(..)),
        ValType::Ref(ty) => ty.nullable.then_some(Val::Ref(Ref::Null))?,
    })
}

fn show(value: &Val) -> String {
    match value {
        Val::Ref(Ref::Func(_)) => "a function".into(),
        Val::Ref(Ref::Object(_)) => "an object".into(),
        _ => format!("{value:?}"),
    }
}

/// A hash of all that is exported.
fn state(store: &mut Store<()>, exports: &[(String, Extern)]) -> String {
    let mut hasher = DefaultHasher::new();
    for (_, export) in exports {
        match export {
            Extern::Global(global) => show(&global.get(store)).hash(&mut hasher),
            Extern::Memory(memory) => memory.data(store).hash(&mut hasher),
            Extern::Table(table) => (0..100).map_while(|at| table.get(store, at)).for_each(|it| {
                std::mem::discriminant(&it).hash(&mut hasher);
            }),
            _ => {}
        }
    }
    format!("state {:x}", hasher.finish())
}
