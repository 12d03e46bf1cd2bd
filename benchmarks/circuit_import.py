"""How long `formulade circuit import` takes, by the clock and with start-up, on the real command.

Usage: python benchmarks/circuit_import.py [OUTLINE ...]

Without files, it imports a long noisy GPS trace of a built-in circuit, and a knot that needs the fallbacks.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from formulade.circuits import builtin
from formulade.circuits.centre_line import trace

TARGET = 5.0  # seconds


def samples(folder: Path) -> list[Path]:
    layout = builtin.layout("monaco")
    laps = trace(layout.points, layout.lap, layout.line).position(np.linspace(0, 30 * layout.lap, 50_000))
    degrees = (laps + np.random.default_rng(1).normal(0, 3, laps.shape)) / [80_000, -111_000] + [7.4, 43.7]
    points = "".join(f'<trkpt lat="{lat:.7f}" lon="{lon:.7f}"/>' for lon, lat in degrees)
    gpx, knot = folder / "thirty-laps.gpx", folder / "knot.csv"
    gpx.write_text(f"<gpx><trk><trkseg>{points}</trkseg></trk></gpx>")
    angles = np.linspace(0, 2 * np.pi, 500)
    line = np.exp(1j * angles) + 2 * np.exp(-2j * angles)
    knot.write_text("\n".join(f"{point.real},{point.imag}" for point in line))
    return [gpx, knot]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("outlines", nargs="*", type=Path)
    slowest = 0.0
    with tempfile.TemporaryDirectory() as folder:
        for outline in parser.parse_args().outlines or samples(Path(folder)):
            command = ["circuit", "import", str(outline), "-o", str(Path(folder) / "circuit.json")]
            began = time.perf_counter()
            subprocess.run(
                [Path(sys.executable).with_name("formulade"), *command], check=True, stdout=subprocess.PIPE
            )
            seconds = time.perf_counter() - began
            slowest = max(slowest, seconds)
            print(f"{outline.name:24} {seconds:5.2f} s")
    print(f"Slowest: {slowest:.2f} s (target {TARGET:g} s)")
    return slowest > TARGET


if __name__ == "__main__":
    sys.exit(main())
