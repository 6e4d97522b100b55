"""Training the CRF from generated and labelled scripts, and measuring it on unseen writers."""
