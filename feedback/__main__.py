"""`python -m feedback`, which the desktop launcher runs."""

from feedback.cli.main import main

main(prog_name="greenpen")
