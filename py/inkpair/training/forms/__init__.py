"""Generated sheets with their blanks, and how well they are read."""
