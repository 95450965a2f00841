//! The proposals that a module may use, under the names that `-X` takes.

use std::fmt;

use wasmparser::{Error, WasmFeatures};

use crate::validate;

/// Every feature that can be switched on or off.
pub const FEATURES: [(&str, WasmFeatures); 22] = [
    ("bulk-memory", WasmFeatures::BULK_MEMORY),
    ("compact-import-section", WasmFeatures::COMPACT_IMPORTS),
    ("custom-descriptors", WasmFeatures::CUSTOM_DESCRIPTORS),
    ("custom-page-sizes", WasmFeatures::CUSTOM_PAGE_SIZES),
    ("exceptions", WasmFeatures::EXCEPTIONS),
    ("extended-const", WasmFeatures::EXTENDED_CONST),
    ("function-references", WasmFeatures::FUNCTION_REFERENCES),
    ("gc", WasmFeatures::GC),
    ("legacy-exceptions", WasmFeatures::LEGACY_EXCEPTIONS),
    ("memory64", WasmFeatures::MEMORY64),
    ("multi-memory", WasmFeatures::MULTI_MEMORY),
    ("multi-value", WasmFeatures::MULTI_VALUE),
    ("mutable-globals", WasmFeatures::MUTABLE_GLOBAL),
    ("reference-types", WasmFeatures::REFERENCE_TYPES),
    ("relaxed-simd", WasmFeatures::RELAXED_SIMD),
    ("saturating-float-to-int", WasmFeatures::SATURATING_FLOAT_TO_INT),
    ("sign-extension", WasmFeatures::SIGN_EXTENSION),
    ("simd", WasmFeatures::SIMD),
    ("stack-switching", WasmFeatures::STACK_SWITCHING),
    ("tail-call", WasmFeatures::TAIL_CALL),
    ("threads", WasmFeatures::THREADS),
    ("wide-arithmetic", WasmFeatures::WIDE_ARITHMETIC),
];

/// A set of proposals. The default is [`Features::all`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Features(WasmFeatures);

impl Features {
    /// Exactly WebAssembly 3.0.
    pub const WASM3: Self = Self(WasmFeatures::WASM3.difference(WasmFeatures::THREADS));

    /// WebAssembly 3.0 and every proposal in [`FEATURES`].
    pub fn all() -> Self {
        Self(FEATURES.iter().fold(Self::WASM3.0, |set, (_, feature)| set | *feature))
    }

    /// Switches the feature called `name`.
    pub fn set(&mut self, name: &str, enabled: bool) -> Result<(), UnknownFeature> {
        let found = FEATURES.iter().find(|(known, _)| *known == name);
        let (_, feature) = found.ok_or_else(|| UnknownFeature(name.to_owned()))?;
        self.0.set(*feature, enabled);
        if *feature == WasmFeatures::SIMD && !enabled {
            self.0.remove(WasmFeatures::RELAXED_SIMD);
        }
        Ok(())
    }

    /// The name of the feature whose absence caused `error`, if that says so.
    pub fn missing_in(error: &Error) -> Option<&'static str> {
        let missing = error.missing_wasm_feature()?;
        FEATURES.iter().find(|(_, feature)| feature.intersects(missing)).map(|(name, _)| *name)
    }

    /// The name of a feature that does away with this `error` of `bytes`, found by trying each.
    /// Without a feature, wasmparser takes some of its uses for damage or for excess.
    pub fn cure_for(self, error: &Error, bytes: &[u8]) -> Option<&'static str> {
        let is_same = |it: &Error| (it.offset(), it.message()) == (error.offset(), error.message());
        let is_cured_by = |more| {
            !self.0.contains(more)
                && !validate(bytes, Self(self.0 | more)).is_err_and(|all| all.iter().any(is_same))
        };
        is_cured_by(Self::all().0).then_some(())?;
        FEATURES.iter().find(|(_, feature)| is_cured_by(*feature)).map(|(name, _)| *name)
    }
}

impl Default for Features {
    fn default() -> Self {
        Self::all()
    }
}

impl From<Features> for WasmFeatures {
    fn from(features: Features) -> Self {
        features.0
    }
}

/// A name that is not in [`FEATURES`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownFeature(String);

impl fmt::Display for UnknownFeature {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let known = FEATURES.map(|(name, _)| name).join(", ");
        write!(f, "unknown feature `{}`; the features are {known}", self.0)
    }
}

impl std::error::Error for UnknownFeature {}
