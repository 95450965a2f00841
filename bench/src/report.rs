//! The table of results, printed as they come.

use std::collections::BTreeSet;

use crate::measure::Cost;
use crate::rows::Row;

/// Our cost on one row, beside that of the quickest peer.
pub struct Comparison {
    group: &'static str,
    name: String,
    peer: String,
    ours: Cost,
    theirs: Cost,
}

impl Comparison {
    /// `costs` are in the order of the row's commands. A row without a peer is compared with itself.
    pub fn new(row: &Row, costs: &[Cost]) -> Self {
        let peer = (1..costs.len())
            .min_by(|&a, &b| costs[a].seconds.total_cmp(&costs[b].seconds))
            .unwrap_or(0);
        let tool = row.commands[peer].split(' ').next().unwrap_or_default();
        Self {
            group: row.group,
            name: row.name(),
            peer: tool.to_owned(),
            ours: costs[0],
            theirs: costs[peer],
        }
    }

    fn speed(&self) -> f64 {
        self.theirs.seconds / self.ours.seconds
    }

    fn memory(&self) -> f64 {
        self.ours.megabytes / self.theirs.megabytes
    }
}

/// The geometric means of a group.
pub struct Summary {
    pub group: &'static str,
    pub peers: String,
    pub speed: f64,
    pub memory: f64,
}

impl Summary {
    fn new(rows: &[Comparison]) -> Self {
        let mean = |ratio: fn(&Comparison) -> f64| {
            rows.iter().map(ratio).product::<f64>().powf(1.0 / rows.len() as f64)
        };
        let peers = Vec::from_iter(BTreeSet::from_iter(rows.iter().map(|row| row.peer.as_str())))
            .join(", ");
        Self {
            group: rows[0].group,
            peers,
            speed: mean(Comparison::speed),
            memory: mean(Comparison::memory),
        }
    }
}

pub struct Table {
    rows: Vec<Comparison>,
}

impl Table {
    pub fn start() -> Self {
        print_line(["row", "speed", "memory", "ms", "peer ms", "MB", "peer MB", "peer"]);
        Self { rows: Vec::new() }
    }

    pub fn add(&mut self, row: Comparison) {
        let (ours, theirs) = (row.ours, row.theirs);
        let [speed, memory] = [row.speed(), row.memory()].map(ratio);
        let [ms, peer_ms, mb, peer_mb] =
            [ours.seconds * 1e3, theirs.seconds * 1e3, ours.megabytes, theirs.megabytes]
                .map(|x| format!("{x:.1}"));
        print_line([&row.name, &speed, &memory, &ms, &peer_ms, &mb, &peer_mb, &row.peer]);
        self.rows.push(row);
    }

    /// Prints and returns the means of each group.
    pub fn finish(self) -> Vec<Summary> {
        let summaries: Vec<_> =
            self.rows.chunk_by(|a, b| a.group == b.group).map(Summary::new).collect();
        println!("\ngeometric means");
        for Summary { group, peers, speed, memory } in &summaries {
            print_line([group, &ratio(*speed), &ratio(*memory), "", "", "", "", peers]);
        }
        summaries
    }
}

fn ratio(value: f64) -> String {
    format!("{value:.2}x")
}

fn print_line([name, speed, memory, ms, peer_ms, mb, peer_mb, peer]: [&str; 8]) {
    println!("{name:<32}{speed:>8}{memory:>8}{ms:>9}{peer_ms:>9}{mb:>9}{peer_mb:>9}  {peer}");
}
