//! wasmparser reserves room for as many items as a section or a recursive group claims to have.
//! These checks come first, and fail as reading those items would.

use wasmparser::{BinaryReader, Error, FromReader, Payload, SectionLimited, SubType};

use crate::Features;

/// The byte that starts a recursive group.
const REC: u8 = 0x4e;

/// Room for this many types is not worth a check.
const FEW_TYPES: usize = 1000;

/// Refuses a section of `module` that is too short for the items that it claims.
pub fn check_section(payload: &Payload, module: &[u8], features: Features) -> Result<(), Error> {
    match payload {
        Payload::TypeSection(section) => {
            let range = section.range();
            let content = &module[range.start as usize..range.end as usize];
            check_type_groups(BinaryReader::new_features(content, range.start, features.into()))?;
            check_count(section)
        }
        Payload::ImportSection(section) => check_count(section),
        Payload::FunctionSection(section) => check_count(section),
        Payload::TableSection(section) => check_count(section),
        Payload::TagSection(section) => check_count(section),
        Payload::GlobalSection(section) => check_count(section),
        Payload::ExportSection(section) => check_count(section),
        Payload::ElementSection(section) => check_count(section),
        _ => Ok(()),
    }
}

fn check_count<'a, T: FromReader<'a>>(section: &SectionLimited<'a, T>) -> Result<(), Error> {
    if u64::from(section.count()) <= section.range().end - section.range().start {
        return Ok(());
    }
    section.clone().into_iter().try_for_each(|item| item.map(drop))
}

/// Refuses the content of a type section if a group in it claims more types than there are bytes.
pub fn check_type_groups(mut section: BinaryReader) -> Result<(), Error> {
    let bytes = section.clone().read_bytes(section.bytes_remaining())?;
    let overclaims = |at: usize| {
        let count = BinaryReader::new(&bytes[at + 1..], 0).read_var_u32();
        count.is_ok_and(|count| count as usize > FEW_TYPES.max(bytes.len() - at))
    };
    // Most sections have no bytes that even look like such a group.
    if !memchr::memchr_iter(REC, bytes).any(overclaims) {
        return Ok(());
    }
    for _ in 0..section.read_var_u32()? {
        let mut group = section.clone();
        let mut count = 1;
        if group.read_u8()? == REC {
            count = group.read_var_u32()?;
            section = group;
        }
        (0..count).try_for_each(|_| section.read::<SubType>().map(drop))?;
    }
    Ok(())
}
