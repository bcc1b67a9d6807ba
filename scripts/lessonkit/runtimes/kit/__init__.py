"""Running a downloaded example on the reader's own machine, where lessonkit isn't installed."""
