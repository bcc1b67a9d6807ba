"""From a course to its pages, and from those to problems or a site."""
