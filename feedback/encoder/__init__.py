"""XLM-R: its pieces, its download, its int8 form and the heads that read it."""
