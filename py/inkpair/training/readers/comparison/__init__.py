"""Architectures and augmentation levels, compared on one small task."""
