"""Scanned exam scripts in, question/answer pairs out."""
