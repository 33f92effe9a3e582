//! Running one row, and judging what it gives.

use std::time::{Duration, Instant};

use anyhow::{Context, Error, Result, ensure};
use pavane_dlx::{Cost, Stopped};
use pavane_solve::{Goal, Input, Mode};

use super::arguments::Arguments;
use super::checked::{Checked, Verdict};
use super::escape::for_log;
use super::list::{CLASSES, COLUMNS, COMES_APART, COST, Cell, Row, TOTAL, Value};
use crate::commands::counting::report::explain;
use crate::json;
use crate::outcome;
use crate::search::SearchArgs;
use crate::stopping::{abandoning, is_interrupted};

/// A row, with what its `input` says.
pub struct Case {
    pub row: Row,
    pub arguments: Arguments,
}

impl Case {
    /// Refuses a row that expects a value which its input cannot have.
    pub fn check_askable(&self, input: &Input) -> Result<()> {
        let check = || {
            let has_cost = self.arguments.goal.is_some() || input.has_costs();
            ensure!(
                has_cost || !self.row.cells[COST].is_known(),
                "nothing has a cost, so `cost` cannot be checked: give `input` a --goal, or leave the cell empty"
            );
            if self.arguments.apart.apart || self.row.cells[COMES_APART].is_known() {
                self.arguments.apart.questions(input)?;
            }
            Ok(())
        };
        check().with_context(|| format!("line {}", self.row.record.line))
    }
}

pub struct Checker<'a> {
    pub search: &'a SearchArgs,
    pub row_limit: Option<Duration>,
    pub is_recording: bool,
}

