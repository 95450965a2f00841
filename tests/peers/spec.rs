//! The text modules of the specification's test suites.

use waxen_testing::{Expectation, spec_modules};

pub struct Case {
    /// Its file and line.
    pub place: String,
    pub text: Vec<u8>,
    /// False where the script asserts that it is invalid.
    pub is_valid: bool,
}

/// Every distinct module that is not asserted to be malformed.
pub fn well_formed_modules() -> Vec<Case> {
    let cases = spec_modules().into_iter();
    cases
        .filter(|it| !it.is_binary && it.expectation != Expectation::Malformed)
        .map(|it| Case {
            place: it.place,
            text: it.source,
            is_valid: it.expectation == Expectation::Valid,
        })
        .collect()
}
