"""Printed sheets that were filled in by hand, read with no blank to compare them with."""
