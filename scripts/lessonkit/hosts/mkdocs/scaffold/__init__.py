"""Starting points for a site, a lesson and a language."""
