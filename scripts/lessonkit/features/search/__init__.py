"""Search, by Pagefind."""
