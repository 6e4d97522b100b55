"""Generated worksheets, and the model that tells their print from their handwriting."""
