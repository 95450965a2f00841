//! The settings that modules and stores share.

use waxen_validate::Features;

/// The settings of an [`Engine`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Config {
    /// The proposals that modules may use.
    pub features: Features,
    /// Whether each instruction uses a unit of [fuel](crate::Store::set_fuel).
    pub fuel: bool,
    /// Whether code watches for an [interruption](crate::Store::interrupt_handle).
    pub interruptible: bool,
    /// Whether to collect garbage at every allocation, which is very slow and meant for tests.
    pub collect_always: bool,
}

/// What modules are compiled for and stores run with. A store takes modules of an equal engine.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Engine(Config);

impl Engine {
    /// An engine that accepts `features` and puts no bound on running time.
    pub fn new(features: Features) -> Self {
        Self(Config { features, ..Config::default() })
    }

    /// An engine with every setting chosen.
    pub fn with_config(config: Config) -> Self {
        Self(config)
    }

    /// This engine's settings.
    pub fn config(&self) -> &Config {
        &self.0
    }
}
