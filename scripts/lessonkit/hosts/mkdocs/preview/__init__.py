"""`mkdocs serve`, at a cost that follows the edit and not the course."""
