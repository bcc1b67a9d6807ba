"""What is done with pages. No feature imports another: they meet in the Page."""
