"""Running snippets in the reader's browser."""
