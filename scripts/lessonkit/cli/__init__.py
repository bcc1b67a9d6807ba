"""The `lessonkit` command: arguments and printing. Commands import what they need, so that each starts quickly."""
