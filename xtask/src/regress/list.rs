//! The list of known counts, `data/counts.tsv`.

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

const ENGINES: [&str; 6] = ["auto", "links", "bits", "sweep", "tries", "learn"];

pub struct List<'t> {
    header: &'t str,
    pub rows: Vec<Row<'t>>,
}

pub struct Row<'t> {
    line: &'t str,
    /// The arguments of `pavane count`, with paths relative to `data/`.
    pub input: &'t str,
    /// `total`, `distinct` and `up_to_rotation`, each empty where it is not known.
    pub counts: [&'t str; 3],
    /// The engines that take seconds at most.
    quick: Vec<&'t str>,
    /// The engines that take longer, but finish.
    slow: Vec<&'t str>,
}

impl<'t> List<'t> {
    pub fn parse(text: &'t str) -> Result<Self> {
        let mut lines = text.lines();
        let header = lines.next().context("the list is empty")?;
        let columns = "input\ttotal\tdistinct\tup_to_rotation\tquick\tslow\tsource";
        ensure!(header == columns, "the list's columns must be {columns}");
        let rows =
            lines.zip(2..).map(|(line, at)| Row::parse(line).with_context(|| format!("counts.tsv:{at}")));
        let rows: Vec<Row> = rows.try_collect()?;
        let repeated = rows.iter().map(|row| row.input).duplicates().join(", ");
        ensure!(repeated.is_empty(), "listed twice: {repeated}");
        Ok(Self { header, rows })
    }

    /// A list of these rows alone.
    pub fn text_of(&self, rows: &[&Row]) -> String {
        format!("{}\n{}\n", self.header, rows.iter().map(|row| row.line).join("\n"))
    }
}

impl<'t> Row<'t> {
    fn parse(line: &'t str) -> Result<Self> {
        let fields = line.split('\t').collect_array().context("expected seven fields")?;
        let [input, total, distinct, up_to_rotation, quick, slow, source] = fields;
        let [quick, slow] = [quick, slow].map(|engines| engines.split_whitespace().collect_vec());
        for engine in quick.iter().chain(&slow) {
            ensure!(ENGINES.contains(engine), "no engine is called {engine}");
        }
        let row = Self { line, input, counts: [total, distinct, up_to_rotation], quick, slow };
        ensure!(row.suits("auto", true), "every row must run on auto");
        ensure!(row.counts != [""; 3], "the row has no count");
        ensure!(!source.is_empty(), "the count has no source");
        Ok(row)
    }

    pub fn suits(&self, engine: &str, slow_too: bool) -> bool {
        self.quick.contains(&engine) || slow_too && self.slow.contains(&engine)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::regress::FOLDERS;
    use crate::workspace::{read, root};

    #[test]
    fn every_example_is_in_the_list() {
        let text = read(&root().join("data/counts.tsv")).unwrap();
        let list = List::parse(&text).unwrap();
        // Nobody can count the packings of a great set.
        let solved = read(&root().join("data/bench/solve.tsv")).unwrap();
        for folder in FOLDERS {
            for file in root().join("data").join(folder).read_dir().unwrap() {
                let path = format!("{folder}/{}", file.unwrap().file_name().display());
                let is_counted = list.rows.iter().any(|row| row.input.split(' ').next() == Some(&path));
                assert!(is_counted || solved.contains(&format!("\tsolve\t{path}\tfound")), "{path}");
            }
        }
    }

    #[test]
    fn a_row_that_would_check_less_than_it_seems_is_refused() {
        assert!(Row::parse("3x20\t8\t\t\tauto bits\tlinks\ta book").is_ok());
        for line in [
            "3x20\t8\t\t\tauto bit\t\ta book",
            "3x20\t8\t\t\tbits\t\ta book",
            "3x20\t\t\t\tauto\t\ta book",
            "3x20\t8\t\t\tauto\t\t",
            "3x20\t8\tauto\t\ta book",
        ] {
            assert!(Row::parse(line).is_err(), "{line}");
        }
    }
}
