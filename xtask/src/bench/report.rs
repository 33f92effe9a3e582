//! The two tables: what was measured, and how that stands to the targets.

use itertools::Itertools;

use super::measure::{Failure, Sample};
use super::row::Row;
use super::rows::COMMON_TARGETS;
use super::target::{Bound, Target, Verdict};

/// How one program did on one row.
pub struct Line {
    pub name: String,
    pub is_peer: bool,
    pub runs: u32,
    pub best: Result<Sample, Failure>,
}

/// How all did on one row.
pub struct Figures(pub Vec<Line>);

impl Figures {
    /// The sample of anything but a peer, whose name may be anything.
    pub fn of(&self, name: &str) -> Option<&Sample> {
        self.0.iter().find(|line| !line.is_peer && line.name == name)?.best.as_ref().ok()
    }

    pub fn best_peer(&self) -> Option<f64> {
        let peers = self.0.iter().filter(|line| line.is_peer);
        peers.filter_map(|line| Some(line.best.as_ref().ok()?.cpu)).reduce(f64::min)
    }
}

pub struct Report<'a> {
    pub rows: Vec<(&'a Row, Figures)>,
    /// In seconds.
    pub unit: Option<f64>,
    pub backend: &'a str,
    pub markdown: bool,
}

impl Report<'_> {
    pub fn measurements(&self) -> String {
        let mut cells = Vec::new();
        for (row, figures) in &self.rows {
            let time = |sample: &Sample| if row.threads > 1 { sample.wall } else { sample.cpu };
            for (at, line) in figures.0.iter().enumerate() {
                let numbers = match &line.best {
                    Ok(sample) => vec![
                        rounded(time(sample)),
                        blank_or(figures.of("pavane").map(|ours| time(sample) / time(ours))),
                        blank_or(self.unit.map(|unit| time(sample) / unit)),
                        sample.nodes.map(|nodes| nodes.to_string()).unwrap_or_default(),
                        blank_or(
                            sample
                                .nodes
                                .filter(|&nodes| nodes > 0)
                                .map(|nodes| sample.cpu * 1e9 / nodes as f64),
                        ),
                        rounded(sample.megabytes),
                        line.runs.to_string(),
                    ],
                    Err(failure) => vec![failure.to_string()],
                };
                let name = if at == 0 { row.name } else { "" };
                cells.push([vec![name.into(), line.name.clone()], numbers].concat());
            }
        }
        table(
            &["row", "program", "seconds", "× pavane", "units", "nodes", "ns/node", "MB", "runs"],
            cells,
            self.markdown,
        )
    }

    pub fn targets(&self) -> String {
        let mut cells = Vec::new();
        for (row, figures) in &self.rows {
            let own = row.targets.iter().map(|target| target.judge(figures, self.unit, self.backend));
            let common = COMMON_TARGETS.into_iter().chain([Target::KeepsPace { by_wall: row.threads > 1 }]);
            let common = common.map(|target| target.judge(figures, self.unit, self.backend));
            let verdicts = own.chain(common.filter(|verdict| verdict.measured.is_some()));
            cells.extend(verdicts.map(|verdict| verdict_cells(row.name, &verdict)));
        }
        table(&["row", "quantity", "target", "measured", "verdict"], cells, self.markdown)
    }
}

/// The first two columns are words, and the others figures.
pub fn table(header: &[&str], mut cells: Vec<Vec<String>>, markdown: bool) -> String {
    cells.insert(0, header.iter().map(|&title| title.into()).collect());
    if markdown {
        cells.insert(1, (0..header.len()).map(|at| if at < 2 { "---" } else { "--:" }.into()).collect());
    }
    cells.iter_mut().for_each(|line| line.resize(header.len(), String::new()));
    let width = |at: usize| cells.iter().map(|line| line[at].chars().count()).max().unwrap_or(0);
    let pad = |(at, cell)| {
        if at < 2 { format!("{cell:<0$}", width(at)) } else { format!("{cell:>0$}", width(at)) }
    };
    let line = |cells: &Vec<String>| {
        let mut padded = cells.iter().enumerate().map(|(at, cell)| pad((at, cell.clone())));
        if markdown { format!("| {} |", padded.join(" | ")) } else { padded.join("  ").trim_end().into() }
    };
    cells.iter().map(line).join("\n")
}

fn verdict_cells(row: &str, verdict: &Verdict) -> Vec<String> {
    let bound = match verdict.bound {
        Bound::AtLeast(least) => format!("≥ {}", rounded(least)),
        Bound::AtMost(most) => format!("≤ {}", rounded(most)),
    };
    let word = verdict.is_met().map_or("not measured", |met| if met { "met" } else { "short" });
    vec![row.into(), verdict.quantity.into(), bound, blank_or(verdict.measured), word.into()]
}

pub fn blank_or(figure: Option<f64>) -> String {
    figure.map(rounded).unwrap_or_default()
}

/// To three significant digits, or to a whole number.
pub fn rounded(figure: f64) -> String {
    let decimals = (2.0 - figure.log10().floor()).clamp(0.0, 6.0) as usize;
    format!("{figure:.decimals$}")
}
