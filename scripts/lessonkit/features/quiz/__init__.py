"""Questions: their syntax, their HTML and their checks."""
