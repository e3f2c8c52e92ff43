import os

import pytest

from feedback import GreenpenError, cache


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("GREENPEN_CACHE", str(tmp_path / "cache"))


def write(folder):
    (folder / "file").write_text("whole")


def interrupt(folder):
    (folder / "half").write_text("")
    raise KeyboardInterrupt


def test_a_folder_is_built_once():
    assert cache.built("thing", "a thing", write) == cache.built("thing", "a thing", interrupt)


def test_an_interrupted_build_starts_again():
    with pytest.raises(KeyboardInterrupt):
        cache.built("thing", "a thing", interrupt)
    assert {path.name for path in cache.built("thing", "a thing", write).iterdir()} == {"file", cache.MANIFEST}


@pytest.mark.parametrize("damaged", ["wh", "wh0le"])
def test_a_damaged_file_is_rebuilt(damaged):
    file = cache.built("thing", "a thing", write) / "file"
    file.write_text(damaged)
    os.utime(file, (0, 0))
    assert (cache.built("thing", "a thing", write) / "file").read_text() == "whole"


def test_a_cache_that_was_copied_is_not_rebuilt():
    os.utime(cache.built("thing", "a thing", write) / "file", (0, 0))
    assert cache.is_built("thing")


def test_pruning_keeps_the_newest_of_a_kind_and_all_of_other_kinds():
    names = ["other", "kind-b", "kind-c", "kind-a"]
    for time, name in enumerate(names):
        os.utime(cache.built(name, "a thing", write) / cache.MANIFEST, (time, time))
    cache.prune("kind-", 2)
    assert list(filter(cache.is_built, names)) == ["other", "kind-c", "kind-a"]


def test_an_unusable_cache_names_the_next_step(tmp_path):
    (tmp_path / "cache").write_text("a file is in the way")
    with pytest.raises(GreenpenError, match="set GREENPEN_CACHE"):
        cache.built("thing", "a thing", write)
