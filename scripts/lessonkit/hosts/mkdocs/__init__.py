"""lessonkit in MkDocs: the plugin, and a site as the commands see it."""
