//! The name section.

use std::collections::BTreeMap;

use crate::{PerSpace, Space, Symbol};

/// Names by index.
pub type NameMap = BTreeMap<u32, Symbol>;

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