impl Checker<'_> {
    /// Reads a row's input, and tells of a fault at once. `list` is the name of its list.
    pub fn load(&self, Case { row, arguments }: &Case, list: &str) -> Result<Input> {
        let source = arguments.input.clone();
        let input = abandoning(&self.search.within(self.row_limit).limits(), move || source.load_quietly());
        input.inspect_err(|error| {
            if outcome::partial(error).is_none() {
                outcome::error(for_log(&format!("{list}: line {}: {error:#}", row.record.line)));
            }
        })
    }

    pub fn check<'r>(&self, Case { row, arguments }: &'r Case, input: Result<Input>) -> Checked<'r> {
        let started = Instant::now();
        let search = self.search.within(self.row_limit);
        let mut checked = Checked::new(row);
        let ends = match input {
            Ok(input) => {
                let questions = [Self::count, Self::take_apart, Self::best];
                questions.map(|ask| ask(self, &input, arguments, &search, &mut checked)).into()
            }
            Err(error) => vec![Err(error)],
        };
        for error in ends.into_iter().filter_map(Result::err) {
            let (verdict, reason) = self.verdict_on(&error);
            checked.fail(verdict, reason);
            checked.is_complete = false;
        }
        checked.seconds = started.elapsed().as_secs_f64();
        checked
    }

    /// Whether a cell's value must be worked out, to be checked or recorded.
    fn wants(&self, cell: &Cell) -> bool {
        cell.is_known() || (self.is_recording && *cell == Cell::Empty)
    }

    fn count(
        &self,
        input: &Input,
        arguments: &Arguments,
        search: &SearchArgs,
        checked: &mut Checked,
    ) -> Result<()> {
        let row = checked.row;
        let started = Instant::now();
        let has_classes = (input.packing().is_some() || arguments.distinct) && !arguments.total;
        let wants_classes =
            row.cells[CLASSES].iter().any(|cell| cell.is_known() || (has_classes && self.wants(cell)));
        if !wants_classes && !self.wants(&row.cells[TOTAL]) {
            return Ok(());
        }
        let is_distinct = arguments.distinct || input.packing().is_none();
        let input = input.clone();
        let own_search = search.clone();
        let report = abandoning(&search.limits(), move || {
            let question = own_search.question(&input, Mode::of_count(!wants_classes, is_distinct))?;
            Ok(own_search.driver()?.count(question)?)
        });
        let seconds = started.elapsed().as_secs_f64();

        if let Some(partial) = report.as_ref().err().and_then(outcome::partial) {
            checked.count_json = json::partial(partial, seconds);
            match (&partial.at_least, row.cells[TOTAL].known()) {
                (Some(total), _) if partial.is_exact => checked.prove(TOTAL, Value::Count(total.clone())),
                (Some(least), Some(Value::Count(known))) if least > known => {
                    checked.contradict(TOTAL, &format!("found at least {least}"))
                }
                _ => {}
            }
        }
        let report = report?;
        if search.verbose {
            explain(&report, seconds);
        }
        checked.count_json = json::report(&report, seconds);
        for (column, (_, count)) in json::counts(&report.counts).into_iter().enumerate() {
            match count {
                Some(count) => checked.prove(column, Value::Count(count.clone())),
                None => checked.contradict(column, "but this input has no such count"),
            }
        }
        Ok(())
    }

    fn take_apart(
        &self,
        input: &Input,
        arguments: &Arguments,
        search: &SearchArgs,
        checked: &mut Checked,
    ) -> Result<()> {
        let cell = &checked.row.cells[COMES_APART];
        let is_wanted = cell.is_known() || (self.wants(cell) && !arguments.total);
        // A cell that is to be recorded stays empty if nothing can slide.
        let Some(apart) = arguments.apart.questions(input).ok().filter(|_| is_wanted) else { return Ok(()) };
        let own_search = search.clone();
        let (_, count) = abandoning(&search.limits(), move || Ok(apart.count(&own_search.driver()?)?))?;
        checked.count_json.insert(COLUMNS[COMES_APART].to_owned(), count.to_string().into());
        checked.prove(COMES_APART, Value::Count(count));
        Ok(())
    }

    fn best(
        &self,
        input: &Input,
        arguments: &Arguments,
        search: &SearchArgs,
        checked: &mut Checked,
    ) -> Result<()> {
        let cell = &checked.row.cells[COST];
        // A cell that is to be recorded stays empty if nothing has a cost.
        let Some(goal) = input.goal(arguments.goal).ok().filter(|_| self.wants(cell)) else {
            return Ok(());
        };
        let input = input.clone();
        let own_search = search.clone();
        let stop = match abandoning(&search.limits(), move || Ok(input.best(goal, 1, &own_search.driver()?)))?
        {
            Ok(best) => {
                checked.prove(COST, Value::Cost(best.first().map(|(cost, _)| *cost)));
                return Ok(());
            }
            Err(error) => error.unproven().cloned().ok_or(error)?,
        };
        let is_least = matches!(goal, Goal::Cheapest | Goal::FewestPieces);
        let beats = |one: Cost, other: Cost| if is_least { one < other } else { one > other };
        if let Some(&Value::Cost(known)) = cell.known() {
            let best_so_far = stop.found.first().map(|&(cost, _)| cost);
            if let Some(cost) = best_so_far
                && known.is_none_or(|known| beats(cost, known))
            {
                checked.contradict(COST, &format!("found {cost}, or better"));
            } else if known.is_some_and(|known| beats(known, stop.bound)) {
                checked.contradict(COST, &format!("but none can beat {}", stop.bound));
            }
        }
        Err(pavane_drive::Error::from(stop.reason).into())
    }

    fn verdict_on(&self, error: &Error) -> (Verdict, String) {
        if outcome::is_undecided(error) {
            return (Verdict::Unfinished, format!("{error}; give `input` --apart --max-positions"));
        }
        let Some(partial) = outcome::partial(error) else { return (Verdict::Error, format!("{error:#}")) };
        let reason = match (partial.reason, self.row_limit) {
            _ if is_interrupted() => "interrupted".to_owned(),
            (Stopped::Deadline, Some(limit)) if self.search.limits().check(0).is_ok() => {
                format!("the row limit of {} was reached", humantime::format_duration(limit))
            }
            (reason, _) => reason.to_string(),
        };
        (Verdict::Unfinished, reason)
    }
}
