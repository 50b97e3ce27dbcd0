import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from wekaens.data import Dataset, load_dataset, save_arff
from wekaens.data.values import from_instances
from wekaens.jvm.instances import Attribute
from wekaens.jvm.runtime import java

texts = st.text(st.sampled_from("a?%,{}'\"\\ \t\n\r\x1e7é😀"), max_size=5)
numbers = st.floats(allow_infinity=False)
weights = st.floats(0, 1e300)


def dataset(attributes, values, weights):
    return Dataset(
        name="made",
        relation="made up",
        attributes=tuple(attributes),
        values=np.array(values, dtype=float),
        weights=np.array(weights, dtype=float),
        class_index=len(attributes) - 1,
    )


@given(texts, st.lists(st.tuples(numbers, texts, weights), min_size=1, unique_by=lambda r: r[1]))
def test_any_numbers_labels_and_weights_come_back_bit_for_bit(tmp_path_factory, name, table):
    values, labels, row_weights = zip(*table, strict=True)
    attributes = [
        Attribute("x"),
        Attribute("s", "string", labels),
        Attribute(name, "nominal", labels),
    ]
    data = dataset(attributes, [(x, i, i) for i, x in enumerate(values)], row_weights)
    path = tmp_path_factory.getbasetemp() / "round-trip.arff"
    save_arff(data, path)
    assert load_dataset(path).digest == data.digest


def test_weka_alone_reads_the_file_with_its_dates(tmp_path):
    times = pd.to_datetime(["2004-10-31 02:30:00.125", None])
    data = load_dataset(pd.DataFrame({"when": times, "c": ["a b", None]}))
    save_arff(data, tmp_path / "f.arff")
    read = java("weka.core.converters.ConverterUtils$DataSource").read(str(tmp_path / "f.arff"))
    attributes, values, _ = from_instances(read)
    assert attributes == data.attributes
    np.testing.assert_array_equal(values, data.values)


def test_a_date_finer_than_its_format_keeps_its_value(tmp_path):
    save_arff(dataset([Attribute("d", "date", date_format="yyyy")], [[1234]], [1]), tmp_path / "f")
    assert load_dataset(tmp_path / "f").values.tolist() == [[1234]]
