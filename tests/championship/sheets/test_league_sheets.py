"""Sheets of leagues that drop scores, race at several tables, or have sprints and dead heats."""

import pytest

from formulade import BadFileError
from formulade.championship.handicap import allowances
from formulade.championship.model import Round
from formulade.championship.sheets import SheetOptions, read_sheet, write_csv, write_xlsx
from formulade.championship.sheets.convert import from_sheet, sheet_of
from formulade.championship.standings import driver_table, team_table
from formulade.championship.tables import Tables
from tests.championship.sheets.making import refusal, workbook
from tests.championship.sheets.test_layouts import data_of, table
from tests.championship.test_handicap import season
from tests.championship.test_league_points import raced, table_of, tables


def notices(source, **choices):
    return " ".join(map(str, read_sheet(data_of(source), SheetOptions(**choices))[1].notices))


def test_the_league_files():
    assert table("best-2-of-3.csv", best=2) == "Ada 20, Bruno 16"
    assert table("two-tables.csv") == "Ada 10, Carla 10, Bruno 6, Dino 6"
    assert table("dead-heat.csv") == "Ada 10, Bruno 5, Carla 5, Dino 3"
    sheet, _ = read_sheet(data_of("sprint-tab.xlsx"), SheetOptions(sprint_points=(3, 2)))
    assert [(line.points, line.wins) for line in driver_table(sheet.results, sheet.scoring)] == [
        (22, 2),
        (15, 0),
    ]


@pytest.mark.parametrize(
    "source",
    [
        "race,table,driver,pos/ Lake,Table 1,Ada,1/ ,,Bo,2/ ,Table 2,Cleo,1/ ,,Dino,2",
        "Driver,Table,Lake/ Ada,a,1/ Bo,A,2/ Cleo,B,1/ Dino,B,2",
        workbook(
            **{
                "Table A": [["race", "driver", "pos"], ["Lake", "Ada", 1], ["Lake", "Bo", 2]],
                "Table B": [["race", "driver", "pos"], ["Lake", "Cleo", 1], ["Lake", "Dino", 2]],
            }
        ),
    ],
    ids=["named once", "grid", "tabs"],
)
def test_tables_are_read_in_each_layout(source):
    assert table(source) == "Ada 10, Cleo 10, Bo 6, Dino 6"
    (round_,) = from_sheet("Club", read_sheet(data_of(source))[0]).rounds
    assert [each.drivers for each in round_.tables] == [["Ada", "Bo"], ["Cleo", "Dino"]]


SPRINTS = (
    "race,session,driver,pos,points/ A,Race,Ada,1,10/ A,Race,Bo,2,6/ B,Race,Bo,1,10/ B,Race,Ada,2,6/ "
    "C,Race,Ada,1,10/ C,Race,Bo,2,6/ B,Sprint,Ada,1,5/ B,Sprint,Bo,2,1"
)


@pytest.mark.parametrize("source", [SPRINTS, SPRINTS.replace("B,Sprint", "B (sprint),")])
def test_a_sprint_goes_with_its_weekend_wherever_it_is_listed(source):
    assert table(source, best=1) == "Ada 11, Bo 11"
    assert table(source, best=1, points=(20, 1)) == "Bo 21, Ada 20"
    assert table(source, best=1, sprint_points=(3, 2)) == "Bo 12, Ada 10"


HALVED = "race,driver,pos,points/ Lake GP,Ada,1,9/ Lake GP,Bo,2,6/ Hill GP,Bo,1,4.5/ Hill GP,Ada,2,3"


def test_half_points_come_from_the_sheet_or_from_an_option():
    assert table(HALVED) == "Ada 12, Bo 10.5"
    assert table(HALVED, points=(9, 6)) == "Ada 12, Bo 10.5"
    assert table(HALVED, points=(9, 6), round_points={"hill": (9, 6)}) == "Ada 15, Bo 15"
    assert table(HALVED, points=(10, 6)) == "Ada 16, Bo 16"
    assert table(HALVED.replace("Ada,2,3", "Ada,2,6"), points=(9, 6)) == "Ada 15, Bo 15"
    assert "half points in Hill GP" in notices(HALVED, points=(9, 6))
    halves = {"points": (9, 6), "round_points": {"hill": (4.5, 3)}}
    assert (table(HALVED, **halves), notices(HALVED, **halves)) == ("Ada 12, Bo 10.5", "")
    assert "one race of the sheet: Lake GP, Hill GP" in refusal(data_of(HALVED), round_points={"GP": (1,)})


