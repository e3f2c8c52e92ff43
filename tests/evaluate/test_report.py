import shutil

from feedback.encoder.files import ModelFiles
from feedback.languages import LANGUAGES
from feedback.paths import packaged
from feedback.quality import describe_quality


def test_one_command_writes_the_page_and_the_apps_figures(greenpen, tiny_model, tiny_data, train_tiny, tmp_path):
    model, page = shutil.copytree(tiny_model, tmp_path / "model"), tmp_path / "quality.md"
    assert describe_quality(ModelFiles(model), LANGUAGES["en"], str) == "This model has not been measured."
    options = ["--data", tiny_data, "--model", model, "--out", page]
    assert greenpen("evaluate", "report", *options, GREENPEN_CACHE=train_tiny.cache).returncode == 0
    assert "| English | en-fce | 40 | 100.0 |" in page.read_text()
    assert "100% of Greenpen's corrections" in describe_quality(ModelFiles(model), LANGUAGES["en"], str)


def test_the_shipped_figures_are_the_shipped_models():
    files = ModelFiles(packaged("models"))
    assert [code for code, item in LANGUAGES.items() if "Measured in" not in describe_quality(files, item, str)] == [
        "lv"
    ]
    assert "no learner data" in describe_quality(files, LANGUAGES["lv"], str)
    assert files.adapter_hash in (packaged("models").parent / "docs" / "quality.md").read_text(encoding="utf-8")
