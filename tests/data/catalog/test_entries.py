import numpy as np
import pytest

from wekaens.core.errors import InputError
from wekaens.data import load_dataset
from wekaens.data.catalog.entries import catalog, locate


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("WEKAENS_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def assert_described_by(entry, path):
    data = load_dataset(path)
    kinds = [attribute.kind for attribute in data.attributes[:-1]]
    assert (len(data), data.digest) == (entry.rows, entry.digest), entry.name
    assert kinds.count("numeric") == entry.numeric_attributes
    assert kinds.count("nominal") == entry.nominal_attributes
    assert len(data.target.labels) == entry.declared_classes
    assert len(np.unique(data.truth)) == entry.classes_present


def test_the_bundled_files_are_those_that_the_catalog_describes(bundled):
    entries = [entry for entry in catalog().values() if entry.bundled]
    assert {entry.name for entry in entries} == {path.stem for path in bundled.glob("*.arff")}
    for entry in entries:
        assert_described_by(entry, locate(entry.name))


def test_all_datasets_are_as_the_catalog_describes(all_datasets):
    assert (len(catalog()), sum(entry.in_thesis for entry in catalog().values())) == (38, 36)
    for entry in catalog().values():
        assert_described_by(entry, all_datasets / f"{entry.name}.arff")


def test_a_named_folder_comes_first_and_the_cache_last(tmp_path, monkeypatch, bundled, cache):
    for folder in ("option", "variable", "cache"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "iris.arff").touch()
    (cache / "zoo.arff").touch()
    assert locate("iris").parent == bundled
    monkeypatch.setenv("WEKAENS_DATA", str(tmp_path / "variable"))
    assert locate("iris").parent.name == "variable"
    assert locate("iris", tmp_path / "option").parent.name == "option"
    assert (locate("glass").parent, locate("zoo").parent) == (bundled, cache)


def test_what_is_not_there_gets_a_remedy(tmp_path):
    with pytest.raises(InputError, match="wekaens datasets fetch sonar"):
        locate("sonar")
    with pytest.raises(InputError, match="Did you mean 'voting'"):
        locate("votin")
    with pytest.raises(InputError, match="not a folder"):
        locate("iris", tmp_path / "absent")
