//! Breaks text into lines. It holds one unbroken line at a time, and knows nothing of Wax.

const WIDTH: usize = 100;
const INDENT: usize = 4;
/// Deeper code is indented no further, which keeps the output linear in size.
const DEEPEST_MARGIN: usize = 32 * INDENT;
/// A line has this much room however far it is indented.
const LEAST_ROOM: usize = 60;

/// What stands between two pieces of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Space,
    /// Starts a group, which is broken and indented unless it fits up to its first `Line`.
    Open,
    Close,
    /// Ends a group, and if it is broken, the line.
    CloseBelow,
    /// Ends the line if the group is broken.
    Break,
    /// Ends the line if the group is broken and what follows does not fit.
    Fill,
    /// A comma if the group is broken.
    Comma,
    Indent,
    Dedent,
    /// Ends the line, unless it is empty.
    Line,
    /// Like `Line`, but it breaks the groups around it.
    ForcedLine,
    /// Like `ForcedLine`, but the next line is indented once more.
    Continuation,
    /// Like `ForcedLine`, and leaves an empty line.
    Blank,
    /// The rest of the line takes no room.
    Aside,
}

struct Mark {
    step: Step,
    at: usize,
    /// For `Open` and `Fill`, the end of the text that has to fit.
    reach: usize,
}

pub(super) struct Layout<'a> {
    /// The text since the last `Line`.
    pub text: Vec<u8>,
    marks: Vec<Mark>,
    is_forced: bool,
    /// Whether each open group is broken.
    groups: Vec<bool>,
    level: usize,
    page: Page<'a>,
}

impl<'a> Layout<'a> {
    pub fn new(out: &'a mut Vec<u8>) -> Self {
        let page = Page { start: out.len(), line_start: out.len(), margin: 0, out };
        let (text, marks, groups) = Default::default();
        Self { text, marks, is_forced: false, groups, level: 0, page }
    }

    #[inline]
    pub fn step(&mut self, step: Step) {
        match step {
            Step::Space if self.text.last() == Some(&b' ') => {}
            Step::Space => self.text.push(b' '),
            Step::Line => self.flush(),
            _ => {
                self.is_forced |= step.is_forced();
                self.marks.push(Mark { step, at: self.text.len(), reach: 0 });
            }
        }
    }

    fn flush(&mut self) {
        let fits = !self.is_forced && self.page.has_room(self.text.len());
        if !fits {
            self.measure();
        }
        let mut written = 0;
        for &Mark { step, at, reach } in &self.marks {
            let is_broken = self.groups.last() == Some(&true);
            if is_broken || !fits {
                self.page.write(&self.text[std::mem::replace(&mut written, at)..at]);
            }
            let overflows = |page: &Page| !fits && !page.has_room(reach - at);
            match step {
                Step::Open => {
                    let breaks = overflows(&self.page);
                    self.groups.push(breaks);
                    self.level += usize::from(breaks);
                }
                Step::Close | Step::CloseBelow => {
                    self.groups.pop();
                    self.level -= usize::from(is_broken);
                    if is_broken && step == Step::CloseBelow {
                        self.page.end_line(self.level);
                    }
                }
                Step::Break if is_broken => self.page.end_line(self.level),
                Step::Fill if is_broken && overflows(&self.page) => self.page.end_line(self.level),
                Step::Comma if is_broken => self.page.write(b","),
                Step::Indent => self.level += 1,
                Step::Dedent => {
                    self.level -= 1;
                    if written == at && self.page.is_at_line_start() {
                        self.page.end_line(self.level);
                    }
                }
                Step::ForcedLine => self.page.end_line(self.level),
                Step::Continuation => self.page.end_line(self.level + 1),
                Step::Blank => self.page.skip_line(self.level),
                _ => {}
            }
        }
        self.page.write(&self.text[written..]);
        self.page.end_line(self.level);
        self.text.clear();
        self.marks.clear();
        self.is_forced = false;
    }

    /// A mark reaches to the first chance of a break after its group, or for `Fill`, in it.
    fn measure(&mut self) {
        const UNBOUNDED: usize = usize::MAX / 2;
        let end = self.text.len();
        let (mut next_break, mut next_in_group, mut forced) = (end, end, 0);
        let mut outer = Vec::new();
        for mark in self.marks.iter_mut().rev() {
            match mark.step {
                Step::Open => {
                    let (reach, next_outside, forced_after) = outer.pop().unwrap_or((end, end, 0));
                    mark.reach = if forced > forced_after { UNBOUNDED } else { reach };
                    next_in_group = next_outside;
                    continue;
                }
                Step::Close | Step::CloseBelow => {
                    outer.push((next_break, next_in_group, forced));
                    next_in_group = next_break;
                }
                Step::Comma => (next_break, next_in_group) = (next_break + 1, next_in_group + 1),
                _ => mark.reach = next_in_group,
            }
            forced += usize::from(mark.step.is_forced());
            if !matches!(mark.step, Step::Close | Step::Comma | Step::Indent | Step::Dedent) {
                // A space before a break vanishes with it.
                let at = mark.at - usize::from(self.text[..mark.at].ends_with(b" "));
                (next_break, next_in_group) = (at, at);
            }
        }
        self.marks.iter_mut().for_each(|mark| mark.reach = mark.reach.max(mark.at));
    }
}

impl Step {
    fn is_forced(self) -> bool {
        matches!(self, Self::ForcedLine | Self::Continuation | Self::Blank)
    }
}

/// The output. No line starts with stray spaces or ends with any.
struct Page<'a> {
    out: &'a mut Vec<u8>,
    start: usize,
    line_start: usize,
    /// The indentation of the current line, which is written with its first text.
    margin: usize,
}

impl Page<'_> {
    fn is_at_line_start(&self) -> bool {
        self.out.len() == self.line_start
    }

    fn has_room(&self, length: usize) -> bool {
        let column = self.margin.max(self.out.len() - self.line_start);
        column + length <= WIDTH.max(self.margin + LEAST_ROOM)
    }

    fn write(&mut self, mut text: &[u8]) {
        if self.is_at_line_start() {
            text = text.trim_ascii_start();
            if !text.is_empty() {
                self.out.resize(self.line_start + self.margin, b' ');
            }
        }
        self.out.extend_from_slice(text);
    }

    fn end_line(&mut self, next_level: usize) {
        if !self.is_at_line_start() {
            self.out.truncate(self.out.trim_ascii_end().len());
            self.out.push(b'\n');
            self.line_start = self.out.len();
        }
        self.margin = DEEPEST_MARGIN.min(next_level * INDENT);
    }

    fn skip_line(&mut self, next_level: usize) {
        self.end_line(next_level);
        if self.out.len() > self.start && !self.out.ends_with(b"\n\n") {
            self.out.push(b'\n');
            self.line_start = self.out.len();
        }
    }
}
