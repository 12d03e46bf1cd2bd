"""Seconds from a results sheet's bytes to both tables, as the sheet grows. Prints a Markdown table."""

import argparse
import random
from time import process_time

from formulade.championship.results import Result, Scoring, Sheet
from formulade.championship.sheets import read_sheet, write_csv, write_xlsx
from formulade.championship.standings import driver_table, team_table

FIELD = 20
FINISHERS = 14


def season(rows: int, drivers: int) -> list[Result]:
    draw = random.Random(1)
    return [
        Result(f"Race {race}", f"Driver {n}", place if place <= FINISHERS else "DNF", f"Team {n // 2}")
        for race in range(rows // FIELD)
        for place, n in enumerate(draw.sample(range(drivers), FIELD), 1)
    ]


def seconds(sheet: bytes) -> float:
    began = process_time()
    results = read_sheet(sheet)[0].results
    driver_table(results, Scoring())
    team_table(results, Scoring())
    return process_time() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", type=int, default=[10_000, 20_000, 40_000])
    print("| Rows | Drivers | CSV | xlsx |\n|---|---|---|---|")
    for rows in parser.parse_args().rows:
        for drivers in (FIELD, max(FIELD, rows // 2)):
            results = season(rows, drivers)
            whole = Sheet(results, Scoring(), {})
            sheets = write_csv(whole), write_xlsx(whole)
            figures = " | ".join(f"{min(seconds(sheet), seconds(sheet)):.2f} s" for sheet in sheets)
            print(f"| {rows:,} | {len({result.driver for result in results}):,} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
