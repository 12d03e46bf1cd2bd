"""Sheets as people save them, bad ones, and our own exports."""

import csv
import datetime
import io
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from formulade.championship.results import Result, Scoring, Sheet, name_key
from formulade.championship.sheets import read_sheet, write_csv, write_xlsx
from tests.championship.sheets.making import WORKSHEET, ods, ods_cells, patched, refusal, results_in, workbook

HEADER = "race,driver,position,team,adjustment,note\n"
CLEAN = HEADER + "Monza,Niccolò,1,Blu,,\nMonza,Anna,2,Blu,-1.5,cut\nSpa,Anna,1,Blu,,\nSpa,Niccolò,DNF,Blu,,\n"
ROWS = [line.split(",") for line in CLEAN.splitlines()]
RESULTS = [
    Result("Monza", "Niccolò", 1, "Blu"),
    Result("Monza", "Anna", 2, "Blu", -1.5, "cut"),
    Result("Spa", "Anna", 1, "Blu"),
    Result("Spa", "Niccolò", "DNF", "Blu"),
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize(("separator", "end"), [(",", "\n"), (";", "\r\n"), ("\t", "\r"), (" , ", "\n")])
def test_encodings_and_separators(encoding, separator, end):
    assert results_in(CLEAN.replace(",", separator).replace("\n", end).encode(encoding)) == RESULTS


SAVED = {
    "sep line": "sep=:\n" + CLEAN.replace(",", ":"),
    "title": "Club season, 1996, final\n\n" + CLEAN.replace(",", ";"),
    "empty rows and columns": "".join(f",{line},\n,,,\n \n" for line in CLEAN.splitlines()),
    "italian": CLEAN.replace(HEADER, " GARA ,Pilota,Pos.,Scuderia,Penalità (punti),Note\n"),
    "french": CLEAN.replace(HEADER, "Épreuve,Nom,Arrivée,Écurie,Pénalité (points),Remarque\n"),
    "best heading": "round,name," + CLEAN.replace("\nM", "\n1,x,M").replace("\nS", "\n2,x,S"),
    "repeated header": CLEAN.replace("Spa,Anna", HEADER + "Spa,Anna"),
    "new column order": CLEAN.split("Spa")[0] + "team,pos,driver,race\nBlu,1,Anna,Spa\nBlu,Ret,Niccolò,Spa",
    "merged races": CLEAN.replace("Monza,Anna", ",Anna").replace("Spa,Nic", ",Nic"),
    "race as a heading": CLEAN.replace("Spa,Anna", "Spa\n,Anna").replace("Spa,Nic", ",Nic"),
    "spellings": CLEAN.replace("Monza,Niccolò,1,Blu", "MONZA,niccolo\u0300\u200b ,1,\xa0blu."),
    "units and totals": CLEAN.replace(HEADER, HEADER + ",,-,,(points),\n") + "Total,,4,,-1.5\n,Totale,4\n",
    "footer": CLEAN + "\n,Updated on Monday\n",
    "absent": CLEAN + "Spa,Carla,assente\nMonza,Carla,-\n",
    "space after a quote": CLEAN.replace("Anna", '"Anna" '),
    "stray null": CLEAN.replace("cut", "c\0ut"),
    "forced text": CLEAN.replace("Spa", '="Spa"'),
}


@pytest.mark.parametrize("text", SAVED.values(), ids=SAVED)
def test_sheets_as_people_save_them(text):
    assert results_in(text.encode()) == RESULTS


def test_nom_is_the_surname_beside_a_forename():
    sheet = "Course;Nom;Prénom;Place\nSpa;Moreau;Anne;1re\nSpa;Moreau;Luc;2e"
    assert [result.driver for result in results_in(sheet.encode("cp1252"))] == ["Anne Moreau", "Luc Moreau"]


def test_a_french_grid_beside_its_standings():
    sheet = "Rang;Pilote;Monza;Spa;Abandons\n1;Anne;1;2;0\n2;Luc;Abd.;1;1"
    found = {(result.race, result.driver, result.position) for result in results_in(sheet.encode())}
    assert found == {("Monza", "Anne", 1), ("Spa", "Anne", 2), ("Monza", "Luc", "DNF"), ("Spa", "Luc", 1)}


@pytest.mark.parametrize(
    ("position", "words"),
    [
        (1, "1st|1°|1º|P1|p 1|1.0|1,0|1.|01|1.00E+00|1ST|1° posto|\uff11|1er|1re|1ère|1ᵉʳ"),
        (22, "22nd|22^|22e|22ème|22ᵉ"),
        ("DNF", "dnf|Ret|Rit.|D.N.F.|DNF (engine)|Ritirato|Abd.|Abandon|hors course"),
        ("DSQ", "DQ|EX|SQ|Squalificata|Dsq.|Disqualifié"),
        ("DNS", "NP|n.p.|WD|Forf.|non partant"),
        ("DNQ", "NQ|DNPQ"),
        ("NC", "nc|non classificato|non classé"),
    ],
)
def test_positions(position, words):
    for word in words.split("|"):
        assert results_in(f"race;driver;position\nSpa;A;{word}".encode()) == [Result("Spa", "A", position)]


@pytest.mark.parametrize("text", ["-1,5", "−1.5", "– 1,50", "(1.5)", "1.5-", "-15E-1", "-1,5 punti", "'-1.5"])
def test_adjustments(text):
    assert results_in(f"race;driver;pos;adjustment\nSpa;A;1;{text}".encode())[0].adjustment == -1.5


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("monza,Dino,1st", "Niccolò and Dino both have position 1 in “Monza”"),
        ("Monza,ANNA,DNF", "Anna appears twice in “Monza”"),
        ("Spa,Carla,", "position is missing"),
        ("Spa,Carla,n/a", "“n/a” is not a position"),
        ("Spa,,3", "driver is missing"),
        ("Spa,Carla,0", "“0” is not a position"),
        ("Spa,Carla,2.5", "“2.5” is not a position"),
        ("Spa,Carla,3,,inf", "“inf” is not a number of points"),
        ("Spa,Carla,3,,1e999", "is not a number of points"),
        ('Spa,Carla,3,,"1,000"', "two ways"),
        ("Spa,Carla,3,,-1,5,", "more cells than headings"),
        ("Spa,Carla,absent,,-1", "absent driver"),
        ("Spa,#REF!,3", "formula has no value"),
        ("Spa;Carla;3", "in one cell"),
        ('Spa,Carla,3,,,"open\nSpa,Dino,4', "quotation mark"),
        ("Spa," + "x" * 201 + ",3", "at most 200"),
    ],
)
def test_a_bad_row_is_named_as_the_spreadsheet_numbers_it(row, cause):
    message = refusal(("sep=,\nTitle\n\n" + CLEAN.replace("cut", '"two\nlines"') + row).encode())
    assert message.startswith("Row 8")
    assert cause in message


