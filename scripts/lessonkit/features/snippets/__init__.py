"""Finding, running, judging and recording the Python on a site."""
