//! Decides where lines break, and how far each is indented.

use crate::item::{Form, Gap, Item, Nesting, Role, is_glued};
use crate::page::Page;

pub struct Layout<'a> {
    source: &'a [u8],
    page: Page<'a>,
    /// The innermost open group, or the file itself.
    group: Group,
    outer: Vec<Group>,
}

/// A group that takes several lines. Levels count steps of indentation.
struct Group {
    form: Form,
    /// The level of its close, if that has a line to itself.
    margin: usize,
    /// The level of its contents, outside flat blocks.
    level: usize,
    /// How many flat blocks are open in it.
    blocks: usize,
    first_line: usize,
    /// Whether the author wrote it on one line, so that its breaks are ours to choose.
    is_overlong: bool,
    /// Whether it is a conditional set at the left edge, like a preprocessor's directive.
    is_directive: bool,
    last_statement: Option<Role>,
    /// Whether the last thing in it was a group of several lines.
    follows_tall: bool,
}

impl Group {
    fn new(form: Form, margin: usize, level: usize, first_line: usize) -> Self {
        Self {
            form,
            margin,
            level,
            blocks: 0,
            first_line,
            is_overlong: false,
            is_directive: false,
            last_statement: None,
            follows_tall: false,
        }
    }

    /// The level for a line that starts with `role`.
    fn level_of(&self, role: Role) -> usize {
        let level = self.level + self.blocks;
        match (role, self.last_statement) {
            (Role::Instruction(Nesting::Reopens | Nesting::Closes), _) if self.blocks > 0 => {
                level - 1
            }
            _ if role.is_statement() || role.is_comment() => level,
            // The immediates of a flat instruction.
            (_, Some(Role::Instruction(Nesting::Keeps))) => level + 1,
            _ => level,
        }
    }

    /// Whether `role` starts a line here, however much room there is.
    fn forces_break(&self, role: Role) -> bool {
        let bounds_block = |role| matches!(role, Role::Instruction(it) if it != Nesting::Keeps);
        let is_field = self.form == Form::Module && matches!(role, Role::Open(_));
        let is_set_apart = bounds_block(role)
            || self.last_statement.is_some_and(bounds_block)
            || self.form == Form::Module
            || self.is_overlong && !self.shares_line(role);
        self.follows_tall || is_field || role.is_statement() && is_set_apart
    }

    /// Whether the statement `role` may follow other things on a line, once the group is broken.
    fn shares_line(&self, role: Role) -> bool {
        match (self.form, self.last_statement, role) {
            (Form::List, ..) | (_, Some(Role::Open(Form::Local)), Role::Open(Form::Local)) => true,
            (Form::If, None, _) => role != Role::Open(Form::Then),
            _ => false,
        }
    }

