"""Training small CTC readers, on PyTorch: `python -m inkpair.training.readers --help`."""
