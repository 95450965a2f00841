//! Seeded control flow in the shapes that lifting recovers, and near misses of them, which
//! wasm-smith seldom makes. Every step is mixed into a global, so any change of order shows.

use waxen::{Options, Source};
use waxen_testing::Rng;

#[test]
fn recovered_constructs_behave_the_same() {
    crate::behaviour::assert_same_behaviour(150, |seed| waxen::assemble(module(seed)).unwrap());
}

#[test]
fn every_construct_is_met() {
    let lift = |seed| {
        let wat = module(seed);
        Source::new("flow.wat", wat.as_bytes())
            .unwrap()
            .to_wax(&Options::default(), false)
            .unwrap()
            .0
    };
    let wax: String = (0..50).map(lift).collect();
    for construct in
        ["while ", " : (", "dispatch ", "match ", "} catch {", "} else {", "+= ", "_ + "]
    {
        assert!(wax.contains(construct), "no `{construct}`");
    }
}

fn module(seed: u64) -> String {
    let body =
        Flow { rng: Rng::with_seed(seed), labels: Vec::new(), count: 0, budget: 25 }.statements();
    format!(
        r#"(tag $e (param i32))
        (global $trace (export "trace") (mut i32) (i32.const 0))
        (func $step (param i32) (result i32)
          (global.set $trace (i32.add (i32.mul (global.get $trace) (i32.const 31)) (local.get 0)))
          (i32.rem_u (global.get $trace) (i32.const 3)))
        (func $object (result eqref)
          (select (result eqref) (ref.i31 (i32.const 7)) (ref.null eq) (call $step (i32.const 1))))
        (func (export "run") (param i32) (local i32 i32 i32 i32 i32) {body})"#
    )
}

struct Flow {
    rng: Rng,
    /// Those in scope that take no value.
    labels: Vec<String>,
    count: u32,
    budget: u32,
}

impl Flow {
    fn statements(&mut self) -> String {
        (0..self.rng.u32(1..4)).map(|_| self.statement()).collect()
    }

    /// Fills in `shape`, inside the labels that it opens.
    fn within(&mut self, shape: &str) -> String {
        self.count += 1;
        let (shape, outer) = (shape.replace('#', &self.count.to_string()), self.labels.len());
        let variable = self.rng.u32(..6).to_string();
        let mut text = String::new();
        for word in shape.split_whitespace() {
            text += &match word {
                "S" => self.statements(),
                "E" => self.expression(),
                "V" => variable.clone(),
                "L" => self.rng.choice(&self.labels).unwrap().clone(),
                "POP" => self.labels.pop().map(|_| String::new()).unwrap(),
                _ if word.starts_with("+$") => {
                    self.labels.push(word[1..].into());
                    word[1..].into()
                }
                _ => word.into(),
            };
            text.push(' ');
        }
        self.labels.truncate(outer);
        text
    }

    fn statement(&mut self) -> String {
        const SIMPLE: &[&str] = &[
            "E local.set V",
            "E call $step drop",
            "local.get V E i32.add local.set V",
            "E E local.set V E i32.add call $step drop",
        ];
        const COMPOUND: &[&str] = &[
            "block +$a# S E br_if L S end",
            "block +$a# E br_if L S end",
            "block +$a# block +$b# E br_if $b# S br $a# POP end S end",
            "block +$a# E if +$b# S br L POP end S end",
            "loop +$a# E if S br $a# end end",
            "loop +$a# local.get V i32.const 3 i32.lt_u if block +$b# S POP end
               local.get V i32.const 1 i32.add local.set V br $a# end end",
            "block +$a# loop +$b# E br_if $a# S br $b# end end",
            "loop +$a# S E i32.eqz br_if $a# end",
            "block +$a# block +$b# block +$c# E br_table $c# L $b# $a# POP end S POP end S POP end S",
            "block +$a# block $b# (result i32) try_table (catch $e $b#) S E if E throw $e end end br $a# end
               local.set V S end",
            "block +$a# block $b# (result eqref) call $object br_on_cast_fail $b# eqref (ref i31) drop
               S br $a# end drop S end",
            "block +$a# block $c# block $b# (result (ref i31)) call $object br_on_cast $b# eqref (ref i31) drop
               br $c# end drop S br $a# end S end",
        ];
        let shapes = if self.budget > 0 && self.rng.bool() { COMPOUND } else { SIMPLE };
        self.budget = self.budget.saturating_sub(1);
        let shape = self.rng.choice(shapes).unwrap();
        self.within(shape)
    }

    fn expression(&mut self) -> String {
        const LEAVES: &[&str] =
            &["local.get V", "i32.const # call $step", "local.get V call $step"];
        const NODES: &[&str] = &[
            "E E i32.lt_s",
            "E E i32.eq i32.eqz",
            "E i32.eqz",
            "E local.tee V",
            "E E E select",
            "block $v# (result i32) S E end",
            "block +$a# E br_if L POP end E",
        ];
        let shapes = if self.budget > 0 && self.rng.u32(..3) == 0 { NODES } else { LEAVES };
        let shape = self.rng.choice(shapes).unwrap();
        self.within(shape)
    }
}
