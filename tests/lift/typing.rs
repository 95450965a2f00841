//! The typing pass, which folding and lifting rest on, agrees with wasmparser's validator.

use wasmparser::{
    FuncValidator, Parser, ValidPayload, Validator, ValidatorResources, WasmFeatures,
};
use waxen_ast::typing::{Catalog, Stepper, Tracker, Type};
use waxen_ast::{Code, FieldKind, HeapType, ValType};
use waxen_testing::{generated_module, seeds};

#[test]
fn the_stack_is_the_validators_after_every_instruction() {
    let compared: usize =
        seeds(200).map(|seed| compare(seed, &generated_module(seed, |_| {}))).sum();
    assert!(compared > 10_000, "only {compared} values were compared");
}

/// Gives how many values it has compared.
fn compare(seed: u64, binary: &[u8]) -> usize {
    let module = waxen_printer::name(waxen_parser::binary::decode(binary, &mut Vec::new()));
    let catalog = Catalog::new(&module.fields);
    let mut funcs = module.fields.iter().filter_map(|field| match &field.kind {
        FieldKind::Func(func) => Some(func),
        _ => None,
    });
    let (mut validator, mut compared) = (Validator::new_with_features(WasmFeatures::all()), 0);
    for payload in Parser::new(0).parse_all(binary) {
        let ValidPayload::Func(theirs, code) = validator.payload(&payload.unwrap()).unwrap() else {
            continue;
        };
        let mut theirs = theirs.into_validator(Default::default());
        theirs.read_locals(&mut code.get_binary_reader()).unwrap();
        let func = funcs.next().unwrap();
        let body = module.code.body(func.body, &mut Vec::new());
        let mut ours = Tracker::new(Stepper::new(&catalog, &func.ty, &body.locals));
        let mut arities = Stepper::<usize>::new(&catalog, &func.ty, &body.locals);
        let instrs = body.instrs.iter().filter(|instr| !instr.op.is_prefix());
        for (instr, operator) in instrs.zip(code.get_operators_reader().unwrap()) {
            let operator = operator.unwrap();
            let (place, arity) =
                (format!("seed {seed}, {operator:?}"), operator.operator_arity(&theirs.visitor(0)));
            let counted = arities.step(&instr.op).expect(&place);
            assert_eq!(Some((counted.operands as u32, counted.results as u32)), arity, "{place}");
            ours.step(&instr.op).expect(&place);
            theirs.op(0, &operator).unwrap();
            let (ours, theirs) =
                (ours.stack().iter().map(|&it| outline(it)).collect(), stack(&theirs));
            // In dead code, the validator forgets more than it must.
            let agree = |(ours, theirs): (&String, &String)| ours == theirs || theirs == "?";
            let is_same = Vec::len(&ours) == theirs.len() && ours.iter().zip(&theirs).all(agree);
            assert!(is_same, "{place}: {ours:?}, not {theirs:?}");
            compared += ours.len();
        }
    }
    compared
}

/// Two validators number their types differently, so a defined type is only `_`.
fn outline(ty: Type) -> String {
    match ty {
        Type::Val(ValType::Num(ty)) => ty.keyword().into(),
        Type::Val(ValType::Ref(ty)) => reference(
            ty.nullable,
            match ty.heap {
                HeapType::Abstract(heap) => heap.keyword(),
                HeapType::Concrete(_) => "_",
                HeapType::Exact(_) => "exact _",
            },
        ),
        _ => "?".into(),
    }
}

fn reference(nullable: bool, heap: &str) -> String {
    format!("&{}{heap}", if nullable { "?" } else { "" })
}

/// The values of the innermost block.
fn stack(validator: &FuncValidator<ValidatorResources>) -> Vec<String> {
    let height =
        validator.operand_stack_height() as usize - validator.get_control_frame(0).unwrap().height;
    let outline = |depth| match validator.get_operand_type(depth).unwrap() {
        Some(wasmparser::ValType::Ref(ty)) => reference(
            ty.is_nullable(),
            &match ty.heap_type() {
                wasmparser::HeapType::Abstract { ty, .. } => format!("{ty:?}").to_lowercase(),
                wasmparser::HeapType::Concrete(_) => "_".into(),
                wasmparser::HeapType::Exact(_) => "exact _".into(),
            },
        ),
        Some(ty) => ty.to_string(),
        None => "?".into(),
    };
    (0..height).rev().map(outline).collect()
}
