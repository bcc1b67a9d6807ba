"""Exercises: how they are written, and how a page shows them."""
