"""The parts of a build that the MkDocs plugin wires together."""
