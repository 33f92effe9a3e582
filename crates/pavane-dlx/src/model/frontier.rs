//! How far a sweep of one pass has come, as a checkpoint stores it.

/// The states that are found and not yet expanded, each with the number of ways to it.
#[derive(Clone, Debug)]
pub struct Frontier {
    /// A hash of what each bit of a state means. A walk with another meaning starts from the beginning.
    pub layout: u64,
    /// The states. A level may have several sheets.
    pub sheets: Vec<Sheet>,
}

/// Some states of one level.
#[derive(Clone, Debug)]
pub struct Sheet {
    /// Their level.
    pub level: usize,
    /// How many words a number of ways has.
    pub limbs: usize,
    /// A row for each state: the words of the state and then those of its number, the least first.
    pub rows: Vec<u64>,
}
