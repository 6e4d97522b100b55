"""Failures that a user can act on. Each message gives the cause and is shown as it is."""


class InkpairError(Exception):
    """The base of every failure that is not a bug in Inkpair."""


class UnreadableFileError(InkpairError):
    """A file that the user gave cannot be used."""

    def __init__(self, name: str, cause: str) -> None:
        super().__init__(f"{name}: {cause}")


class MissingModelError(InkpairError):
    """A model that the job needs cannot be had."""
