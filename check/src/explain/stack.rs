//! The values on the stack before an instruction, and where each came from.

use waxen_ast::typing::{Stepper, Tracker, Type};
use waxen_ast::{Instr, Op, Text, ValType};

pub struct Situation<'a> {
    /// What the instruction takes.
    pub needed: Vec<Type>,
    /// What the innermost block holds, the topmost last.
    pub held: Vec<(Type, &'a Instr<Text>)>,
    /// The instruction that opened that block.
    pub opener: Option<&'a Instr<Text>>,
    /// The instruction that left the topmost value just outside that block, if there is one.
    pub outside: Option<&'a Instr<Text>>,
    /// Whether a block has just ended.
    pub follows_block: bool,
}

/// `array.new_fixed` may ask for billions of one type.
const MOST_NEEDED: usize = 10_000;

#[derive(Default)]
struct Block<'a> {
    opener: Option<&'a Instr<Text>>,
    origins: Vec<&'a Instr<Text>>,
}

/// What follows the instructions so far.
pub enum Next<'a, 'b> {
    Op(&'a Op<Text>),
    /// The end of the code, which must give these.
    End(&'b [ValType<Text>]),
}

/// It is `None` if the effect of `next` is unknown.
pub fn situation<'a>(
    stepper: Stepper<'a>,
    before: &'a [Instr<Text>],
    next: Next<'a, '_>,
) -> Option<Situation<'a>> {
    let mut tracker = Tracker::new(stepper);
    let (mut block, mut outer) = (Block::default(), Vec::new());
    for instr in before {
        let step = tracker.step(&instr.op).filter(|step| step.effect.goes_on);
        let given = step.map_or(0, |step| step.effect.results.len());
        let mut origin = instr;
        if instr.op.opens() {
            let inner = Block { opener: Some(instr), origins: Vec::new() };
            outer.push(std::mem::replace(&mut block, inner));
        } else if instr.op.closes() {
            origin = block.opener?;
            block = outer.pop()?;
        }
        block.origins.truncate(tracker.stack().len() - given);
        block.origins.resize(tracker.stack().len(), origin);
    }
    let held = tracker.stack().iter().copied().zip(block.origins).collect();
    let needed = match next {
        Next::Op(op) => {
            let operands = &tracker.step(op)?.effect.operands;
            operands.iter().take(MOST_NEEDED).collect()
        }
        Next::End(results) => results.iter().copied().map(Type::Val).collect(),
    };
    let outside = outer.last().and_then(|block| block.origins.last().copied());
    let follows_block = before.last().is_some_and(|instr| instr.op.closes());
    Some(Situation { needed, held, opener: block.opener, outside, follows_block })
}
