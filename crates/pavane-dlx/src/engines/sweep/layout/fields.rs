//! The items that one bit cannot describe: counters and colours.

use rustc_hash::FxHashMap;

use super::Role;
use crate::engines::sweep::slots::{Change, Life};
use crate::model::{Entry, Matrix};
use crate::util::Lists;

const NONE: u32 = u32::MAX;

/// The fields, numbered as the moves first meet them.
pub(super) struct Fields<'a> {
    matrix: &'a Matrix,
    roles: &'a [Role],
    /// By item, its field, or `NONE` until a move has it.
    number: Vec<u32>,
    /// By field, when it is open, and its lower bound.
    pub lives: Vec<Life>,
    pub lower: Vec<u32>,
    /// The code of each colour of each field, and each field's highest code.
    codes: FxHashMap<(usize, u32), u32>,
    highest: Vec<u32>,
    /// By move, what it does to each of its fields.
    pub changes: Lists<(usize, Change)>,
}

impl<'a> Fields<'a> {
    pub fn new(matrix: &'a Matrix, roles: &'a [Role]) -> Self {
        Self {
            matrix,
            roles,
            number: vec![NONE; roles.len()],
            lives: Vec::new(),
            lower: Vec::new(),
            codes: FxHashMap::default(),
            highest: Vec::new(),
            changes: Lists::default(),
        }
    }

    /// Moves must come in the order of their levels.
    pub fn add_move(&mut self, entries: &[Entry], level: u32) {
        for entry in entries {
            let item = entry.item().index();
            let weight = entry.weight();
            if !matches!(self.roles[item], Role::Counter { .. } | Role::Colour) {
                continue;
            }
            let (lower, upper) = self.matrix.kinds()[item].bounds();
            if self.number[item] == NONE {
                self.number[item] = self.lives.len() as u32;
                self.lives.push(Life { opens: level, closes: level, width: 1 });
                self.lower.push(lower);
                self.highest.push(1);
            }
            let field = self.number[item] as usize;
            let (change, most) = match self.roles[item] {
                Role::Counter { bounded: true } => (Change::Add { weight, upper }, upper),
                Role::Counter { bounded: false } => (Change::Approach { weight, lower }, lower),
                _ => {
                    let code = entry.colour().map_or(1, |colour| self.code(field, colour));
                    (Change::Paint(code), code)
                }
            };
            let life = &mut self.lives[field];
            life.closes = level;
            life.width = life.width.max(u32::BITS - most.leading_zeros());
            self.changes.values.push((field, change));
        }
        self.changes.push([]);
    }

    fn code(&mut self, field: usize, colour: u32) -> u32 {
        *self.codes.entry((field, colour)).or_insert_with(|| {
            self.highest[field] += 1;
            self.highest[field]
        })
    }
}
