"""Measuring how well scripts are lined up with their paper, and matched to a roster."""
