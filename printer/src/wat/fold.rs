//! Writes the trees that [`super::trees`] found.

use waxen_ast::{BlockKind, Instr, Op, Text};

use super::trees::{NO_TREE, Node, Role};
use super::writer::Writer;

impl Writer<'_> {
    pub fn folded(&mut self, nodes: &[Node]) {
        let mut position = 0;
        while position < nodes.len() {
            let mut root = nodes[position].outermost;
            while root != NO_TREE {
                let node = &nodes[root as usize];
                self.open_tree(nodes, root as usize);
                if node.role == Role::Twig && self.leaves_fit(&nodes[position..root as usize]) {
                    position = root as usize;
                    break;
                }
                root = node.first_operand;
            }
            self.reach(&nodes[position]);
            position += 1;
        }
    }

    /// Writes what stands before a tree's operands.
    #[inline(always)]
    fn open_tree(&mut self, nodes: &[Node], root: usize) {
        let Instr { op, span } = &nodes[root].instr;
        self.comments_before(span.start);
        self.line();
        if root > 0 && nodes[root - 1].role == Role::Prefix {
            self.prefixes(&nodes[..root]);
        }
        self.root(op);
        self.indent += 1;
        // wabt counts the condition of an `if` as being inside it.
        let is_inside = |role| role == Role::Block || (role == Role::FirstArm && self.is_wabt());
        self.depth += u32::from(is_inside(nodes[root].role));
    }

    #[inline(always)]
    fn root(&mut self, op: &Op<Text>) {
        match op {
            // It has parentheses of its own.
            Op::Dialect(op) => {
                self.dialect_op(op);
                self.text.pop();
            }
            _ => {
                self.put("(");
                self.op(op);
                self.instr_encoding();
            }
        }
    }

    /// Writes the prefixes with which `nodes` end.
    #[cold]
    fn prefixes(&mut self, nodes: &[Node]) {
        for prefix in nodes.rsplit(|node| node.role != Role::Prefix).next().unwrap_or_default() {
            self.op(&prefix.instr.op);
            self.put(if self.encoding.is_some() { "" } else { " " });
        }
    }

    /// Puts a twig's leaves on its own line, unless that would be hard to read.
    #[inline]
    fn leaves_fit(&mut self, leaves: &[Node]) -> bool {
        const MOST_LEAVES: usize = 8;
        let is_long = |leaf: &Node| matches!(leaf.instr.op, Op::Dialect(_));
        if self.is_wabt() || leaves.len() > MOST_LEAVES || leaves.iter().any(is_long) {
            return false;
        }
        let before = self.text.len();
        for leaf in leaves {
            self.put(" (");
            self.op(&leaf.instr.op);
            self.put(")");
        }
        let fits = self.column() <= self.margin();
        if !fits {
            self.text.truncate(before);
        }
        fits
    }

    /// Writes what stands in a node's own place in the flat order, after its operands.
    #[inline(always)]
    fn reach(&mut self, node: &Node) {
        match node.role {
            Role::Leaf | Role::Twig | Role::Branch => self.close(),
            Role::Prefix | Role::Block => {}
            _ => self.reach_structure(node),
        }
    }

    fn reach_structure(&mut self, Node { instr, role, .. }: &Node) {
        match (role, &instr.op) {
            (Role::Flat, _) => self.flat(std::slice::from_ref(instr)),
            (Role::FirstArm, op) => {
                let is_if = matches!(op, Op::Block { kind: BlockKind::If, .. });
                self.open_line(if is_if { "then" } else { "do" });
                self.depth += u32::from(!self.is_wabt());
            }
            (Role::NextArm, op) => {
                self.end_content(instr);
                self.line();
                self.root(op);
                self.indent += 1;
            }
            (_, op) => {
                self.end_content(instr);
                self.depth -= 1;
                if let Op::Delegate(label) = op {
                    self.open_line("delegate");
                    self.index(*label);
                    self.instr_encoding();
                    self.close();
                }
                if *role == Role::EndArms {
                    self.close();
                }
            }
        }
    }

    fn end_content(&mut self, end: &Instr<Text>) {
        self.comments_before(end.span.start);
        self.follows_prefix = false;
        self.close();
    }
}
