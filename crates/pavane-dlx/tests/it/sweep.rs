//! The sweep, held to brute force.
