import hashlib
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from wekaens.core.errors import WekaensError
from wekaens.data import load_dataset
from wekaens.data.catalog.download import addresses, fetch
from wekaens.data.catalog.entries import catalog, locate


class Mirror(BaseHTTPRequestHandler):
    def do_GET(self):
        content = self.server.files.get(self.path.lstrip("/"))
        if content is None:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Length", str(len(content) + self.server.withheld))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def mirror(tmp_path, monkeypatch):
    """A server on loopback, which every download in this file goes to."""
    with HTTPServer(("127.0.0.1", 0), Mirror) as server:
        server.files, server.withheld = {}, 0
        monkeypatch.setenv("WEKAENS_MIRROR", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("WEKAENS_CACHE", str(tmp_path))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def entry(mirror, bundled):
    """The catalog's zoo, changed to expect the bundled iris, which the mirror serves."""
    content = mirror.files["zoo.arff"] = (bundled / "iris.arff").read_bytes()
    checksum = hashlib.sha256(content).hexdigest()
    return replace(catalog()["zoo"], source_sha256=(checksum,), digest=catalog()["iris"].digest)


def test_a_fetched_dataset_is_found_and_not_fetched_again(entry, mirror, tmp_path):
    assert fetch(entry).read_bytes() == mirror.files.pop("zoo.arff")
    assert [fetch(entry)] == [locate("zoo")] == list(tmp_path.iterdir())


def test_a_damaged_file_in_the_cache_is_replaced(entry, mirror, tmp_path):
    (tmp_path / "zoo.arff").write_bytes(mirror.files["zoo.arff"][:900])
    assert fetch(entry).read_bytes() == mirror.files["zoo.arff"]


@pytest.mark.parametrize("cause", ["404", "SHA-256", "IncompleteRead", "catalog's rows"])
def test_a_failed_download_leaves_nothing_behind(entry, mirror, tmp_path, cause):
    match cause:
        case "404":
            mirror.files.clear()
        case "SHA-256":
            mirror.files["zoo.arff"] += b"% changed\n"
        case "IncompleteRead":
            mirror.withheld = 10
        case _:
            entry = replace(entry, digest="another")
    with pytest.raises(WekaensError, match=f"Cannot fetch zoo.*{cause}"):
        fetch(entry)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("name", "sources"),
    [
        ("hearts", ["raw/processed.switzerland.data"]),
        ("heartv", ["raw/heart.statlog.arff"]),
        ("phoneme", ["raw/phoneme.csv", "raw/phoneme.standardised.arff"]),
        ("satimage", ["raw/satellite.arff"]),
        ("shuttle", ["raw/shuttle.arff"]),
    ],
)
def test_a_conversion_gives_the_edition_of_the_thesis(all_datasets, mirror, name, sources):
    if not (all_datasets / "raw").is_dir():
        pytest.skip("needs the unconverted sources, in a folder raw/ beside the datasets")
    for url, source in zip(catalog()[name].source_urls, sources, strict=True):
        mirror.files[url.rpartition("/")[2]] = (all_datasets / source).read_bytes()
    fetched = load_dataset(fetch(catalog()[name]))
    assert fetched.digest == load_dataset(all_datasets / f"{name}.arff").digest


def test_no_two_sources_share_an_address_on_a_mirror():
    urls = [url for entry in catalog().values() for url in addresses(entry)]
    assert len(set(urls)) == len(urls) == 39


def test_the_command_names_the_dataset_that_failed(cli, tmp_path):
    result = cli("datasets", "fetch", "iris", "sonar")
    assert (result.returncode, result.stdout.partition(":")[0]) == (2, "iris")
    assert result.stderr.startswith("error: Cannot fetch sonar from http://127.0.0.1:")
    assert not list(tmp_path.iterdir())
