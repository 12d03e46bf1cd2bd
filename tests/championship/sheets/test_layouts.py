"""The layouts that leagues and public databases use give the right tables, or a message."""

import pytest

from formulade.championship.results import Scoring
from formulade.championship.sheets import SheetOptions, read_sheet
from formulade.championship.standings import driver_table, team_table
from tests.championship.sheets.making import FILES, refusal, results_in, workbook


def data_of(source):
    if isinstance(source, bytes):
        return source
    return source.replace("/ ", "\n").encode() if "," in source else (FILES / source).read_bytes()


def table(source, of=driver_table, **choices):
    sheet, _ = read_sheet(data_of(source), SheetOptions(**choices))
    return ", ".join(f"{row.name.split()[0]} {row.points}" for row in of(sheet.results, sheet.scoring))


def notices(source):
    return " ".join(map(str, read_sheet(data_of(source))[1].notices))


@pytest.mark.parametrize(
    ("file", "drivers"),
    [
        ("penalty-beside-adjustment.csv", "Bruno 7, Ada 5"),
        ("standings-tab.xlsx", "Ada 20, Bruno 12"),
        ("status-beside-position.csv", "Bruno 16, Ada 10, Carla 0"),
        ("points-column.csv", "Bruno 13, Ada 11, Carla 7"),
        ("grid.csv", "Ada 16, Bruno 10, Carla 10"),
        ("one-race-export.csv", "Ada 10, Bruno 6, Carla 4"),
        ("club.xls", "Ada 8.5, Niccolò 6, Carla 0"),
        ("club.ods", "Ada 8.5, Niccolò 6, Carla 0"),
    ],
)
def test_files(file, drivers):
    assert (table(file), notices(file)) == (drivers, "")


def test_the_account_says_what_was_used():
    assert table("status-beside-position.csv", team_table) == "Red 16, Blue 10"
    assert read_sheet(data_of("standings-tab.xlsx"))[1].skipped_tabs == ["Classifica"]
    _, account = read_sheet(data_of("grid.csv"))
    assert account.used == {"Driver": "driver", "Lakeside": "race", "Hilltop": "race", "Points": "points"}
    assert account.ignored == ["Pos"]


def test_a_points_table_counts_in_place_of_the_sheets_points():
    assert table("points-column.csv", points=(10, 6, 4)) == "Ada 16, Bruno 16, Carla 8"
    assert table("grid.csv", points=(3, 1), out_points=0.5) == "Ada 4, Bruno 3.5, Carla 1"
    assert read_sheet(data_of("points-column.csv"), SheetOptions(points=(1,)))[1].ignored == ["Points"]


def test_one_season_is_chosen_from_several():
    assert "2031, 2032" in refusal(data_of("two-seasons.csv"))
    assert table("two-seasons.csv", year="2032") == "Bruno 10, Ada 6"
    assert table("two-seasons.csv", year="all") == "Ada 16, Bruno 16"
    assert "no season called “2033”" in refusal(data_of("two-seasons.csv"), year="2033")


