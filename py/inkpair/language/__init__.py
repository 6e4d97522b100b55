"""What English looks like: its words, their spelling and which follows which."""
