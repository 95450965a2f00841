//! Validates a binary with wasmparser, its function bodies in parallel.
//!
//! The assembler and the interpreter both rely on this crate. It knows nothing of text.

mod claims;
mod features;
mod interface;
mod wording;

pub use claims::check_type_groups;
pub use features::{FEATURES, Features, UnknownFeature};
pub use interface::have_same_interface;
use wasmparser::types::Types;
use wasmparser::{
    Error, FuncToValidate, FuncValidatorAllocations, FunctionBody, Parser, ValidPayload, Validator,
    ValidatorResources,
};
pub use wording::describe;

/// A function body, and what validates it.
pub type PendingBody<'a> = (FuncToValidate<ValidatorResources>, FunctionBody<'a>);

/// Checks that `bytes` are a valid module, and gives its types.
///
/// # Errors
/// The first fault of each faulty function and the first one outside functions, by offset.
/// The list is never empty.
pub fn validate(bytes: &[u8], features: Features) -> Result<Types, Vec<Error>> {
    let mut bodies = Vec::new();
    let sections = validate_sections(bytes, features, &mut bodies);
    let batches = waxen_parallel::batches(&bodies, |(_, body)| body.as_bytes().len());
    let mut errors = waxen_parallel::map(&batches, |batch| validate_bodies(batch)).concat();
    match sections {
        Ok(types) if errors.is_empty() => return Ok(types),
        Ok(_) => {}
        Err(error) => errors.push(error),
    }
    Err(errors)
}

/// Checks all but the function bodies, which it adds to `bodies`.
pub fn validate_sections<'a>(
    bytes: &'a [u8],
    features: Features,
    bodies: &mut Vec<PendingBody<'a>>,
) -> Result<Types, Error> {
    let mut validator = Validator::new_with_features(features.into());
    let mut parser = Parser::new(0);
    parser.set_features(features.into());
    for payload in parser.parse_all(bytes) {
        let payload = payload?;
        claims::check_section(&payload, bytes, features)?;
        match validator.payload(&payload)? {
            ValidPayload::Func(func, body) => bodies.push((func, body)),
            ValidPayload::End(types) => return Ok(types),
            _ => {}
        }
    }
    unreachable!("the last payload is the end or an error")
}

fn validate_bodies(bodies: &[PendingBody]) -> Vec<Error> {
    let mut errors = Vec::new();
    let mut allocations = FuncValidatorAllocations::default();
    for (func, body) in bodies {
        let FuncToValidate { ref resources, index, ty, features } = *func;
        let mut validator =
            FuncToValidate { resources, index, ty, features }.into_validator(allocations);
        errors.extend(validator.validate(body).err());
        allocations = validator.into_allocations();
    }
    errors
}
