//! Validates a faulty function again, one instruction at a time, to learn more than its error says.

use wasmparser::{
    FrameKind, FuncToValidate, FunctionBody, HeapType, Operator, UnpackedIndex, ValidatorResources,
    WasmModuleResources,
};
use waxen_validate::{Features, PendingBody, validate_sections};

/// What stands before wasmparser's own number for a type, in its messages.
pub const TYPE_ID: &str = "(id ";

/// The instruction at which a body stops being valid.
pub struct Stop {
    /// How many instructions come before it.
    pub instrs: usize,
    /// How many values it took. If one of them is at fault, that is the last.
    pub taken: usize,
    /// Whether it is the `end` of an `if` that would be valid with an `else`.
    pub lacks_else: bool,
    /// How many locals it could name, parameters included.
    pub locals: u32,
    /// How many labels it could name, the function's included.
    pub labels: u32,
}

pub struct Replay<'a>(Vec<PendingBody<'a>>);

impl<'a> Replay<'a> {
    pub fn new(bytes: &'a [u8], features: Features) -> Self {
        let mut bodies = Vec::new();
        // A fault outside the bodies is among the errors already.
        let _ = validate_sections(bytes, features, &mut bodies);
        Self(bodies)
    }

    /// That number for each type of the module.
    pub fn type_ids(&self) -> impl Iterator<Item = String> {
        (0..).map_while(|index| {
            let mut ty = HeapType::Concrete(UnpackedIndex::Module(index));
            self.0.first()?.0.resources.check_heap_type(&mut ty, 0).ok()?;
            let HeapType::Concrete(id) = ty else { return None };
            Some(id.to_string().strip_prefix(TYPE_ID)?.strip_suffix(')')?.to_owned())
        })
    }

    /// The position, among the functions with a body, of the one that holds `offset`.
    pub fn body_at(&self, offset: u64) -> Option<usize> {
        let position = self.0.partition_point(|(_, body)| body.range().end <= offset);
        self.0.get(position)?.1.range().contains(&offset).then_some(position)
    }

    /// `None` unless the fault of that body is in an instruction.
    pub fn stop_in(&self, position: usize) -> Option<Stop> {
        let (func, body) = &self.0[position];
        replay(func, body)
    }
}

fn replay(func: &FuncToValidate<ValidatorResources>, body: &FunctionBody) -> Option<Stop> {
    let FuncToValidate { ref resources, index, ty, features } = *func;
    let mut validator =
        FuncToValidate { resources, index, ty, features }.into_validator(Default::default());
    validator.read_locals(&mut body.get_binary_reader()).ok()?;
    for (instrs, op) in body.get_operators_reader().ok()?.into_iter_with_offsets().enumerate() {
        let (op, offset) = op.ok()?;
        let kind = validator.get_control_frame(0)?.kind;
        let (height, labels) = (validator.operand_stack_height(), validator.control_stack_height());
        if validator.op(offset, &op).is_err() {
            let taken = height.saturating_sub(validator.operand_stack_height()) as usize;
            let kinds = (kind, validator.get_control_frame(0).map(|frame| frame.kind));
            let lacks_else = op == Operator::End && kinds == (FrameKind::If, Some(FrameKind::Else));
            return Some(Stop {
                instrs,
                taken,
                lacks_else,
                locals: validator.len_locals(),
                labels,
            });
        }
    }
    None
}
