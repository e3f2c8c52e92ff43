"""LanguageTool's HTTP API, so that its plug-ins for other editors work with Greenpen."""
