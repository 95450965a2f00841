//! Whatever the checker accepts must be a valid module, and nothing may make it panic.

use waxen_testing::{Rng, seeds};
use waxen_wax::Options;

use crate::cases::cases;
use crate::lower;

/// Words, and the characters between them.
fn tokens(wax: &str) -> Vec<&str> {
    let is_word = |it: char| it.is_alphanumeric() || "_'".contains(it);
    let code = wax.lines().filter_map(|line| line.split("//").next());
    let pieces = code.flat_map(move |line| line.split_inclusive(move |it| !is_word(it)));
    let split = pieces
        .flat_map(|it| <[_; 2]>::from(it.split_at(it.trim_end_matches(|it| !is_word(it)).len())));
    split.filter(|it| !it.is_empty()).collect()
}

/// Changes that often keep the syntax right.
fn mutate(tokens: &mut Vec<&str>, rng: &mut Rng) {
    const WORDS: [&str; 20] = [
        "_",
        "null",
        "1",
        "1.5",
        "i32",
        "i64",
        "f32",
        "any",
        "eq",
        "func",
        "none",
        "extern",
        "i32_s",
        "loop",
        "(_, _)",
        "(1, _)",
        "(_!)",
        "(-_)",
        "(do { unreachable; })",
        "(_ ? _ : null)",
    ];
    const STATEMENTS: [&str; 6] =
        ["; unreachable;", "; _;", "; _ = _;", "; 1;", "; null;", "; do {}"];
    let mut pick = |wanted: fn(&str) -> bool| {
        rng.choice((0..tokens.len()).filter(|&at| wanted(tokens[at])).collect::<Vec<_>>())
            .unwrap_or_default()
    };
    let is_word = |it: &str| it.starts_with(|it: char| it.is_alphanumeric() || "_'".contains(it));
    let (word, other, end, sigil) =
        (pick(is_word), pick(is_word), pick(|it| it == ";"), pick(|it| "&?!".contains(it)));
    match rng.u8(..7) {
        0 | 1 => tokens[word] = tokens[other],
        2 | 3 => tokens[word] = WORDS[rng.usize(..WORDS.len())],
        4 => tokens[end] = STATEMENTS[rng.usize(..STATEMENTS.len())],
        5 => tokens[sigil] = if tokens[sigil] == "&" { "&?" } else { "" },
        _ => {
            let start = tokens[..end].iter().rposition(|it| [";", "{"].contains(it)).unwrap_or(end);
            tokens.drain(start + 1..=end);
        }
    }
}

pub fn check_mutants(programs: &[String], count: u64) {
    let programs: Vec<_> =
        programs.iter().map(|it| tokens(it)).filter(|it| !it.is_empty()).collect();
    let (mut accepted, mut refused) = (0, 0);
    for seed in seeds(count) {
        let mut rng = Rng::with_seed(seed);
        let mut tokens = programs[rng.usize(..programs.len())].clone();
        (0..rng.u8(1..4)).for_each(|_| mutate(&mut tokens, &mut rng));
        let wax = tokens.concat();
        let lowered = std::panic::catch_unwind(|| lower(&wax, &Options::default()));
        let Ok(module) = lowered.unwrap_or_else(|_| panic!("seed {seed}: {wax}")) else {
            refused += 1;
            continue;
        };
        accepted += 1;
        assert_eq!(waxen_check::check(&module, &Default::default()), [], "seed {seed}: {wax}");
    }
    assert!(accepted > refused / 50, "only {accepted} were accepted, and {refused} refused");
}

#[test]
fn mutants_are_refused_or_valid() {
    check_mutants(&[cases("lowered"), cases("refused")].concat(), 5000);
}

#[test]
fn deep_nesting_fits_a_small_stack() {
    const DEPTH: usize = 10_000;
    let nest = |open: &str, core: &str, close: &str| {
        [&open.repeat(DEPTH), core, &close.repeat(DEPTH)].concat()
    };
    let bodies = [
        nest("'l: do {", "br 'l;", "}"),
        nest("while x {", "", "}"),
        nest("match g {  _ => {", "", "} }"),
        nest("#[if(a)] {", "nop;", "}"),
        format!("_ = {};", nest("-(1 + ", "x", ")")),
        format!("_ = {};", nest("g(", "x", ")")),
        format!("_ = {};", nest("do {", "1", "}")),
        format!("x; _ = {};", nest("", "_", ".clz()")),
    ];
    let functions =
        bodies.map(|body| format!("type t = fn(i32) -> i32; fn f(x: i32, g: &t) {{ {body} }}"));
    let programs = functions.into_iter().chain([nest("#[if(a)] {", "fn f() {}", "}")]);
    let check = move || {
        for wax in programs {
            let module = lower(&wax, &Options::default()).unwrap();
            assert_eq!(waxen_check::check(&module, &Default::default()), []);
        }
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(check).unwrap().join().unwrap();
}
