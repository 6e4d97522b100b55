"""Pixel work in plain numpy, and the cleaning of a page."""
