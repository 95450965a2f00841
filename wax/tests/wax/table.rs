//! Every row of the table is spelt in Wax, and must lower to its instruction.

use waxen_ast::typing::fixed::{self, Fixed};
use waxen_ast::{Access, Lane, LaneAccess, NumType, Plain};
use waxen_wax::Options;
use waxen_wax::table::{self, Spelling};

use crate::{difference, lower};

/// `spell` is given the names of the operands. An access takes an address before those of `effect`.
fn check(instr: &str, address: &[NumType], effect: Fixed, spell: impl FnOnce(&[String]) -> String) {
    let keywords = |types: &[NumType]| types.iter().map(|ty| ty.keyword()).collect::<Vec<_>>();
    let (params, results) =
        (keywords(&[address, effect.operands].concat()), keywords(effect.results));
    let names: Vec<_> = (0..params.len()).map(|position| format!("p{position}")).collect();
    let declared: String =
        names.iter().zip(&params).map(|(name, ty)| format!("{name}: {ty},")).collect();
    let wax = format!(
        "memory m: i32 [1]; fn f({declared}) -> ({}) {{ {}; }}",
        results.join(","),
        spell(&names)
    );
    let reads: String =
        (0..params.len()).map(|position| format!("local.get {position} ")).collect();
    let wat = format!(
        "(memory 1) (func (param {}) (result {}) {reads} {instr})",
        params.join(" "),
        results.join(" ")
    );
    let options = Options::default();
    assert_eq!(difference(lower(&wax, &options), &wat, &options), None, "{wax}");
}

#[test]
fn every_operator_and_intrinsic() {
    for &op in Plain::ALL.iter().filter(|&&op| op != Plain::Nop) {
        let Some(effect) = fixed::plain(op) else { continue };
        check(op.keyword(), &[], effect, |names| match table::spelling(op) {
            Some(Spelling::Binary(op)) => format!("p0 {} p1", op.spelling()),
            Some(Spelling::Unary(op)) => format!("{}p0", op.spelling()),
            Some(Spelling::Cast(conversion)) => format!("p0 as {conversion}"),
            Some(Spelling::Method(name)) => format!("p0.{name}({})", names[1..].join(",")),
            Some(Spelling::Path(space, name)) => format!("{space}::{name}({})", names.join(",")),
            None => "p0 as i32 as i64_s".to_owned(),
        });
    }
}

#[test]
fn every_access() {
    for &op in Access::ALL {
        let spelling = table::access_spelling(op);
        let cast = spelling.cast.map(|cast| format!(" as {cast}")).unwrap_or_default();
        check(&format!("{} offset=8", op.keyword()), &[NumType::I32], fixed::access(op), |names| {
            format!("m.{}({}, offset: 8){cast}", spelling.method, names.join(","))
        });
    }
}

#[test]
fn every_instruction_with_a_lane() {
    for &op in Lane::ALL {
        check(&format!("{} 1", op.keyword()), &[], fixed::lane(op), |names| {
            format!("p0.{}(1, {})", table::lane_method(op), names[1..].join(","))
        });
    }
    for &op in LaneAccess::ALL {
        check(&format!("{} 1", op.keyword()), &[NumType::I32], fixed::lane_access(op), |_| {
            format!("m.{}(p0, p1, lane: 1)", table::lane_access_method(op))
        });
    }
}
