import zipfile

from scripts.build_jar import JAR, source_hash


def test_the_jar_was_built_from_the_present_sources():
    with zipfile.ZipFile(JAR) as jar:
        manifest = jar.read("META-INF/MANIFEST.MF").decode()

    assert source_hash() in manifest, "run: python scripts/build_jar.py"
