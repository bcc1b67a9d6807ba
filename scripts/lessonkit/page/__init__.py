"""Markdown as a reader sees it, with each part traced to the line that holds it."""
