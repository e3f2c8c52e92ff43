import os
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

ROOT = Path(__file__).parents[1]


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", *map(str, arguments), "--quiet", "--no-deps"], check=True)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    pip("wheel", ROOT, "--wheel-dir", folder)
    return next(folder.iterdir())


def test_the_wheel_has_one_top_level_name_and_small_models(wheel):
    files = {item.filename: item.file_size for item in ZipFile(wheel).infolist()}
    assert {name.split("/")[0] for name in files if ".dist-info" not in name} == {"feedback"}
    assert "feedback/static/page.js" in files
    assert "feedback/explain/locale/uk.po" in files
    models = {name: size for name, size in files.items() if name.startswith("feedback/models/")}
    assert {Path(name).suffix for name in models} == {".safetensors", ".xz", ".json", ".md", ".txt"}
    assert max(models.values()) < 15e6
    assert sum(models.values()) < 30e6


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_corrects_when_installed_outside_the_checkout(source, wheel, tmp_path):
    if source == "git" and not (ROOT / ".git").exists():
        pytest.skip("not a git checkout")
    pip("install", wheel if source == "wheel" else f"git+{ROOT.as_uri()}", "--target", tmp_path)

    def run(*arguments):
        command, environment = (
            [sys.executable, tmp_path / "bin" / "greenpen", *arguments],
            {"PYTHONPATH": str(tmp_path)},
        )
        return subprocess.check_output(
            command, input="She go to school.\n", text=True, cwd="/", env=os.environ | environment
        )

    assert run("correct") == "She goes to school.\n"
    assert str(tmp_path / "feedback" / "models") in run("doctor")
