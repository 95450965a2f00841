//! A backtrace in the terms of the sources.

use super::program::Program;
use crate::cli::Context;
use crate::run::{Backtrace, Frame};
use crate::{Place, Syntax};

/// Recursion through several functions can fill any number of lines.
const MOST_LINES: usize = 100;

#[derive(Default, PartialEq)]
pub struct Call<'a> {
    pub function: String,
    pub file: &'a str,
    pub place: Option<Place>,
}

/// The calls of `trace`, innermost first.
pub fn locate<'a>(trace: &Backtrace, program: &'a Program, context: &Context) -> Vec<Call<'a>> {
    let frames = trace.frames();
    let mut calls = Vec::from_iter(frames.iter().map(|_| Call::default()));
    for part in program.parts() {
        let Ok(source) = part.input.source(context.from) else { continue };
        let places = part.module.locate(frames, &source, &context.options);
        for ((call, frame), place) in calls.iter_mut().zip(frames).zip(places) {
            if frame.module == *part.module {
                *call =
                    Call { function: function(frame, source.syntax()), file: &part.name, place };
            }
        }
    }
    calls
}

fn function(frame: &Frame, syntax: Syntax) -> String {
    match (frame.func_name(), frame.export_name()) {
        (Some(name), _) if syntax == Syntax::Wat => format!("${name}"),
        (Some(name), _) => name.to_owned(),
        (None, Some(export)) => format!("{export:?}"),
        (None, None) => format!("func {}", frame.func_index),
    }
}

/// A line for each call, or for each run of equal calls.
pub fn lines(calls: &[Call]) -> Vec<String> {
    let (mut lines, mut depth) = (Vec::new(), 0);
    for run in calls.chunk_by(PartialEq::eq).take(MOST_LINES) {
        let Call { function, file, place } = &run[0];
        let place = place.as_ref().map(|place| format!(":{place}")).unwrap_or_default();
        let times = if run.len() > 1 { format!(", {} times", run.len()) } else { String::new() };
        lines.push(format!("{depth}: {function} at {file}{place}{times}"));
        depth += run.len();
    }
    if depth < calls.len() || depth == Backtrace::MOST_FRAMES {
        lines.push("and more".to_owned());
    }
    lines
}
