//! Estimates, checkpoints and shards.
