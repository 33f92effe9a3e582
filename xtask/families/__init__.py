"""Generators of exact-cover problems and puzzles. A kind gives the same text for the same numbers, always."""