def test_files_that_are_no_results_sheet():
    assert "empty" in refusal(b" \n")
    assert "no “position” column" in refusal(b"race;driver\nSpa;A")
    assert "headings" in refusal(b'{"format": 1}')
    assert "Two columns" in refusal(b"race,driver,position,Position\nSpa,A,1,2")
    assert "minus sign" in refusal(b"race,driver,position,penalty\nSpa,A,1,2")
    assert "damaged" in refusal(b"\xd0\xcf\x11\xe0" + bytes(100))
    assert "not text" in refusal(b"\x89PNG" + bytes(100))
    assert "damaged" in refusal(workbook(A=ROWS)[:-200])


def test_every_visible_worksheet_of_results_is_read():
    sheets = {
        "Table": [["Pos", "Driver"], [1, "Anna"]],
        "A": ROWS[:3],
        "B": [ROWS[0], *ROWS[3:]],
        "Empty": [],
    }
    data = workbook(lambda book: book.get_worksheet_by_name("Old").hide(), **sheets, Old=ROWS)
    assert results_in(data) == RESULTS
    assert refusal(workbook(**sheets, Old=[[], *ROWS])).startswith("Tab “Old”, row 3: Niccolò appears")


def test_merged_cells_fill_the_rows_that_they_span():
    rows = [ROWS[0], *([*row[:3], "", *row[4:]] for row in ROWS[1:])]
    assert (
        results_in(workbook(lambda book: book.worksheets()[0].merge_range("D2:D5", "Blu"), A=rows)) == RESULTS
    )


def test_merged_cells_fill_their_rows_in_ods():
    margin = '<table:table-cell table:number-columns-repeated="2"/>'
    blu = ods_cells("Blu", attributes='table:number-rows-spanned="2"')
    data = ods(
        3,
        margin + ods_cells("race", "driver", "position", "team"),
        margin + ods_cells("Monza", "Anna", 1) + blu,
        margin + ods_cells("Monza", "Bruno", 2) + "<table:covered-table-cell/>",
        margin + ods_cells("Monza", "Carla", 3),
    )
    assert [result.team or "none" for result in results_in(data)] == ["Blu", "Blu", "none"]


