"""Training and measuring the models that Inkpair ships."""
