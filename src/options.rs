//! How to read a module.

use std::collections::BTreeMap;

use waxen_ast::Setting;
use waxen_validate::{Features, UnknownFeature};

/// What every step needs to know besides its input. The default reads any module we can.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Values for the variables of conditions, as `-D` gives them.
    pub defines: BTreeMap<String, Setting>,
    /// Refuse the dialect and our leniencies, as `--strict` does.
    pub strict: bool,
    switches: BTreeMap<String, bool>,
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
}
