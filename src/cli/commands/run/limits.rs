//! The options that stop a runaway.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{process, thread};

use clap::Args;

use super::ending::TRAPPED;
use crate::Report;
use crate::cli::render::Reporter;
use crate::run::{Config, Store};

/// How long an interrupted program has to notice. One that waits for input or sleeps never does.
const GRACE: Duration = Duration::from_millis(200);

pub const OUT_OF_TIME: &str = "the time limit of --timeout was reached";

#[derive(Args)]
pub struct Limits {
    /// Stop after about this many instructions
    #[arg(long, value_name = "COUNT")]
    fuel: Option<u64>,
    /// Stop after this time, such as 2, 1.5s, 300ms or 10m
    #[arg(long, value_name = "TIME", value_parser = duration)]
    timeout: Option<Duration>,
    /// Allow this much for memories, tables and objects together, such as 65536, 64M or 1GiB
    #[arg(long, value_name = "SIZE", value_parser = size)]
    max_memory: Option<u64>,
}

impl Limits {
    pub fn config(&self) -> Config {
        Config {
            fuel: self.fuel.is_some(),
            interruptible: self.timeout.is_some(),
            ..Config::default()
        }
    }

    /// Starts the clock, which runs until the result is dropped.
    pub fn impose<T>(
        &self,
        store: &mut Store<T>,
        file: &str,
        reporter: Reporter,
    ) -> Option<Sender<()>> {
        self.fuel.inspect(|&fuel| store.set_fuel(fuel));
        self.max_memory.inspect(|&bytes| store.set_max_memory(bytes));
        let timeout = self.timeout?;
        let (running, finished) = mpsc::channel();
        let (handle, report) = (store.interrupt_handle(), Report::about(file, OUT_OF_TIME));
        thread::spawn(move || {
            let outlasts = |time| finished.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
            if outlasts(timeout) {
                handle.interrupt();
                if outlasts(GRACE) {
                    reporter.show(&report);
                    process::exit(TRAPPED.into());
                }
            }
        });
        Some(running)
    }
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    let units = [("", 1.0), ("ms", 1e-3), ("s", 1.0), ("m", 60.0), ("h", 3600.0)];
    let seconds = quantity(text, &units).and_then(|it| Duration::try_from_secs_f64(it).ok());
    seconds.ok_or("it needs a number, in seconds or followed by ms, s, m or h")
}

/// Every unit is a power of 1024, since pages are.
fn size(text: &str) -> Result<u64, &'static str> {
    let units = [("", 0), ("k", 10), ("m", 20), ("g", 30), ("t", 40)]
        .map(|(unit, log)| (unit, 2_f64.powi(log)));
    let text = text.to_lowercase();
    let text = text.strip_suffix("ib").or(text.strip_suffix('b')).unwrap_or(&text);
    let bytes = quantity(text, &units).map(|bytes| bytes as u64);
    bytes.ok_or("it needs a number, in bytes or followed by K, M, G or T")
}

fn quantity(text: &str, units: &[(&str, f64)]) -> Option<f64> {
    let number = text.trim_end_matches(char::is_alphabetic);
    let (_, factor) = units.iter().find(|(unit, _)| *unit == &text[number.len()..])?;
    number.parse().ok().filter(|&number: &f64| number >= 0.0).map(|number| number * factor)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantities_have_units() {
        assert_eq!(
            ["2", "1.5s", "300ms"].map(|it| duration(it).unwrap().as_millis()),
            [2000, 1500, 300]
        );
        assert_eq!(
            ["100", "64K", "2MB", "0.5GiB"].map(|it| size(it).unwrap()),
            [100, 1 << 16, 2 << 20, 1 << 29]
        );
        for text in ["", "-1", "inf", "1x"] {
            assert!(duration(text).is_err() && size(text).is_err(), "{text}");
        }
    }
}
