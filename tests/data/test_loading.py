import pytest

from wekaens.core.errors import InputError
from wekaens.data import load_dataset

TABLE = "a,first,1,d\nw,x,y,z\n"


@pytest.mark.parametrize(
    ("target", "expected"),
    [(None, "d"), ("a", "a"), ("last", "d"), ("2", "first"), ("first", "first"), ("1", "1")],
)
@pytest.mark.filterwarnings("ignore::wekaens.WekaensWarning")
def test_a_name_chooses_the_class_before_a_position_does(read, target, expected):
    assert read(TABLE + "w,x,y,z\n", target=target).target.name == expected


def test_positions_count_the_ignored_attributes_too():
    data = load_dataset("iris", ignore=["first"], target="2", name="petals")
    assert (data.name, data.target.name, len(data.attributes)) == ("petals", "sepalwidth", 4)
    assert data.values[0].tolist() == [3.5, 1.4, 0.2, 0]


def test_a_dataset_keeps_its_class_unless_another_is_chosen():
    data = load_dataset("iris", target="petalwidth")
    assert load_dataset(data) is data
    assert load_dataset(data, ignore="sepallength").target.name == "petalwidth"
    assert load_dataset(data, target="last").digest == load_dataset("iris").digest


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"target": "Class"}, "no attribute 'Class'. Did you mean 'class'"),
        ({"target": "6"}, "no attribute '6'"),
        ({"ignore": ["colour"]}, "no attribute 'colour'"),
        ({"target": "class", "ignore": ["last"]}, "cannot be ignored"),
        ({"ignore": list("12345")}, "Every attribute"),
    ],
)
def test_an_impossible_choice_is_refused(settings, cause):
    with pytest.raises(InputError, match=cause):
        load_dataset("iris", **settings)


def test_a_file_comes_before_the_catalog(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "iris").write_text("x,c\n1,a\n")
    (tmp_path / "glass").mkdir()
    assert (len(load_dataset("iris")), len(load_dataset("glass"))) == (1, 214)


def test_a_mistyped_path_gets_its_neighbour_and_a_folder_is_named_as_one(bundled):
    with pytest.raises(InputError, match=r"no file .*irs\.arff.* Did you mean .*iris\.arff"):
        load_dataset(bundled / "irs.arff")
    with pytest.raises(InputError, match="is a folder"):
        load_dataset(bundled)


def test_wrapped_instances_keep_their_rows_and_class():
    data = load_dataset("labor", target="pension")
    from weka.core.dataset import Instances

    instances = Instances(data.to_java())
    assert load_dataset(instances).digest == data.digest
    instances.no_class()
    assert load_dataset(instances).digest == load_dataset("labor").digest
    instances.get_instance(2).weight = -1
    with pytest.raises(InputError, match=r"row 3: -1\.0 is not a weight"):
        load_dataset(instances)


def test_a_dataset_remembers_how_to_read_it_again(read):
    first = read("a;b;c;d\n1;2;x;y\n", ignore=["1"], delimiter=";")
    assert first.reading == {"ignore": ["1"], "delimiter": ";"}
    second = load_dataset(first, ignore=["1"], target="c")
    assert load_dataset(second.file, **second.reading).digest == second.digest != first.digest


@pytest.mark.parametrize(
    ("ignore", "left"),
    [
        ("a,b", ["a", "b", "1-2", "c", "d"]),
        ("b, c", ["a", "a,b", "1-2", "d"]),
        ("1-2", ["a", "b", "a,b", "c", "d"]),
        (["1-3,last"], ["1-2", "c"]),
        ("3-last", ["a", "b"]),
    ],
)
def test_lists_and_ranges_serve_unless_a_column_has_that_name(read, ignore, left):
    data = read('a,b,"a,b",1-2,c,d\n1,2,3,4,5,x\n', ignore=ignore, numeric_target=True)
    assert [attribute.name for attribute in data.attributes] == left


def test_a_mistyped_keyword_is_refused():
    with pytest.raises(TypeError, match="Did you mean 'nominal'"):
        load_dataset("iris", nominals="1")
