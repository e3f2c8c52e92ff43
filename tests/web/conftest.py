import re
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture(scope="package")
def address():
    """A running `python app.py`."""
    command = [sys.executable, Path(__file__).parents[2] / "app.py", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as app:
        try:
            yield next(found[1] for line in app.stderr if (found := re.search(r"is at (\S+)", line)))
        finally:
            app.kill()
