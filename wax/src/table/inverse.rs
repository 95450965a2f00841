//! The table from spelling to instruction.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use waxen_ast::typing::fixed::{self, Fixed};
use waxen_ast::{Access, Lane, LaneAccess, NumType, Plain};

use super::{Conversion, SHUFFLE_METHOD, Spelling, access_spelling};
use crate::types::Numbers;

/// The instructions that share a spelling, by the type of their first operand.
#[derive(Clone, Copy, Debug, Default)]
pub struct Family {
    members: [Option<Plain>; NumType::ALL.len()],
    /// The types that have a member.
    pub operands: Numbers,
}

impl Family {
    /// Empty if no instruction is spelt so.
    #[inline]
    pub fn of(spelling: Spelling) -> Self {
        match spelling {
            Spelling::Binary(op) => INVERSE.binary[op as usize],
            _ => INVERSE.families.get(&spelling).copied().unwrap_or_default(),
        }
    }

    /// The member for `operand`, which is one of [`Self::operands`].
    pub fn member(self, operand: NumType) -> Plain {
        self.members[operand as usize].expect("the operand was checked against the family")
    }

    /// What the member for `operand` takes and gives.
    pub fn effect(self, operand: NumType) -> Fixed {
        effect(self.member(operand))
    }

    fn add(&mut self, op: Plain) {
        let operand = effect(op).operands[0];
        self.members[operand as usize] = Some(op);
        self.operands = self.operands | operand.into();
    }
}

/// A method of numbers or vectors.
#[derive(Clone, Copy, Debug)]
pub enum ValueMethod {
    Plain(Family),
    Lane(Lane),
    Shuffle,
}

/// A method that reads or writes a memory.
#[derive(Clone, Debug)]
pub enum AccessMethod {
    /// Those that are spelt without a cast, or with the one that may be left out.
    Whole(Vec<Access>),
    Lane(LaneAccess),
}

pub fn value_methods() -> &'static FxHashMap<&'static str, ValueMethod> {
    &INVERSE.value_methods
}

pub fn access_methods() -> &'static FxHashMap<&'static str, AccessMethod> {
    &INVERSE.access_methods
}

/// The members of the namespace `space`, each with its one instruction.
pub fn paths(space: &str) -> impl Iterator<Item = (&'static str, Plain)> {
    INVERSE.paths.iter().filter(move |path| path.0 == space).map(|&(_, name, op)| (name, op))
}

/// The one instruction that does `load as cast`.
pub fn extending_load(load: Access, cast: Conversion) -> Option<Access> {
    INVERSE.extending_loads.get(&(access_spelling(load).method.as_str(), cast)).copied()
}

#[derive(Default)]
struct Inverse {
    /// These are asked for too often to be hashed.
    binary: Vec<Family>,
    families: FxHashMap<Spelling, Family>,
    value_methods: FxHashMap<&'static str, ValueMethod>,
    paths: Vec<(&'static str, &'static str, Plain)>,
    access_methods: FxHashMap<&'static str, AccessMethod>,
    extending_loads: FxHashMap<(&'static str, Conversion), Access>,
}

static INVERSE: LazyLock<Inverse> = LazyLock::new(|| {
    let mut inverse = Inverse::default();
    Plain::ALL.iter().for_each(|&op| inverse.add_plain(op));
    Access::ALL.iter().for_each(|&op| inverse.add_access(op));
    let lanes = Lane::ALL.iter().map(|&op| (super::lane_method(op), ValueMethod::Lane(op)));
    inverse.value_methods.extend(lanes.chain([(SHUFFLE_METHOD, ValueMethod::Shuffle)]));
    for &op in LaneAccess::ALL {
        inverse.access_methods.insert(super::lane_access_method(op), AccessMethod::Lane(op));
    }
    inverse
});

impl Inverse {
    fn add_plain(&mut self, op: Plain) {
        let Some(spelling) = super::spelling(op) else { return };
        let family = self.families.entry(spelling).or_default();
        family.add(op);
        match spelling {
            Spelling::Method(name) => {
                self.value_methods.insert(name, ValueMethod::Plain(*family));
            }
            Spelling::Path(space, name) => self.paths.push((space, name, op)),
            Spelling::Binary(op) => {
                self.binary.resize(self.binary.len().max(op as usize + 1), Family::default());
                self.binary[op as usize] = *family;
            }
            Spelling::Unary(_) | Spelling::Cast(_) => {}
        }
    }

    fn add_access(&mut self, op: Access) {
        const IMPLIED: Conversion =
            Conversion::Signed { ty: NumType::I32, is_signed: false, is_strict: false };
        let spelling = access_spelling(op);
        self.extending_loads.extend(spelling.cast.map(|cast| ((&*spelling.method, cast), op)));
        let method = self.access_methods.entry(&spelling.method);
        if let AccessMethod::Whole(ops) = method.or_insert(AccessMethod::Whole(Vec::new())) {
            ops.extend(spelling.cast.is_none_or(|cast| cast == IMPLIED).then_some(op));
        }
    }
}

/// What an instruction that has a spelling takes and gives.
pub fn effect(op: Plain) -> Fixed {
    fixed::plain(op).expect("only instructions on numbers have a spelling")
}
