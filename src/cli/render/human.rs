//! Reports for people, drawn by ariadne.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use ariadne::{Color, Config, Fmt, Label, LabelAttach, ReportKind};

use crate::{Entry, Place, Position, Report, Severity};

/// Nobody reads further, and each drawing costs as much as the lines before it.
const MOST_DRAWN: usize = 50;

/// So many findings of one lint show its pattern. The others are summed up.
const MOST_OF_A_LINT: usize = 10;

pub fn render(report: &Report) -> String {
    let mut counts = BTreeMap::<_, usize>::new();
    let is_early = |(_, entry): &(_, &Entry)| {
        entry.lint.is_none_or(|lint| {
            *counts.entry(lint).and_modify(|it| *it += 1).or_insert(1) <= MOST_OF_A_LINT
        })
    };
    let mut ranked: Vec<_> = report.entries.iter().enumerate().filter(is_early).collect();
    // Warnings must not crowd errors out.
    ranked.sort_by_key(|(_, entry)| entry.severity != Severity::Error);
    let shown: BTreeMap<_, _> = ranked.into_iter().take(MOST_DRAWN).collect();
    let mut text: String = shown.values().map(|entry| render_entry(&report.file, entry)).collect();
    let hidden = report.entries.len() - shown.len();
    if hidden > 0 {
        let limit = if shown.len() < MOST_DRAWN {
            format!("{MOST_OF_A_LINT} for a lint")
        } else {
            MOST_DRAWN.to_string()
        };
        text += &format!(
            "{hidden} more are over the limit of {limit}; `--error-format short` shows all\n"
        );
        text.extend(counts.iter().map(|(lint, count)| format!("{count:>8} {lint} in all\n")));
    }
    text
}

fn render_entry(file: &str, entry: &Entry) -> String {
    let color = if entry.severity == Severity::Error { Color::Red } else { Color::Yellow };
    match &entry.place {
        Some(place @ Place { position: Some(position), .. }) => {
            let drawing = draw(file, entry, position, color);
            // The column that ariadne gives counts in the excerpt, which may be part of a line.
            let counted =
                format!("{file}:{}:{} ", position.line, position.excerpt.marked.start + 1);
            drawing.replacen(&counted, &format!("{file}:{place} "), 1)
        }
        place => {
            let at = place.as_ref().map(|place| format!(":{place}")).unwrap_or_default();
            let level = format!("{}:", entry.level()).fg(color);
            let mut text = format!("{level} {file}{at}: {}\n", entry.headline());
            text.extend(entry.related.iter().map(|(at, label)| format!("  at {at}: {label}\n")));
            text.extend(entry.hint.iter().map(|hint| format!("  help: {hint}\n")));
            text
        }
    }
}

fn draw(file: &str, entry: &Entry, position: &Position, color: Color) -> String {
    let mut marks = vec![(position, "here", color)];
    let mut quoted = Quoted::default();
    quoted.add(position);
    let mut notes = Vec::new();
    for (place, label) in &entry.related {
        match &place.position {
            Some(position) if quoted.add(position) => marks.push((position, label, Color::Blue)),
            _ => notes.push(format!("at {place}: {label}")),
        }
    }
    // From right to left, no arrow crosses another.
    marks.sort_by_key(|(position, ..)| (position.line, Reverse(position.column)));
    let labels = marks.into_iter().zip(0..).map(|((position, label, color), order)| {
        let mark = Label::new((file, quoted.range(position)));
        mark.with_message(label).with_color(color).with_order(order)
    });
    let kind = ReportKind::Custom(entry.level(), color);
    let mut report = ariadne::Report::build(kind, (file, quoted.range(position)))
        .with_config(Config::new().with_label_attach(LabelAttach::Start))
        .with_message(entry.headline())
        .with_labels(labels);
    report.with_notes(notes);
    report.with_helps(&entry.hint);

    let mut drawing = Vec::new();
    let source = (file, ariadne::Source::from(quoted.text()));
    report.finish().write(source, &mut drawing).expect("a vector takes all that is written");
    String::from_utf8_lossy(&drawing).into_owned()
}

/// A stand-in for the input: the excerpts on their own lines, and all other lines empty.
#[derive(Default)]
struct Quoted<'a> {
    lines: BTreeMap<usize, &'a str>,
}

impl<'a> Quoted<'a> {
    /// Adds an excerpt, unless another part of the same line is there.
    fn add(&mut self, Position { line, excerpt, .. }: &'a Position) -> bool {
        *self.lines.entry(*line).or_insert(&excerpt.text) == excerpt.text
    }

    /// Each excerpt ends in a blank, so that the end of a line can be marked.
    fn text(&self) -> String {
        let mut text = String::new();
        let mut last = 1;
        for (&line, excerpt) in &self.lines {
            text.extend([&"\n".repeat(line - last), *excerpt, " "]);
            last = line;
        }
        text
    }

    /// The characters of [`Quoted::text`] to mark for `position`.
    fn range(&self, Position { line, excerpt, .. }: &Position) -> Range<usize> {
        let earlier = self.lines.range(..line).map(|(_, text)| text.chars().count() + 1);
        let start = line - 1 + earlier.sum::<usize>() + excerpt.marked.start;
        start..start + excerpt.marked.len().max(1)
    }
}
