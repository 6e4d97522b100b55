"""A whole class, from the copier's pile to the teacher's marks.

`classroom` holds what is stored. Every change is a function that returns a new record, so to undo
is to keep the old one. `review` derives a script's answers from that script alone.
"""
