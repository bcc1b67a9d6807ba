"""A lesson's names, tabs, lists and tables."""
