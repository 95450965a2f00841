//! `--enable-X` and `--disable-X`.

use std::collections::BTreeMap;

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use crate::Features;

/// wabt's features, each with those of ours that go when it is disabled.
const FEATURES: [(&str, &[&str]); 21] = [
    ("annotations", &[]),
    ("bulk-memory", &["bulk-memory", "reference-types"]),
    ("code-metadata", &[]),
    ("compact-imports", &["compact-import-section"]),
    ("custom-page-sizes", &["custom-page-sizes"]),
    ("exceptions", &["exceptions", "legacy-exceptions"]),
    ("extended-const", &["extended-const"]),
    ("function-references", &["function-references"]),
    ("gc", &["gc"]),
    ("memory64", &["memory64"]),
    ("multi-memory", &["multi-memory"]),
    ("multi-value", &["multi-value"]),
    ("mutable-globals", &["mutable-globals"]),
    ("reference-types", &["reference-types"]),
    ("relaxed-simd", &["relaxed-simd"]),
    ("saturating-float-to-int", &["saturating-float-to-int"]),
    ("sign-extension", &["sign-extension"]),
    ("simd", &["simd", "relaxed-simd"]),
    ("tail-call", &["tail-call"]),
    ("threads", &["threads"]),
    ("wide-arithmetic", &["wide-arithmetic"]),
];

const ENABLE_ALL: &str = "enable-all";

/// It regroups imports, which most engines then refuse, so it must be asked for by name.
const NOT_IN_ALL: &str = "compact-imports";

/// The features that flags name, each as the last of its flags left it.
#[derive(Clone, Debug, Default)]
pub struct Switches(BTreeMap<&'static str, bool>);

impl Switches {
    /// Whether a flag asks for the feature. Modules may use it without, but output can depend on it.
    pub fn enables(&self, feature: &str) -> bool {
        self.0.get(feature) == Some(&true)
    }

    /// Whether a flag refuses the feature.
    pub fn disables(&self, feature: &str) -> bool {
        self.0.get(feature) == Some(&false)
    }

    /// All that no flag refuses.
    pub fn features(&self) -> Features {
        let mut features = Features::all();
        for ours in FEATURES.iter().filter(|(name, _)| self.disables(name)).flat_map(|it| it.1) {
            features.set(ours, false).expect("the table holds names of ours");
        }
        features
    }
}

/// `hint`, unless it names a `-X` flag, which these tools spell otherwise.
pub fn in_wabt_terms(hint: &str) -> String {
    let is_meant = |ours: &&str| waxen_check::feature_hint(ours) == hint;
    let causes = FEATURES.iter().filter(|(_, ours)| ours.iter().any(is_meant));
    let flags: Vec<_> = causes.map(|(name, _)| format!("`--disable-{name}`")).collect();
    if flags.is_empty() { hint.to_owned() } else { format!("{} refuses it", flags.join(" or ")) }
}

fn flag(feature: &str, enabled: bool) -> String {
    format!("{}-{feature}", if enabled { "enable" } else { "disable" })
}

impl Args for Switches {
    fn augment_args(command: Command) -> Command {
        let option = |name: String| Arg::new(&name).long(name).action(ArgAction::SetTrue);
        let both = |(name, _): (&str, _)| [true, false].map(|it| option(flag(name, it)).hide(true));
        let names = FEATURES.map(|(name, _)| name).join(", ");
        command
            .args(FEATURES.into_iter().flat_map(both))
            .arg(option(ENABLE_ALL.to_owned()).help("Enable every feature but compact-imports"))
            .after_help(format!(
                "Every feature works without a flag. --disable-FEATURE refuses one, and \
                 --enable-FEATURE changes the output as it does in wabt. The features: {names}."
            ))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Switches {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let position = |flag: &str| matches.index_of(flag).filter(|_| matches.get_flag(flag));
        let last = |(name, _): (&'static str, _)| {
            let by_all = position(ENABLE_ALL).filter(|_| name != NOT_IN_ALL);
            let enabled = position(&flag(name, true)).max(by_all);
            let disabled = position(&flag(name, false));
            enabled.or(disabled).map(|_| (name, enabled > disabled))
        };
        Ok(Self(FEATURES.into_iter().filter_map(last).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.extend(Self::from_arg_matches(matches)?.0);
        Ok(())
    }
}
