//! Reports for editors and CI.

use serde_json::{Value, json};

use crate::{Entry, Place, Report};

pub fn render(report: &Report) -> String {
    report.entries.iter().map(|entry| format!("{}\n", object(&report.file, entry))).collect()
}

pub fn render_list(title: &str, items: Vec<String>) -> String {
    format!("{}\n", json!({ "severity": "note", "message": title, "items": items }))
}

fn object(file: &str, entry: &Entry) -> Value {
    let related = entry.related.iter().map(|(place, label)| located(Some(place), label));
    let mut object = located(entry.place.as_ref(), &entry.message);
    object["file"] = file.into();
    object["severity"] = entry.level().into();
    object["lint"] = entry.lint.into();
    object["hint"] = entry.hint.as_deref().into();
    object["related"] = related.collect();
    object
}

fn located(place: Option<&Place>, message: &str) -> Value {
    let position = place.and_then(|place| place.position.as_ref());
    json!({
        "message": message,
        "offset": place.map(|place| place.range.start),
        "length": place.map(|place| place.range.len()),
        "line": position.map(|position| position.line),
        "column": position.map(|position| position.column),
    })
}
