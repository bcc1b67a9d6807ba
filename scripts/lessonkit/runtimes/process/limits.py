"""The limits on a snippet, and the files through which its process reports."""

MAX_OUTPUT_BYTES = 1_000_000
MAX_MEMORY_BYTES = 2_000_000_000

# In a supervisor's folder. The snippet works in a subfolder, where it won't trip over the others.
WORK, STDIN, STDOUT, STDERR, NOTES, STACKS = "work", "stdin", "stdout", "stderr", "notes", "stacks"
