"""Everything that makes `models/`. The app never imports this package."""
