"""The two places where the pipeline runs: a browser worker and CPython."""
