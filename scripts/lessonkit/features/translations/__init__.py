"""Freshness and parity of translated pages."""
