//! Fixes for the errors that people meet most.

use waxen_ast::{Field, PerSpace, Space, Text};

/// A part of wasmparser's message, and what to do.
const ADVICE: [(&str, &str); 12] = [
    ("global is immutable", "give the global a type such as `(mut i32)`"),
    ("array is immutable", "give its elements a type such as `(mut i32)`"),
    ("struct field is immutable", "give the field a type such as `(mut i32)`"),
    ("must not be larger than natural", "`align=` is at most the number of bytes accessed"),
    ("uninitialized local", "set it first, in this block or an outer one, or make it nullable"),
    ("only takes integral types", "references need their type, as in `select (result funcref)`"),
    ("invalid start function type", "a start function has no parameters and no results"),
    ("cannot have a final super type", "write the supertype as `(sub ...)`, without `final`"),
    ("non-defaultable element type", "give the table an initial value, or a nullable type"),
    ("branch depth too large", "labels count outwards from 0, and the last is the function"),
    ("control frames remain at end of expression", "a constant expression cannot hold a block"),
    ("shared memory must have maximum", "give both limits, as in `(memory 1 16 shared)`"),
];

/// How wasmparser's messages about an index that is too large begin, and how to define one more.
const UNKNOWN: [(&str, Space, &str); 7] = [
    ("unknown function", Space::Func, "(func)"),
    ("unknown table", Space::Table, "(table 1 funcref)"),
    ("unknown memory", Space::Memory, "(memory 1)"),
    ("unknown global", Space::Global, "(global i32 (i32.const 0))"),
    ("unknown tag", Space::Tag, "(tag)"),
    ("unknown elem segment", Space::Elem, "(elem func)"),
    ("unknown data segment", Space::Data, "(data \"\")"),
];

pub struct Adviser {
    counts: PerSpace<usize>,
}

impl Adviser {
    pub fn new(fields: &[Field<Text>]) -> Self {
        let mut counts = PerSpace::default();
        fields.iter().flat_map(Field::definitions).for_each(|it| counts[it.space] += 1);
        Self { counts }
    }

    pub fn advice(&self, message: &str) -> Option<String> {
        let Some((_, space, example)) = UNKNOWN.iter().find(|it| message.starts_with(it.0)) else {
            return ADVICE.iter().find(|it| message.contains(it.0)).map(|it| it.1.to_owned());
        };
        let noun = space.keyword();
        Some(match self.counts[*space] {
            0 => format!("the module has no {noun}; `{example}` defines one"),
            count => format!("the module's last {noun} is number {}", count - 1),
        })
    }
}
