//! Sums up the terminals that the grammar could have taken.

/// A terminal that stands for a family, what to call the family, and the terminals that it covers.
const FAMILIES: &[(&str, &str, &[&str])] = &[
    ("numtype", "a type", &["shorthand", "(ref", "(@type", "(mut", "i8", "i16"]),
    ("shorthand", "a reference type", &["(ref"]),
    ("heap", "a heap type such as `func`", &["func", "struct", "array", "cont", "(exact"]),
    ("shape", "a vector shape such as `i32x4`", &[]),
    ("number", "a number", &[]),
    ("id", "an `$id`", &[]),
    ("string", "a string", &[]),
];

/// Terminals that few modules use, and that are never the only choice.
const RARE: &[&str] = &["(pagesize", "(exact", "(descriptor", "(describes", "(cont", "("];

/// More alternatives than this are no help.
const MOST_ALTERNATIVES: usize = 7;

/// A terminal that is expected wherever an instruction is.
const INSTRUCTION: &str = "plain";

pub fn wants_instruction(expected: &[String]) -> bool {
    expected.iter().any(|name| name == INSTRUCTION)
}

pub fn summary(expected: &[String]) -> String {
    let has = |terminal: &str| expected.iter().any(|name| name == terminal);
    let mut alternatives = Vec::new();
    if wants_instruction(expected) {
        alternatives.push("an instruction".to_owned());
    } else if has("(module") {
        return "`(module` or a field such as `(func`".to_owned();
    } else if has("(start") {
        alternatives.push("a module field such as `(func`".to_owned());
    } else {
        let mut covered = [&[")"], RARE].concat();
        // Only limits may start with a number type and go on with a number.
        if has("numtype") && has("number") {
            alternatives.push("a size".to_owned());
            covered.extend(["numtype", "number"]);
        }
        for &(terminal, description, members) in FAMILIES {
            if has(terminal) && !covered.contains(&terminal) {
                alternatives.push(description.to_owned());
                covered.extend(members);
            }
            covered.push(terminal);
        }
        if has("(@char") {
            alternatives.push("a folded instruction".to_owned());
            covered.push("hint");
        }
        let is_named =
            |name: &&String| !covered.contains(&name.as_str()) && !name.starts_with("(@");
        alternatives.extend(expected.iter().filter(is_named).map(|name| format!("`{name}`")));
        if has("(@then") {
            alternatives.push("`(@then`".to_owned());
        }
        alternatives.truncate(MOST_ALTERNATIVES);
    }
    if has(")") {
        alternatives.push("`)`".to_owned());
    }
    one_of(&alternatives)
}

pub fn one_of(alternatives: &[String]) -> String {
    match alternatives {
        [] => "nothing more".to_owned(),
        [only] => only.clone(),
        [others @ .., last] => format!("{} or {last}", others.join(", ")),
    }
}