def test_a_failed_formula_in_ods_is_no_silent_blank():
    failed = ods_cells("#DIV/0!", attributes='office:string-value="" calcext:value-type="error"')
    data = ods(ods_cells("race", "driver", "position", "penalty"), ods_cells("Monza", "Anna", 1) + failed)
    assert "row 2: A formula has no value" in refusal(data)


def test_numbers_and_dates_name_races():
    rows = [ROWS[0], [1, 27, 1.0], [datetime.date(1996, 9, 8), "27", 2]]
    assert results_in(workbook(A=rows)) == [Result("1", "27", 1), Result("1996-09-08", "27", 2)]


def test_a_formula_gives_its_value_and_never_a_silent_blank():
    def with_value(value):
        return workbook(lambda book: book.worksheets()[0].write_formula("E3", "=-3/2", None, value), A=ROWS)

    assert results_in(with_value(-1.5)) == RESULTS
    assert "row 3: A formula has no value" in refusal(with_value("#DIV/0!"))
    assert "row 3: A formula has no value" in refusal(patched(with_value(-1.5), b"<v>-1.5</v>", b"<v/>"))


@pytest.mark.slow
def test_limits():
    plain, end = workbook(A=ROWS), b"</sheetData>"
    assert "4 MB" in refusal(b" " * 4_000_001)
    assert "100000 rows" in refusal(CLEAN.encode() + b"\n" * 100_000)
    assert "1000 columns" in refusal(CLEAN.encode() + b"," * 1_000)
    for far, limit in (
        (b'<row r="9000"><c r="IZ9000"><v>1</v></c></row>', "2000000 cells"),
        (b'<row r="9000"><c r="XFD9000"><v>1</v></c></row>', "2000000 cells"),
        (b'<row r="9000">' + b"<c><v>1</v></c>" * 300 + b"</row>", "2000000 cells"),
        (b'<row r="100001"><c r="A100001"><v>1</v></c></row>', "100000 rows"),
    ):
        assert limit in refusal(patched(plain, end, far + end))
    styled = b'<row r="1048576"><c r="XFD1048576" s="1"/></row>'
    assert results_in(patched(plain, end, styled + end)) == RESULTS


def test_no_name_is_written_as_a_formula():
    names = ["=1+1", "+39", "-x", "@home", "'=kept", '="x"', "{=A1}", "<r>x</r>", "007", "_x0041_", "Total"]
    results = [Result(name, name, 1, name, -1, name) for name in names]
    sheet = Sheet(results, Scoring(), {"=late": "@team"})
    for row in csv.reader(io.StringIO(write_csv(sheet).decode("utf-8-sig"))):
        assert not any(row[column].startswith(("=", "+", "-", "@")) for column in (0, 1, 3, 5))
    assert b"<f" not in zipfile.ZipFile(io.BytesIO(write_xlsx(sheet))).read(WORKSHEET)
    assert read_sheet(write_csv(sheet))[0] == read_sheet(write_xlsx(sheet))[0] == sheet


NAMES = (
    st.text("aé龍1 =+-@'\",;|#<&(.", min_size=1, max_size=6).map(lambda s: " ".join(s.split())).filter(bool)
)
LINES = st.tuples(
    NAMES,
    st.integers(1, 500) | st.sampled_from(["DNF", "NC", "DSQ", "DNS", "DNQ"]),
    st.integers(-99_999, 99_999).map(lambda n: n / 1000),
    st.text("a =\"',;\n\r\t", max_size=8).map(str.strip),
    st.sampled_from([None, 0.25, 77]),
)


@settings(max_examples=30, derandomize=True, deadline=None, database=None)
@given(
    st.lists(LINES, min_size=1, max_size=5, unique_by=lambda line: name_key(line[0])),
    st.sampled_from([Scoring(), Scoring((4.5,), 0.5, 1.5, 2), Scoring((25, 18, 0, 0.000001), 1)]),
)
def test_round_trips_are_exact(lines, scoring):
    results = [Result(name, name, position, name, *rest) for name, position, *rest in lines]
    results[-1] = results[-1]._replace(pole=True, table="=B", sprint=True, points_table=(1.125, 1))
    sheet = Sheet(results, scoring, {"Zoe": "Blu"})
    for data in (write_csv(sheet), write_csv(sheet, decimal_comma=True), write_xlsx(sheet)):
        assert read_sheet(data)[0] == sheet
