//! The ways to search and to count. Each works on one matrix, and none knows of the others' progress.
//!
//! Start with [`links`], which is Knuth's dancing links and takes every problem. The others only make it faster.
//!
//! | Module | Is |
//! |---|---|
//! | [`links`], [`bits`] | searches that stand at one node of a tree, by linked lists or by vectors of bits |
//! | [`walk`] | the depth-first search that drives those two, and can be paused and split |
//! | [`tries`], [`priced`] | a search that branches on colours, and branch and bound on a linear programme |
//! | [`simplex`] | what solves that programme |
//! | [`subtrees`] | any of those searches as tasks for threads and files |
//! | [`tracks`] | any of them as a listing on many threads, in a fixed order |
//! | [`learn`] | conflict-driven clause learning |
//! | [`local`] | local search, which finds solutions and proves nothing |
//! | [`matching`] | augmenting paths, where options have two items |
//! | [`linear`] | linear arguments that there is no solution |
//! | [`sweep`], [`buckets`] | dynamic programming along an order of the items, or along a tree |
//! | [`strip`] | the sweep of every length of a strip |
//! | [`beam`] | a sweep that keeps only the most promising frontiers, for low costs or for large sets of pieces |
//! | [`pfaffian`] | the count of a planar graph's perfect matchings |

pub(crate) mod beam;
pub(crate) mod bits;
pub(crate) mod branching;
pub(crate) mod buckets;
pub(crate) mod columns;
pub(crate) mod incumbents;
pub(crate) mod learn;
pub(crate) mod linear;
pub(crate) mod links;
pub(crate) mod local;
pub(crate) mod logic;
pub(crate) mod matching;
pub(crate) mod pfaffian;
pub(crate) mod priced;
pub(crate) mod side;
pub(crate) mod simplex;
pub(crate) mod stepper;
pub(crate) mod strip;
pub(crate) mod subtrees;
pub(crate) mod sweep;
pub(crate) mod tracks;
pub(crate) mod tries;
pub(crate) mod walk;
