"""The files that a class is exported as."""
