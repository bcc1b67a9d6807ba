"""All that knows MkDocs and pytest."""
