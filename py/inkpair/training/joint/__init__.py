"""Training and measuring the joint reading of TrOCR and the draft reader."""
