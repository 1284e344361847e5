import json

import pytest

import relweave
from relweave import InputError
from support.documents import FLAT, document


def born(person, place, id, score=None):
    made = document(f"{person} of {place}", [(person, "Person"), (place, "Place")], [(person, "born_in", place)], id)
    made["relations"][0] |= {} if score is None else {"score": score}
    return made


def test_mentions_merge_by_normalised_name_and_type():
    documents = [
        born("ADA  Byron", "U . S .", "a", 0.4),
        born("Ada Byron", "U.S.", "b", 0.9),
        born("Ada\nByron", "Ｕ.S", "c", 0.5),
    ]
    graph = relweave.to_graph([*documents, document("Ada Byron", [("Ada Byron", "Ship")])])
    assert dict(graph.nodes(data="count")) == {
        ("Ada Byron", "Person"): 3,
        ("U . S .", "Place"): 3,
        ("Ada Byron", "Ship"): 1,
    }
    ((_, _, key, edge),) = graph.edges(keys=True, data=True)
    assert (key, edge["count"], edge["score"]) == ("born_in", 3, 0.9)
    assert edge["evidence"][1] == {"document": "b", "head": [0, 9], "tail": [13, 17], "score": 0.9}


def test_different_names_stay_apart():
    assert (
        len(
            relweave.to_graph(
                [born("C", "C++", "a"), born("C#", "1.5", "b"), born("Jo Ann", "15", "c"), born("Joann", "1 5", "d")]
            )
        )
        == 8
    )


def test_symmetry_travels_from_the_model_to_the_graph(checkpoints, command, flat_file, tmp_path):
    command("extract", checkpoints("unire"), flat_file, "--out", tmp_path / "found.jsonl")
    turned = document(
        "Pierre wed Marie Curie",
        [("Pierre", "Person"), ("Marie Curie", "Person")],
        [("Pierre", "married", "Marie Curie")],
    )
    with (tmp_path / "found.jsonl").open("a") as file:
        file.write(json.dumps(turned) + "\n")

    def married(graph):
        return [(edge["count"], edge["symmetric"]) for *_, edge in graph.edges(data=True) if edge["type"] == "married"]

    assert married(relweave.to_graph(tmp_path / "found.jsonl")) == [(2, True)]
    assert married(relweave.to_graph([*FLAT, turned])) == [(1, False), (1, False)]
    assert married(relweave.to_graph([*FLAT, turned], symmetric=["married"])) == [(2, True)]


@pytest.mark.parametrize(
    "table",
    [
        "alias,name,type\nthe countess,Ada,\nAda,Ada Byron,Person\nParis,Paris Hilton,Person\n",
        "\ufeffOur names\r\n\r\nName;ALIAS;Type\r\nAda;The Countess;\r\n\r\nAda Byron;ada;person\r\n",
    ],
)
def test_aliases_chain_and_may_have_a_type(table, tmp_path):
    (tmp_path / "aliases.csv").write_bytes(table.encode())
    documents = [born("The Countess", "Paris", "a"), born("Ada", "Paris", "b")]
    graph = relweave.to_graph(documents, aliases=tmp_path / "aliases.csv")
    assert list(graph.edges(data="count")) == [(("Ada Byron", "Person"), ("Paris", "Place"), 2)]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("alias,name\nAda,A\nada,B\n", r"csv:3: 'ada' is already an alias of 'A', at .*csv:2"),
        ("alias,name\nAda,B\nB,Ada\n", "csv:3: the aliases lead in a circle"),
        ("alias,name\nAda,\n", "csv:2: a row needs both"),
        ("Ada,Ada Byron\n", "csv:1: .*under the header alias,name"),
        ("alias,other\nAda,B\n", "csv:2: no column 'name'"),
    ],
)
def test_a_faulty_alias_table_is_refused_with_its_line(table, message, tmp_path):
    (tmp_path / "aliases.csv").write_text(table)
    with pytest.raises(InputError, match=message):
        relweave.to_graph([born("Ada", "Paris", "a")], aliases=tmp_path / "aliases.csv")
