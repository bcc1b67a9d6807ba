"""lessonkit beside its peers. docs/guide/benchmarks.md gives the method and the current figures."""
