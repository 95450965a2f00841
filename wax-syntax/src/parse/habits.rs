//! Advice on what people bring from other languages.

/// The keyword of an item, and a sound one of its kind.
const EXAMPLES: [(&str, &str); 7] = [
    ("fn", "fn name(a: i32, b: i32) -> i32 { a + b; }"),
    ("type", "type point = { x: i32, y: mut i32 };"),
    ("import", "import \"module\" fn name(a: i32);"),
    ("memory", "memory heap: i32 [1, 16];"),
    ("table", "table functions: &?func [4];"),
    ("data", "data name = \"text\";"),
    ("tag", "tag failure(i32);"),
];

/// How an item that starts with `keyword` is written.
pub fn example(keyword: &str) -> Option<&'static str> {
    EXAMPLES.iter().find(|it| it.0 == keyword).map(|it| it.1)
}

/// The hint for the word `found` where an item should start.
pub fn for_item(previous: &str, found: &str) -> Option<&'static str> {
    Some(match (previous, found) {
        ("", "(") => "this looks like WAT, which is read from files not named `.wax`",
        (_, "func" | "function" | "def" | "fun" | "void" | "int") => "a function starts with `fn`",
        (_, "pub" | "export") => "`#[export]` before an item exports it",
        (_, "struct" | "class") => "a struct is written `type point = { x: i32 };`",
        (_, "static" | "global" | "var") => {
            "a global is declared by `const`, or `let` if it changes"
        }
        (_, "extern" | "use") => "an import is written `import \"module\" fn name(a: i32);`",
        (_, "}") => "this `}` closes nothing",
        _ => return None,
    })
}

/// The hint for the word `found` after the word `previous`, elsewhere.
pub fn for_pair(previous: &str, found: &str) -> Option<&'static str> {
    Some(match (previous, found) {
        ("&", "&") | ("|", "|") | (_, "and" | "or") => {
            "`&` and `|` serve as logical operators, and evaluate both sides"
        }
        (">", ">" | ">=") => "a right shift needs a sign: `>>s` or `>>u`",
        ("==" | "!=", "=") => "`==` and `!=` compare",
        ("*", "*") => "there is no operator for powers",
        (_, "++") => "write `x += 1`",
        ("not", _) => "`!` negates",
        ("let", "mut") => "every local is mutable, so leave `mut` out",
        ("var" | "int" | "auto" | "float", _) | ("{" | ";", "const") => {
            "a local is declared by `let`"
        }
        ("elif" | "elseif", _) => "write `else if`",
        ("for", _) | ("(", "let") => "a counting loop is written `while i <s n : (i += 1) { ... }`",
        ("switch", _) => "`dispatch` chooses by a number, and `match` by a type",
        ("br" | "br_if", _) => "a label starts with a quote, as in `'done`",
        (_, "#") => "a comment starts with `//`",
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_example_parses() {
        for (_, example) in super::EXAMPLES {
            assert!(crate::parse(example.as_bytes()).is_ok(), "{example}");
        }
    }
}
