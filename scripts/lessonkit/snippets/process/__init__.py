"""The processes that run snippets. They import little, since every snippet starts as a copy of them."""
