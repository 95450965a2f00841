//! Decides where lines break, and how far each is indented.

use crate::Style;
use crate::group::Group;
use crate::item::{Form, Gap, Item, Role, children, is_glued};
use crate::page::Page;

pub struct Layout<'a> {
    source: &'a [u8],
    page: Page<'a>,
    /// How much deeper contents stand.
    step: usize,
    /// The innermost open group, or the file itself.
    group: Group,
    outer: Vec<Group>,
}

impl<'a> Layout<'a> {
    /// It starts in the file or, if `is_inside`, among the fields of a module.
    pub fn new(source: &'a [u8], page: Page<'a>, style: Style, is_inside: bool) -> Self {
        let step = style.indent.get().into();
        let group = |level| Group::new(Form::Module, 0, level, 0);
        let outer = Vec::from_iter(is_inside.then(|| group(0)));
        Self { source, page, step, group: group(step * outer.len()), outer }
    }

    /// Whether a new layout with this `is_inside` would go on as this one does.
    pub fn is_between_fields(&self, is_inside: bool) -> bool {
        let is_plain = |(depth, group): (usize, &Group)| {
            let Group { form, margin, level, blocks, is_overlong, last_statement, .. } = *group;
            (form, margin, level, blocks, is_overlong)
                == (Form::Module, 0, self.step * depth, 0, false)
                && !matches!(last_statement, Some(Role::Instruction(_)))
        };
        self.outer.len() == usize::from(is_inside)
            && self.outer.iter().chain([&self.group]).enumerate().all(is_plain)
    }

    pub fn into_page(self) -> Page<'a> {
        self.page
    }

    pub fn lay_out(&mut self, items: &[Item]) {
        let mut index = 0;
        while let Some(item) = items.get(index) {
            match item.role {
                Role::Close => self.close(item),
                Role::Open(form) | Role::Annotation(form) => index += self.open(items, index, form),
                role => {
                    self.place(items, index, self.level_of(role));
                    self.page.write(item);
                }
            }
            index += 1;
        }
    }

    fn level_of(&self, role: Role) -> usize {
        self.group.level + self.step * self.group.depth_of(role)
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
        may_break && (self.group.forces_break(&items[index]) || !self.fits(items, index, 1))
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
        let level = self.level_of(opening.role);
        let is_directive = match form {
            Form::Conditional => level > 0 && self.indentation(opening) == Some(0),
            _ => form == Form::Branch && self.group.is_directive,
        };
        self.place(items, start, if is_directive { 0 } else { level });
        let is_arm = self.group.is_arm(opening.role);
        if is_arm && !self.page.has_code() {
            self.group.arm_margin = level;
        }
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
            // As in `) (else`.
            _ if is_arm => (self.group.arm_margin, self.group.arm_margin + self.step),
            _ if self.hangs(items, start) => (self.group.margin, self.group.level),
            _ if form == Form::Block && self.is_rung(items, start) => (level, level + 1),
            _ => (level, level + self.step),
        };
        let group = Group::new(form, margin, level, self.page.line());
        let group = Group { is_overlong: !opening.is_tall, is_directive, ..group };
        self.outer.push(std::mem::replace(&mut self.group, group));
        0
    }

    /// How many spaces the author put before `item`, if its line starts with only those.
    fn indentation(&self, item: &Item) -> Option<usize> {
        let before = &self.source[..item.span.start as usize];
        let last = before.iter().rposition(|&byte| byte != b' ')?;
        let starts_line = item.gap != Gap::Inline && matches!(before[last], b'\n' | b'\r');
        starts_line.then_some(before.len() - last - 1)
    }

    /// Whether the block at `start` begins with another that the author set one space deeper.
    /// That keeps the ladder of blocks around a `br_table` from running off the page.
    fn is_rung(&self, items: &[Item], start: usize) -> bool {
        let first = children(items, start).find(|item| item.role.is_statement());
        let inner = first.filter(|first| first.role == Role::Open(Form::Block));
        let columns =
            inner.and_then(|it| self.indentation(it)).zip(self.indentation(&items[start]));
        columns.is_some_and(|(inner, outer)| inner == outer + 1)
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