@pytest.mark.parametrize(
    "source",
    [
        "Driver,A,B,C,Points/ Ada,1,1,(2),18 (24)/ Bo,2,(2),1,15 (21)",
        "Driver,A,B,C,Points/ Ada,1,1,2,24/ Bo,2,2,1,21",
        "Driver,A,B,C,Points/ Ada,9,9,(6),18/ Bo,6,(6),9,15",
        "race,driver,pos,points/ A,Ada,1,9/ A,Bo,2,6/ B,Ada,1,9/ B,Bo,2,(6)/ C,Bo,1,9/ C,Ada,2,(6)",
    ],
)
def test_scores_are_dropped_once_however_the_sheet_shows_them(source):
    sheet, _ = read_sheet(data_of(source), SheetOptions(best=2))
    lines = driver_table(sheet.results, sheet.scoring)
    assert [(line.points, line.gross) for line in lines] == [(18, 24), (15, 21)]


def test_those_who_shared_a_car_share_one_place():
    source = (
        "race,driver,team,pos/ A,Ada,Kite,1/ A,Bo,Fox,2/ A,Cleo,Fox,2/ A,Dino,Kite,3/ A,Bo,Fox,4/ "
        "A,Eva,Fox,4/ A,Cleo,Fox,Ret"
    )
    chosen = {"points": (8, 6, 4, 3)}
    assert table(source, **chosen) == "Ada 8, Bo 4.5, Dino 4, Cleo 3, Eva 1.5"
    assert table(source, team_table, **chosen) == "Kite 12, Fox 9"
    assert "shared a car" in notices(source, **chosen)


@pytest.mark.parametrize("write", [write_csv, lambda sheet: write_csv(sheet, True), write_xlsx])
def test_every_rule_survives_export_and_import_and_options_win(write):
    level = table_of("ABC")
    level.placings[1] = level.placings[1].model_copy(update={"position": 1, "adjustment": -1})
    old = tables(
        Round(name="?", tables=[table_of("AC", pole="C"), table_of("Bd", "B", pole="B")]),
        raced("DA", pole="D", points="3, 2", sprint=True),
        Round(name="?", tables=[level]),
        raced("CDAB", points="5, 3, 2, 1.5"),
        best=2,
        pole_points=0.5,
        out_points=1,
    )
    data = write(sheet_of(old.season))
    new = Tables(from_sheet("Club", read_sheet(data)[0]))
    assert (new.results, new.season.scoring, new.drivers) == (old.results, old.season.scoring, old.drivers)
    assert table(data) == "A 20, B 17.5, C 11.5, D 6"
    assert table(data, best=3, pole_points=0) == "A 22, B 18.5, C 15, D 7"
    assert (
        table(data, best=1, points=(2, 1), sprint_points=(9,), round_points={"R4": (7,)})
        == "D 9, C 7, A 2, B 1.5"
    )


@pytest.mark.parametrize("write", [write_csv, lambda sheet: write_csv(sheet, True), write_xlsx])
def test_house_rules_and_the_handicap_survive_export_and_import(write):
    rules = {"book": "formula-d", "build_after_weather": True, "weather_at_round_end": True}
    old = season(ada={"points": 24}, rules=rules).with_round(2, date="2030-01-05")
    new = from_sheet("Club", read_sheet(write(sheet_of(old)))[0])
    assert new.options == old.options
    assert [each.points for each in allowances(new, 2)] == [21, 18, 19, 20, 20]
    assert b"set-up" not in write_csv(sheet_of(season(handicap=0)))


@pytest.mark.parametrize(
    ("was", "now", "cause"),
    [
        (",24,", ",2,", "Ada: "),
        (",24,", ",24.5,", "Row 2: .* whole number"),
        (": 3}", ": 11}", "race set-up.*handicap"),
        (": 3}", ": 3", "race set-up.*JSON"),
    ],
)
def test_a_spoilt_set_up_is_refused_with_its_cause(was, now, cause):
    text = write_csv(sheet_of(season(ada={"points": 24}))).decode().replace(was, now)
    with pytest.raises(BadFileError, match=cause):
        from_sheet("Club", read_sheet(text.encode())[0])


def test_a_table_with_no_name_is_kept_apart_from_table_a():
    source = "race,table,driver,pos/ Lake,,Ada,1/ ,,Bo,2/ ,A,Cleo,1/ ,,Dino,2"
    club = Tables(from_sheet("Club", read_sheet(data_of(source))[0]))
    assert [line.points for line in club.drivers] == [10, 10, 6, 6]
