//! How to read a module.

use std::collections::BTreeMap;

use waxen_check::Settings;
use waxen_lint::Levels;
use waxen_validate::{Features, UnknownFeature};

/// What the steps need to know besides their input. The default reads any module that we can,
/// validates it and keeps its names.
#[derive(Clone, Debug)]
pub struct Options {
    /// Values for the variables of conditions, as `-D` gives them.
    pub settings: Settings,
    /// Whether to refuse the dialect and our leniencies, as `--strict` does.
    pub strict: bool,
    /// Whether ids become a name section.
    pub names: bool,
    /// Whether assembling validates.
    pub check: bool,
    /// How seriously each lint is taken, as `-W` says.
    pub lints: Levels,
    switches: BTreeMap<String, bool>,
}

impl Default for Options {
    fn default() -> Self {
        let (settings, lints, switches) = Default::default();
        Self { settings, strict: false, names: true, check: true, lints, switches }
    }
}

impl Options {
    /// Switches a proposal on or off, as `-X` does.
    pub fn switch(&mut self, feature: &str, enabled: bool) -> Result<(), UnknownFeature> {
        Features::all().set(feature, enabled)?;
        self.switches.insert(feature.to_owned(), enabled);
        Ok(())
    }

    /// The proposals that were switched, and to what.
    pub fn switches(&self) -> impl Iterator<Item = (&str, bool)> {
        self.switches.iter().map(|(name, &enabled)| (name.as_str(), enabled))
    }

    /// The proposals in force, where `features` are those that are on by default.
    pub fn features(&self, mut features: Features) -> Features {
        for (name, enabled) in self.switches() {
            features.set(name, enabled).expect("`switch` checked the name");
        }
        features
    }

    /// The same options for Wax's type checker.
    pub(crate) fn for_wax(&self) -> waxen_wax::Options {
        let switches = self.switches.clone().into_iter().collect();
        waxen_wax::Options { settings: self.settings.clone(), switches }
    }

    /// The same options for the assembler, where `features` are on by default.
    pub(crate) fn for_check(&self, features: Features) -> waxen_check::Options {
        let Self { ref settings, strict, names, check, .. } = *self;
        let (features, settings) = (self.features(features), settings.clone());
        waxen_check::Options { features, settings, strict, names, check }
    }
}
