"""Programming lessons on MkDocs, where what a reader sees is what was tested."""
