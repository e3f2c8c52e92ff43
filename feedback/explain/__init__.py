"""Names each error and explains it."""
