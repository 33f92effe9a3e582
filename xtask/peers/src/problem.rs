//! A problem by numbers, the form that each crate takes fastest.

use std::collections::HashMap;

use anyhow::{Context, Result};

use crate::grid;

/// An item's number and a colour, where 0 is none.
pub type Entry = (u32, i32);

/// The primary items come first.
pub struct Problem {
    /// The least and the most times that each primary item is covered.
    pub bounds: Vec<(i32, i32)>,
    pub secondary: u32,
    pub options: Vec<Vec<Entry>>,
}

impl Problem {
    /// Reads DLX text as the benchmark writes it, with no comments.
    pub fn from_dlx(text: &str) -> Result<Self> {
        let mut lines = text.lines();
        let header = lines.next().context("no items")?;
        let (primary, secondary) = header.split_once(" | ").unwrap_or((header, ""));
        let (mut bounds, mut names) = (Vec::new(), Vec::new());
        for word in primary.split_whitespace() {
            let (times, name) = word.split_once('|').unwrap_or(("1", word));
            let (least, most) = times.split_once(':').unwrap_or((times, times));
            bounds.push((least.parse()?, most.parse()?));
            names.push(name);
        }
        names.extend(secondary.split_whitespace());
        let secondary = (names.len() - bounds.len()) as u32;
        let numbers: HashMap<&str, u32> = names.into_iter().zip(0..).collect();

        let mut colours = HashMap::from([("", 0)]);
        let mut options = Vec::new();
        for line in lines {
            let entries = line.split_whitespace().map(|word| {
                let (name, colour) = word.split_once(':').unwrap_or((word, ""));
                let item = *numbers.get(name).with_context(|| format!("unknown item {name}"))?;
                let fresh = colours.len() as i32;
                Ok((item, *colours.entry(colour).or_insert(fresh)))
            });
            options.push(entries.collect::<Result<_>>()?);
        }
        Ok(Self { bounds, secondary, options })
    }

    /// What the givens leave open. No peer can assume an option, so each puzzle is a problem of its own.
    pub fn from_sudoku(line: &str) -> Self {
        let mut numbers = [Some(0); grid::ITEMS];
        grid::givens(line).flat_map(grid::items).for_each(|item| numbers[item] = None);
        let mut open = 0;
        for number in numbers.iter_mut().flatten() {
            *number = open;
            open += 1;
        }
        let options = grid::CHOICES
            .map(|choice| grid::items(choice).map(|item| numbers[item]))
            .filter(|items| items.iter().all(Option::is_some))
            .map(|items| items.into_iter().flatten().map(|item| (item, 0)).collect());
        Self { bounds: vec![(1, 1); open as usize], secondary: 0, options: options.collect() }
    }

    pub fn primary(&self) -> u32 {
        self.bounds.len() as u32
    }

    pub fn has_colours(&self) -> bool {
        self.options.iter().flatten().any(|&(_, colour)| colour != 0)
    }

    pub fn has_multiplicities(&self) -> bool {
        self.bounds.iter().any(|&bounds| bounds != (1, 1))
    }
}
