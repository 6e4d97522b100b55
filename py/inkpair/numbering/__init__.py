"""Question numbers: how they are written, how they are misread, and how they follow on."""
