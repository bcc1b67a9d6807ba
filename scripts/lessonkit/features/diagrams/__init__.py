"""Mermaid fences, drawn at build time."""
