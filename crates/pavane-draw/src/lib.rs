//! Text and SVG pictures of packing puzzles and their solutions.
