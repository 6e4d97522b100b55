"""Reading a printed sheet against its blank: see docs/forms.md."""
