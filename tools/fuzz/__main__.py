"""`python -m tools.fuzz --seconds 300`. The exit status is 1 if any input was neither taken nor refused."""

import argparse
import sys
import time
from collections import Counter
from pathlib import Path

from tools.fuzz.runner import READERS, Runner, case


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("readers", nargs="*", help=f"by default all: {', '.join(READERS)}")
    length = parser.add_mutually_exclusive_group()
    length.add_argument("--seconds", type=float, default=60, help="CPU time, shared evenly by the readers")
    length.add_argument("--cases", type=int, help="this many for each reader, however long they take")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, help="a folder for the first input that shows each fault")
    options = parser.parse_args()
    if unknown := set(options.readers) - READERS.keys():
        parser.error(f"no such reader: {', '.join(unknown)}")
    readers, faults = options.readers or list(READERS), set()
    print(f"{'Reader':14}{'Taken':>8}{'Refused':>8}{'Faults':>8}{'Slowest':>10}", flush=True)
    with Runner() as runner:
        for reader in readers:
            tally, times = Counter[str](), list[float]()
            while (
                len(times) < options.cases if options.cases else sum(times) < options.seconds / len(readers)
            ):
                began = time.process_time()
                data = case(reader, options.seed, len(times))
                verdict, detail, seconds = runner.run(reader, data)
                if verdict == "fault" and (kind := (reader, detail.partition("\n")[0])) not in faults:
                    faults.add(kind)
                    name = f"{reader}-{options.seed}-{len(times)}"
                    print(f"{name}: {detail}", file=sys.stderr)
                    if options.keep:
                        options.keep.mkdir(parents=True, exist_ok=True)
                        (options.keep / name).write_bytes(data)
                tally[verdict] += 1
                times.append(seconds + time.process_time() - began)
            counts = "".join(f"{tally[verdict]:8}" for verdict in ("taken", "refused", "fault"))
            print(f"{reader:14}{counts}{max(times, default=0):8.2f} s", flush=True)
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
