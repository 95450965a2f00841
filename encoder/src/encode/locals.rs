//! The locals of a body, in groups of one type.

use waxen_ast::{Binary, Encoding, Local, LocalGroup};
use waxen_encoding::{Defaults, Unit, widen};

use super::writer::Writer;

enum Group<'a> {
    Locals(&'a [Local<Binary>]),
    /// With the bytes of its type.
    Empty(&'a [u8]),
}

impl Writer {
    pub fn locals(&mut self, locals: &[Local<Binary>], encoding: &Encoding) {
        let longest = || locals.chunk_by(|a, b| a.ty == b.ty).map(Group::Locals).collect();
        let groups = encoding.local_groups.as_ref().and_then(|groups| cut(locals, groups));
        let start = self.bytes.len();
        self.vector(groups.unwrap_or_else(longest), |out, group| match group {
            Group::Locals(locals) => {
                out.mark(locals[0].span);
                out.put(locals.len());
                out.val_type(locals[0].ty);
            }
            Group::Empty(ty) => {
                out.put(0_u32);
                out.bytes.extend(ty);
            }
        });
        widen(Unit::Locals, &mut self.bytes, start, Defaults::NONE, encoding);
    }
}

/// `None` if the locals have been edited so that the groups no longer fit.
fn cut<'a>(mut locals: &'a [Local<Binary>], groups: &'a [LocalGroup]) -> Option<Vec<Group<'a>>> {
    let group = |group: &'a LocalGroup| match group {
        LocalGroup::Empty(ty) => Some(Group::Empty(ty)),
        LocalGroup::Next(count) => {
            let group = locals.split_off(..*count as usize)?;
            let ty = group.first()?.ty;
            group.iter().all(|local| local.ty == ty).then_some(Group::Locals(group))
        }
    };
    let groups = groups.iter().map(group).collect::<Option<_>>();
    groups.filter(|_| locals.is_empty())
}
