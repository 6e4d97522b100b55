"""The CPython host: files, native engines and the command line."""
