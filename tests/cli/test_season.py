import pytest
from typer.testing import CliRunner

from formulade.cli import app
from tests.championship.sheets.making import patched, workbook

SHEET = "race,driver,team,position\nSpa,Anna,Blu,2\nSpa,[b]Bo,Blu,1\nSpa,Carla,,DNF\n"


@pytest.fixture
def table(tmp_path):
    def run(*options, sheet=SHEET):
        (file := tmp_path / "season.csv").write_text(sheet)
        return CliRunner().invoke(app, ["season", "table", str(file), *options])

    return run


def test_json_has_both_tables_with_whole_points_as_integers(table):
    assert table("--json", "--points", "25,18", "--out-points", "0.5").output == (
        '{"drivers": [{"name": "[b]Bo", "points": 25}, {"name": "Anna", "points": 18}, '
        '{"name": "Carla", "points": 0.5}], "teams": [{"name": "Blu", "points": 43}]}\n'
    )


def test_the_readable_form(table):
    assert table().output.splitlines() == [
        "After 1 race",
        "",
        "   Driver  Points  Wins  Podiums",
        "1  [b]Bo       10     1        1",
        "2  Anna         6     0        1",
        "3  Carla        0     0        0",
        "",
        "   Team  Points  Wins  Podiums",
        "1  Blu       16     1        2",
    ]
    assert "no results" in table(sheet="race,driver,position").output


def test_bad_input_names_its_cause(table):
    assert "Row 5" in str(table(sheet=SHEET + "Spa,Dino,,1").exception)
    assert "“x”" in str(table("--points", "9,x").exception)
    assert "going out" in str(table("--out-points", "nan").exception)


def test_the_sheets_points_its_years_and_what_was_not_read(table):
    sheet = "year,race,driver,pos,laps,points\n2031,Spa,Anna,1,9,7\n2032,Spa,Bo,2,9,3\n"
    assert "2031, 2032. Choose one. Add --year" in str(table(sheet=sheet).exception)
    shown = table("--year", "2032", sheet=sheet)
    assert shown.stdout.startswith("After 1 race, with the sheet's own points")
    assert shown.stdout.endswith("Bo           3     0        1\n\nColumns not read: laps\n")
    assert shown.stderr == "Note: Row 3: “Spa” has no winner.\n"


@pytest.mark.slow
def test_a_small_workbook_cannot_take_the_machines_memory(tmp_path):
    far = b'<row r="9000"><c r="EZZ9000"><v>1</v></c></row></sheetData>'
    (file := tmp_path / "far.xlsx").write_bytes(patched(workbook(A=[["race"]]), b"</sheetData>", far))
    assert "400 MB" in str(CliRunner().invoke(app, ["season", "table", str(file)]).exception)


def test_dropped_scores_are_shown_beside_those_that_count(table):
    sheet = "race,driver,team,pos,pole\nSpa,Anna,Blu,1,yes\nZolder,Anna,Blu,1,\nSpa sprint,Anna,Blu,1,\n"
    options = ["--best", "1", "--pole-points", "1", "--sprint-points", "3", "--round-points", "zol=4.5"]
    assert table(*options, sheet=sheet).stdout.splitlines()[:4] == [
        "After 2 races and 1 sprint, counting each driver's best 1",
        "",
        "   Driver  Points  Gross  Wins  Podiums",
        "1  Anna        14   18.5     2        2",
    ]
    assert table(*options, "--json", sheet=sheet).stdout == (
        '{"drivers": [{"name": "Anna", "points": 14, "gross": 18.5, "dropped": ["Zolder"]}], '
        '"teams": [{"name": "Blu", "points": 18.5}]}\n'
    )
    assert "race first" in str(table("--round-points", "4,3").exception)
    assert "--sprint-points" in str(table(sheet="race,type,driver,pos\nA,race,Bo,1\nA,sprint,Bo,1").exception)
