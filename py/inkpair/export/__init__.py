"""What leaves Inkpair as a file."""
