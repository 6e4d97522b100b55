"""From lines to tags, with a linear-chain CRF."""
