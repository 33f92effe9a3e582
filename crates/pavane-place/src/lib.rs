//! Packing puzzles on four lattices: shapes, piece sets, puzzle files, placements and symmetries.
