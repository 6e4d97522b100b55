"""From a strip of ink to words."""