    fn add(&mut self, role: Role) {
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

impl<'a> Layout<'a> {
    pub fn new(source: &'a [u8], page: Page<'a>) -> Self {
        Self { source, page, group: Group::new(Form::Module, 0, 0, 0), outer: Vec::new() }
    }

    pub fn finish(self) -> Vec<u8> {
        self.page.finish()
    }

    pub fn lay_out(&mut self, items: &[Item]) {
        let mut index = 0;
        while let Some(item) = items.get(index) {
            match item.role {
                Role::Close => self.close(item),
                Role::Open(form) | Role::Annotation(form) => index += self.open(items, index, form),
                role => {
                    self.place(items, index, self.group.level_of(role));
                    self.page.write(item);
                }
            }
            index += 1;
        }
    }

    /// Writes the break or space that goes before the item at `index`.
    #[inline]
    fn place(&mut self, items: &[Item], index: usize, level: usize) {
        let Item { role, gap, .. } = items[index];
        if gap != Gap::Inline || self.needs_break(items, index) {
            self.page.break_line(gap, level);
        } else if self.needs_space(items, index) {
            self.page.space();
        }
        if !role.is_comment() {
            self.group.add(role);
        }
    }

    fn needs_break(&self, items: &[Item], index: usize) -> bool {
        let role = items[index].role;
        let may_break = self.page.has_code() && !role.is_comment() && !is_glued(items, index);
        may_break && (self.group.forces_break(role) || !self.fits(items, index, 1))
    }

    #[inline]
    fn needs_space(&self, items: &[Item], index: usize) -> bool {
        let Item { role, span, .. } = items[index];
        match items.get(index.wrapping_sub(1)).map(|previous| previous.role) {
            _ if role == Role::Close => false,
            // Together they would open a comment or an annotation.
            Some(Role::Open(_)) => matches!(self.source[span.start as usize], b';' | b'@'),
            _ => true,
        }
    }

    /// Whether the line has room for `taken` characters, the item at `start` and all that should
    /// stay beside it: a whole one-line group or flat instruction, and the closes after that.
    fn fits(&self, items: &[Item], start: usize, taken: usize) -> bool {
        let first = items[start];
        let is_instruction = matches!(first.role, Role::Instruction(_));
        let end = if first.is_tall { start } else { start + first.reach as usize };
        let stays = |&(index, item): &(usize, &Item)| {
            let is_immediate = || !item.role.is_statement() && !item.role.is_comment();
            index <= end
                || item.gap == Gap::Inline
                    && (item.role == Role::Close
                        || is_glued(items, index)
                        || is_instruction && is_immediate())
        };
        let mut width = taken + first.width as usize;
        let mut rest = (start + 1..).zip(&items[start + 1..]).take_while(stays);
        width <= self.page.room()
            && rest.all(|(index, item)| {
                width += usize::from(self.needs_space(items, index)) + item.width as usize;
                width <= self.page.room()
            })
    }

    /// Opens a group or, if it fits the line, writes all of it. Gives how many more items that took.
    fn open(&mut self, items: &[Item], start: usize, form: Form) -> usize {
        let opening = &items[start];
        let level = self.group.level_of(opening.role);
        let is_directive = match form {
            Form::Conditional => level > 0 && self.starts_line(opening),
            _ => form == Form::Branch && self.group.is_directive,
        };
        self.place(items, start, if is_directive { 0 } else { level });
        let fits = !opening.is_tall && self.fits(items, start, 0);
        self.page.write(opening);
        if fits {
            for index in start + 1..=start + opening.reach as usize {
                if self.needs_space(items, index) {
                    self.page.space();
                }
                self.page.write(&items[index]);
            }
            return opening.reach as usize;
        }
        let (margin, level) = match () {
            _ if is_directive => (0, level),
            _ if self.hangs(items, start) => (self.group.margin, self.group.level),
            _ => (level, level + 1),
        };
        let group = Group::new(form, margin, level, self.page.line());
        let group = Group { is_overlong: !opening.is_tall, is_directive, ..group };
        self.outer.push(std::mem::replace(&mut self.group, group));
        0
    }

    fn starts_line(&self, item: &Item) -> bool {
        matches!(self.source[..item.span.start as usize], [.., b'\n' | b'\r'])
    }

    /// Whether the group at `start` opens on its parent's first line and closes with it, as in
    /// `(drop (block`, so that the two take one level.
    fn hangs(&self, items: &[Item], start: usize) -> bool {
        let after = items[start..].get((items[start].reach as usize).saturating_add(1));
        !self.outer.is_empty()
            && self.page.line() == self.group.first_line
            && after.is_some_and(|it| it.role == Role::Close && it.gap == Gap::Inline)
    }

    fn close(&mut self, close: &Item) {
        if close.gap != Gap::Inline {
            self.page.break_line(close.gap, self.group.margin);
        }
        self.page.write(close);
        if let Some(parent) = self.outer.pop() {
            let closed = std::mem::replace(&mut self.group, parent);
            self.group.follows_tall = closed.first_line != self.page.line();
        }
    }
}