TWO_RACES = {
    "database with numbers for names": "resultId,raceId,driverRef,number,grid,position,positionText,"
    "positionOrder,points,time,rank/ 1,18,Ada,4,2,1,1,1,26,1:30:00,1/ 2,18,Bo,5,1,2,2,2,18,+1.2,2/ "
    "3,19,Bo,5,1,1,1,1,25,1:31:00,2/ 4,19,Ada,4,2,\\N,R,2,0,\\N,1",
    "joined in pandas": ",year,round,name_x,forename,surname,name_y,position_x,points_x,points_y/ "
    "0,2031,1,Lake Grand Prix,Ada,V,Kite,1,26,26/ 1,2031,1,Lake Grand Prix,Bo,N,Fox,2,18,18/ "
    "2,2031,2,Hill Grand Prix,Bo,N,Fox,1,25,43/ 3,2031,2,Hill Grand Prix,Ada,V,Kite,\\N,0,26",
    "flattened JSON": "raceName,Driver.givenName,Driver.familyName,Constructor.name,position,points,status/ "
    "Lake,Ada,V,Kite,1,26.0,Finished/ Lake,Bo,N,Fox,2,18.0,+1 Lap/ Hill,Bo,N,Fox,1,25.0,Finished/ "
    "Hill,Ada,V,Kite,2,0.0,Gearbox",
    "copied from a site": "Country,Pos,No,Driver,Car,Laps,Time/Retired,PTS/ Lake,1,4,Ada,Kite,57,1:30:00,26/ "
    "Lake,2,5,Bo,Fox,57,+1.2s,18/ Hill,1,5,Bo,Fox,50,1:20:00,25/ Hill,NC,4,Ada,Kite,3,DNF,0",
    "one column for time and retirement": "Track,Position,Driver,Total Time/Gap/Retirement,Points/ "
    "Lake,1,Ada,1:30:00,26/ Lake,2,Bo,+1 lap,18/ Hill,1,Bo,1:20:00,25/ Hill,NC,Ada,DNF,0",
    "timing library": "EventName,Abbreviation,FullName,TeamName,Position,ClassifiedPosition,Status,Points/ "
    "Lake,ADA,Ada V,Kite,1.0,1,Finished,26.0/ Lake,BON,Bo N,Fox,2.0,2,Lapped,18.0/ "
    "Hill,BON,Bob N,Fox,1.0,1,Finished,25.0/ Hill,ADA,Ada V,Kite,2.0,R,Retired,0.0",
    "no position for going out": "race,driver,finish_position,points/ Lake,Ada,1,26/ Lake,Bo,2,18/ "
    "Hill,Bo,1,25/ Hill,Ada,,0",
    "sessions": "round,session,driver,position,points/ 1,Qualifying,Bo,1,0/ 1,Sprint,Ada,1,1/ "
    "1,Sprint,Bo,2,0/ 1,Race,Ada,1,25/ 1,Race,Bo,2,18/ 2,Race,Bo,1,25/ 2,Race,Ada,DNF,0",
    "two visits": "round,circuit,driver,pos,pts/ 1,Lake,Ada,1,26/ 1,Lake,Bo,2,18/ "
    "2,Lake,Bo,1,25/ 2,Lake,Ada,Ret,",
    "a title over each race": "Lake,,/ Pos,Driver,Points/ 1,Ada,26/ 2,Bo,18/ / Hill,,/ Pos,Driver,Points/ "
    "1,Bo,25/ Ret,Ada,0",
    "a tab for each race": workbook(
        Lake=[["Pos", "Pilota", "Punti"], [1, "Ada", 26], [2, "Bo", 18]],
        Hill=[["Pos", "Pilota", "Punti"], [1, "Bo", 25], ["Rit", "Ada", 0]],
        Classifica=[["Pos", "Pilota", "Punti"], [1, "Bo", 43], [2, "Ada", 26]],
    ),
    "an encyclopedia's grid": "Pos.,Driver,LAK[a],HIL,Points/ 1,Bo,2P,1,43/ 2,Ada,1F,Ret,26/ "
    "Pos.,Driver,LAK[a],HIL,Points/ Source:[1],Source:[1],Source:[1],Source:[1],Source:[1]",
    "numbered races": "Race,Circuit,Driver,race_finish_pos,Pts Awarded/ 1,Lake,Ada,1,26*/ 1,Lake,Bo,2,18[a]/ "
    "2,Lake,Bo,1,25/ 2,Lake,Ada,R,0",
    "a grid of points": "Driver,Lake,Hill,Total/ Bo,18,25,43/ Ada,26,DNF,26",
}


@pytest.mark.parametrize("source", TWO_RACES.values(), ids=TWO_RACES)
def test_public_layouts_give_the_totals_of_their_points(source):
    assert table(source) == "Bo 43, Ada 26"
    assert sorted(str(r.position) for r in results_in(data_of(source)) if not r.sprint) == [
        "1",
        "1",
        "2",
        "DNF",
    ]


def test_a_reason_for_stopping_means_out_unless_a_finisher_is_behind():
    sheet = "race,driver,pos,status/ A,Ada,1,Penalised/ A,Bo,2,Finished/ A,Cleo,3,+1 Lap/ A,Dino,4,Gearbox"
    assert table(sheet) == "Ada 10, Bo 6, Cleo 4, Dino 0"


def test_shared_cars_keep_what_was_awarded():
    sheet = "race,driver,position,points/ A,Ada,1,8/ A,Bo,2,3/ A,Cleo,2,3/ A,Bo,3,2/ A,Dino,3,2/ A,Cleo,Ret,1"
    assert table(sheet) == "Ada 8, Bo 5, Cleo 4, Dino 2"
    assert "points of both: Bo (A), Cleo (A)" in notices(sheet)


