//! Counting without listing.
