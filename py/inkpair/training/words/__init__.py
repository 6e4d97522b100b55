"""Builds and measures the language model, the word search's confidence and the post-corrector."""
