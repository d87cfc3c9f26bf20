from fractions import Fraction
from xml.etree import ElementTree

import numpy
import pytest
from plywise import Error, Lottery, Points, Position, explain

from sample_games import Nim

TEXTBOOK = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]


@pytest.mark.parametrize("tree", [TEXTBOOK, numpy.array(TEXTBOOK), "((3 12 8) (2 4 6) (14 5 2))"])
def test_alpha_beta_skips_two_leaves_of_the_textbook_tree(tree):
    found = explain(tree)
    assert (found.value, found.best, found.leaves_visited, found.leaves_total) == (3, 0, 7, 9)


def test_the_steps_are_those_of_the_command_line(command_line):
    flags = "--order", "reversed", "--window", "1..10", "--fail-hard"
    theirs = command_line("explain", "--tree", TEXTBOOK, *flags)
    ours = explain(TEXTBOOK, order="reversed", window=(1, 10), fail_hard=True)
    assert [vars(step) for step in ours.steps] == theirs.pop("steps")
    assert {key: getattr(ours, key) for key in theirs} == theirs


def test_labels_lotteries_and_utility():
    choice = {"sure": 400, "gamble": Lottery((Fraction(1, 2), 0), (0.5, 1000))}
    assert (explain(choice).line, explain(choice).value) == (["gamble"], 500)
    assert explain(choice, utility="sqrt").value == 20
    assert explain([[1, 3], [0, 8]], layers=["max", "chance"]).value == 4


def test_points_pay_each_player():
    tree = [[Points(1, 6), Points(7, 1)], [Points(6, 1), Points(3, 2)]]
    assert explain(tree, layers="p1,p2").value == (3, 2)


def test_games_and_files_are_explained(tmp_path):
    assert explain(Nim(6), depth=4).line[0] == "2"
    assert explain(Position("tictactoe", "xx./oo./..."), depth=1).line == ["c3"]
    (tmp_path / "tree").write_text(str(TEXTBOOK), encoding="utf-16")
    assert explain(tmp_path / "tree").value == 3


def test_a_label_stays_text():
    label = '<b>"\\&'
    found = explain({label: 1, "other": 0})
    assert label in ElementTree.fromstring(found._repr_svg_()).itertext()
    frame = ElementTree.fromstring(found.stepper()._repr_html_())
    assert frame.get("srcdoc").split() == found.html().split()


def test_a_bad_tree_names_the_place():
    loop = []
    loop.append(loop)
    for tree, message in [
        ([[1], [2, "x"]], r"tree\[1\]\[1\] holds 'x'"),
        ({"a": []}, r"tree\['a'\] has no children"),
        ([float("nan")], "no finite number"),
        (Lottery((0.5, 1), (0.2, 2)), "sum"),
        (loop, "nested"),
        (Nim(3), "depth=2"),
    ]:
        with pytest.raises(Error, match=message):
            explain(tree)
