"""From a clean page to lines in reading order, and figures."""
