"""The Hindi reader's dictionary, and the measurement of Hindi words and pages."""
