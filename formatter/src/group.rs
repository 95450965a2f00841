//! An open group, and the line breaks that its form calls for.

use crate::item::{Form, Item, Nesting, Role};

/// A group that takes several lines. Levels are columns.
pub struct Group {
    pub form: Form,
    /// The level of its close, if that has a line to itself.
    pub margin: usize,
    /// The level of its contents, outside flat blocks.
    pub level: usize,
    /// How many flat blocks are open in it.
    pub blocks: usize,
    pub first_line: usize,
    /// Whether the author wrote it on one line, so that its breaks are ours to choose.
    pub is_overlong: bool,
    /// Whether it is a conditional set at the left edge, like a preprocessor's directive.
    pub is_directive: bool,
    /// The margin of its last `then` or `else` that started a line, or else its own.
    pub arm_margin: usize,
    pub last_statement: Option<Role>,
    /// Whether the last thing in it was a group of several lines.
    pub follows_tall: bool,
}

impl Group {
    pub fn new(form: Form, margin: usize, level: usize, first_line: usize) -> Self {
        Self {
            form,
            margin,
            level,
            blocks: 0,
            first_line,
            is_overlong: false,
            is_directive: false,
            arm_margin: margin,
            last_statement: None,
            follows_tall: false,
        }
    }

    /// How many steps deeper than its contents a line stands that starts with `role`.
    pub fn depth_of(&self, role: Role) -> usize {
        match (role, self.last_statement) {
            (Role::Instruction(Nesting::Reopens | Nesting::Closes), _) => {
                self.blocks.saturating_sub(1)
            }
            _ if role.is_statement() || role.is_comment() => self.blocks,
            // The immediates of a flat instruction.
            (_, Some(Role::Instruction(Nesting::Keeps))) => self.blocks + 1,
            _ => self.blocks,
        }
    }

    /// Whether `item` starts a line here, however much room there is.
    pub fn forces_break(&self, &Item { role, is_tall, .. }: &Item) -> bool {
        if self.is_arm(role) && is_tall {
            return false;
        }
        let bounds_block = |role| matches!(role, Role::Instruction(it) if it != Nesting::Keeps);
        let holds_fields =
            self.form == Form::Module || self.form == Form::Branch && self.is_overlong;
        let is_field = holds_fields && matches!(role, Role::Open(_));
        let is_set_apart = bounds_block(role)
            || self.last_statement.is_some_and(bounds_block)
            || self.form == Form::Module
            || self.is_overlong && !self.shares_line(role);
        self.follows_tall || is_field || role.is_statement() && is_set_apart
    }

    pub fn is_arm(&self, role: Role) -> bool {
        self.form == Form::If && role == Role::Open(Form::Arm)
    }

    /// Whether the statement `role` may follow other things on a line, once the group is broken.
    fn shares_line(&self, role: Role) -> bool {
        match (self.form, self.last_statement, role) {
            (Form::List, ..) | (_, Some(Role::Open(Form::Local)), Role::Open(Form::Local)) => true,
            (Form::If, None, _) => !self.is_arm(role),
            _ => false,
        }
    }

    pub fn add(&mut self, role: Role) {
        match role {
            Role::Instruction(Nesting::Opens) => self.blocks += 1,
            Role::Instruction(Nesting::Closes) => self.blocks = self.blocks.saturating_sub(1),
            _ => {}
        }
        if role.is_statement() {
            self.last_statement = Some(role);
        }
        self.follows_tall = false;
    }
}
