"""The site in other forms than HTML."""
