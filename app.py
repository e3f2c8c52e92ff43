"""Starts the web app, as the `greenpen` command does."""

from feedback.cli.main import main

if __name__ == "__main__":
    main()
