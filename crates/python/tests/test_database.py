import json
import subprocess
import sys

import pytest

from octoray import InvalidInput, OctorayWarning, gomoku

GAMES = (
    "(;GM[4]PB[Ann]PW[Bo]DT[2019-05-01]RE[B+];B[hh];W[hg];B[ig];W[gi])"
    "(;GM[4]PB[Bo]PW[Cy]DT[2021-05-01]RE[0];B[gi];W[gh];B[hh];W[ig])"
)


@pytest.fixture
def database(tmp_path):
    (tmp_path / "games.sgf").write_text(GAMES)
    database = gomoku.Database(tmp_path / "club.db")
    assert database.add(tmp_path / "games.sgf") == gomoku.Added(added=2, duplicates=0, skipped=0)
    return database


def test_a_position_is_found_in_any_order_and_orientation(database):
    found = database.find("h8h7g7")
    assert (found.games, found.black, found.white, found.draws) == (2, 1, 0, 1)
    assert [(it.move, it.games) for it in found.moves] == [("i9", 2)]
    assert [it.black for it in found.latest] == ["Bo", "Ann"]
    assert database.game(found.latest[1].id).game.moves == ("h8", "h9", "i9", "g7")


def test_filters_leave_games_out(database):
    filters = [{"player": "cy"}, {"years": 2019}, {"years": (2019, 2021)}, {"rule": "renju"}]
    assert [database.find("h8h7g7", **it).games for it in filters] == [1, 1, 2, 0]


def test_the_command_reads_the_same_file(database, tmp_path):
    command = [sys.executable, "-m", "octoray", "gomoku", "db", "find", "--json"]
    found = subprocess.check_output([*command, tmp_path / "club.db", "h8h7g7"])
    assert json.loads(found)["games"] == 2


def test_games_before_a_missing_file_are_kept_and_none_counts_twice(database, tmp_path):
    new = gomoku.parse("a1b2")
    with pytest.raises(FileNotFoundError):
        database.add(new, tmp_path / "missing.sgf")
    assert database.add(new[0], gomoku.parse(GAMES)) == gomoku.Added(0, 3, 0)


def test_another_kind_of_file_is_refused_and_left_alone(database, tmp_path):
    with pytest.raises(InvalidInput, match="not a database"):
        gomoku.Database(tmp_path / "games.sgf")
    assert (tmp_path / "games.sgf").read_text() == GAMES
    with pytest.raises(InvalidInput, match="no game 99"):
        database.game(99)


def test_merged_games_are_a_library_that_reads_back(tmp_path):
    library = gomoku.merge(*gomoku.parse("h8h9i9"), *gomoku.parse("h8i9j10"))
    with pytest.warns(OctorayWarning, match="the rule"):
        library.save(tmp_path / "all.lib")
    database = gomoku.Database(tmp_path / "lines.db")
    database.add(tmp_path / "all.lib")
    found = database.find("h8")
    assert (found.games, [it.variations for it in found.moves]) == (0, [1, 1])
