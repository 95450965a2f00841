//! The name section.

use std::collections::BTreeMap;

use crate::{PerSpace, Space, Symbol};

/// Names in the order of their indices.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NameMap(Vec<(u32, Symbol)>);

impl NameMap {
    pub fn get(&self, index: u32) -> Option<Symbol> {
        self.0.binary_search_by_key(&index, |&(at, _)| at).ok().map(|position| self.0[position].1)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (u32, Symbol)> {
        self.0.iter().copied()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// Of two names for one index, the later holds.
impl FromIterator<(u32, Symbol)> for NameMap {
    fn from_iter<T: IntoIterator<Item = (u32, Symbol)>>(names: T) -> Self {
        let mut names = Vec::from_iter(names);
        if !names.is_sorted_by(|earlier, later| earlier.0 < later.0) {
            names = BTreeMap::from_iter(names).into_iter().collect();
        }
        Self(names)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Names {
    pub module: Option<Symbol>,
    pub definitions: PerSpace<NameMap>,
    members: [BTreeMap<u32, NameMap>; 5],
}

impl Names {
    /// The names of such members, by the index of their owner.
    pub fn members(&self, member: Member) -> &BTreeMap<u32, NameMap> {
        &self.members[member as usize]
    }

    pub fn members_mut(&mut self, member: Member) -> &mut BTreeMap<u32, NameMap> {
        &mut self.members[member as usize]
    }
}

/// Something that is numbered within a definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Member {
    Local,
    /// Counted by the blocks that open in a function.
    Label,
    Field,
    TypeParam,
    TagParam,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subsection {
    Module,
    Definitions(Space),
    Members(Member),
}

impl Subsection {
    /// Each stands at its id.
    pub const ALL: [Self; 14] = [
        Self::Module,
        Self::Definitions(Space::Func),
        Self::Members(Member::Local),
        Self::Members(Member::Label),
        Self::Definitions(Space::Type),
        Self::Definitions(Space::Table),
        Self::Definitions(Space::Memory),
        Self::Definitions(Space::Global),
        Self::Definitions(Space::Elem),
        Self::Definitions(Space::Data),
        Self::Members(Member::Field),
        Self::Definitions(Space::Tag),
        Self::Members(Member::TypeParam),
        Self::Members(Member::TagParam),
    ];
}
