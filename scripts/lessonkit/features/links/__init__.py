"""Official addresses and link checks."""