def test_the_points_table_is_found_from_the_points():
    sheet, _ = read_sheet(data_of(TWO_RACES["sessions"]))
    assert sheet.scoring == Scoring((25, 18, 15, 12, 10, 8, 6, 4, 2, 1))
    assert [(r.race, r.points, r.points_table) for r in sheet.results[:1]] == [("1 Sprint", None, (1,))]


@pytest.mark.parametrize(
    ("source", "drivers", "notice"),
    [
        ("race,driver,pos,points,penalty/ A,Ada,1,5,-5/ A,Bo,2,6,", "Bo 6, Ada 5", "already include"),
        ("race,driver,pos,points,penalty/ A,Ada,1,10,-5/ A,Bo,2,6,", "Bo 6, Ada 5", "are added"),
        ("race,driver,pos,League points/ A,Ada,1,5", "Ada 10", "Not counted: League points"),
        ("Pos,Driver,Laps,Overtakes,Tyres,Points/ 1,Ada,50,3,2,25", "Ada 25", "a single race"),
        ("race,driver,points/ A,Ada,6/ A,Bo,10", "Bo 10, Ada 6", "no positions"),
        ("Driver,A,B,Points/ Ada,1,1,21/ Bo,2,2,12", "Ada 21, Bo 12", "totals of Ada don't follow"),
        ("race,driver,pos/ A,Bruno,1/ B,Brunno,1", "Brunno 10, Bruno 10", "counted as two drivers"),
        ("race,driver,pos,team/ A,Ada,1,Kestrel/ B,Ada,1,Kestrek", "Ada 20", "counted as two teams"),
        ("race,driver,pos/ A,Ada,1/ Elsewhere,Bo,2", "Ada 10, Bo 6", "Row 3: “Elsewhere” has no winner"),
        ("race,driver,pos/ A Sprint,Ada,1", "Ada 10", "Scored as a full race: A Sprint"),
        (
            "track,driver,pos,pts/ A,Ada,1,3/ A,Bo,2,2/ A,Cleo,3,1/ A,Bo,1,3/ A,Cleo,2,2/ A,Ada,3,1",
            "Bo 5, Ada 4, Cleo 3",
            "counts as another race",
        ),
    ],
)
def test_what_is_inferred_is_said(source, drivers, notice):
    assert table(source) == drivers
    assert notice in notices(source)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("race-typo.csv", "Row 3: “Lakseide” has one driver and no winner"),
        ("race,driver,pos/ A,Ada,1/ A,Bo,2/ A,Cleo,2/ A,Dino,3", "Row 4: Bo and Cleo both have position 2"),
        ("race,driver,pos/ A,Ada,1/ A,Bo,2/ A,Cleo,1/ A,Dino,2", "needs a “table” column"),
        ("race,table,driver,pos/ A,1,Ada,1/ A,2,Ada,1", "appears twice"),
        ("sprint-tab.xlsx", "“Hilltop Sprint” is a sprint"),
        (
            "Driver,A,B,Total/ Ada,10,(6),10/ Bo,0,10,10",
            "Row 2: Points in brackets look like a dropped score",
        ),
        ("Pos,Driver,Wins,Points/ 1,Ada,2,20", "holds standings"),
        ("where,driver,pos/ A,Ada,1/ B,Ada,2", "needs a “race” column"),
        ("race,driver,pos,points/ A,Ada,1,10/ A,Ada,1,10", "appears twice"),
        ("race,driver,pos,points/ A,Ada,1,10/ A,Bo,2,6/ A,Ada,3,4", "appears twice"),
        ("race,driver,pos,points/ A,Ada,1,10/ A,Bo,2,1/ B,Bo,1,11/ B,Ada,2,16", "running totals"),
        ("race,driver,pos,points/ A,Ada,1,10/ B,Ada,1,16/ C,Ada,1,26", "running totals"),
    ],
)
def test_what_would_give_a_wrong_table_is_refused(source, cause):
    assert cause in refusal(data_of(source))


def test_a_championship_has_limits_that_a_count_has_not():
    # The bad last row shows that the refusal comes before the rest is read.
    drivers = "race,driver,position\n" + "".join(f"A,D{n},{n}\n" for n in range(1, 202))
    rounds = ("race,driver,position\n" + "".join(f"R{n},Ada,1\n" for n in range(101))).encode()
    assert "room for 200 drivers" in refusal(f"{drivers}A,Ada,x".encode(), to_keep=True)
    assert "room for 100 rounds" in refusal(rounds, to_keep=True)
    assert (len(results_in(drivers.encode())), len(results_in(rounds))) == (201, 101)
