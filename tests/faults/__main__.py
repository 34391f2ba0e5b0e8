"""The long run of the fault suite. It talks only to processes that it starts, on loopback."""

import argparse
import asyncio
import json
import resource
import shutil
import signal
import sys
import tempfile
import time
from collections import Counter
from functools import partial
from pathlib import Path

from tests.faults import charges, checker, match_checks, suite
from tests.faults.deployment import TOPOLOGIES
from tests.support.processes import ARBITER


def parse_options():
    parser = argparse.ArgumentParser(prog="python -m tests.faults", description=__doc__)
    parser.add_argument(
        "--program", type=lambda path: Path(path).absolute(), default=ARBITER, help="the `arbiter` to run"
    )
    parser.add_argument("--faults", type=int, default=100, help="in all, shared among the topologies (100)")
    parser.add_argument("--games", type=int, default=50, help="at a time (50)")
    parser.add_argument(
        "--entrants",
        type=int,
        default=9,
        help="in each Swiss, arena and knockout: 5 to 100, or 0 for no tournaments (9)",
    )
    parser.add_argument("--seed", type=int, default=1, help="decides the faults and their order (1)")
    parser.add_argument("--topology", nargs="+", action="extend", choices=TOPOLOGIES, help="(all three)")
    parser.add_argument("--only", nargs="+", metavar="FAULT", help="the faults to choose from (all)")
    parser.add_argument("--no-archive", action="store_true", help="Redis alone, with no PostgreSQL")
    options = parser.parse_args()
    if options.games < 1 or options.faults < 0:
        parser.error("--games must be at least 1, and --faults at least 0")
    if options.entrants and not 5 <= options.entrants <= 100:
        parser.error("--entrants must be 5 to 100, or 0")
    if not options.program.is_file():
        parser.error(f"--program: there is no {options.program}")
    return options


def figures_of(journal):
    messages = [view["messages"] for view in journal.views]
    matches = list(match_checks.all_matches(journal))
    deciders = [game for game in journal.games.values() if game["black_initial_ms"]]
    scores = [game["outcome"]["score"] for game in journal.games.values() if game["outcome"]]
    compared = list(charges.compared(journal))
    return {
        "faults": len(journal.faults),
        "games": len(journal.games),
        "  of those, archived": len(journal.games.keys() & (journal.rows or {}).keys()),
        "tournaments": len(journal.tournaments),
        "  their rounds": sum(len(tournament["rounds"]) for tournament in journal.tournaments.values()),
        "  their games": sum(bool(game["tournament"]) for game in journal.games.values()),
        "  their matches": sum(len(match.sides) == 2 for match in matches),
        "  Armageddon games": len(deciders),
        "  of those, drawn": sum((game["outcome"] or {}).get("result") == "1/2-1/2" for game in deciders),
        "  games that ended 0-0": scores.count({"white": 0, "black": 0}),
        "  waits that the organiser ended": len(set(map(tuple, journal.rounds_called))),
        "  no-shows": len(set(map(tuple, journal.no_shows))),
        "  withdrawals": len(journal.withdrawals),
        "  corrections": len(journal.results_set) + len(journal.rulings),
        "moves acknowledged": len(set(map(tuple, journal.acknowledged))),
        "charges compared": len(compared),
        "  of those, over HTTP": sum(charge.turn["player"] in journal.http_players for charge in compared),
        "  of those, in no grace": sum(not charge.row["credits"]["outage_ms"] for charge in compared),
        "  timed worse than 20 ms": sum(charge.most_ms - charge.least_ms > 20 for charge in compared),
        "  with a frame behind them": sum("was_followed" in charge.turn for charge in compared),
        "overload: requests offered": sum(overload["offered"] for overload in journal.overloads),
        "overload: served in time": sum(overload["served"] for overload in journal.overloads),
        "feed events read": len(journal.feed or []),
        "commands sent again": journal.resent,
        "snapshots after a rewind": sum(
            message["type"] == "snapshot" for some in messages for message in some[1:]
        ),
        "clock refunds": sum(event["type"] == "clock" for log in journal.logs.values() for event in log),
        "flags": sum((game["outcome"] or {}).get("reason") == "timeout" for game in journal.games.values()),
    }


def run_on(topology, faults, options):
    """Returns the figures. Where anything is wrong, the logs and the journal are kept."""
    folder = Path(tempfile.mkdtemp(prefix=f"arbiter-faults-{topology}-"))
    print(f"{topology}: {faults} faults, logs in {folder}", flush=True)
    journal = asyncio.run(
        suite.run(
            folder,
            topology,
            games=options.games,
            club_size=options.entrants,
            seed=options.seed,
            program=options.program,
            has_archive=not options.no_archive,
            choose_faults=partial(suite.shuffled_faults, count=faults, only=options.only),
            on_fault=lambda name: print(f"  {time.strftime('%X')} {name}", flush=True),
        )
    )
    breaches = checker.check(journal)
    for name, lines in breaches.items():
        for line in lines[:10]:
            print(f"  {name.upper()}: {line}", flush=True)
    if any(breaches.values()):
        (folder / "journal.json").write_text(json.dumps(vars(journal)))
    else:
        shutil.rmtree(folder)
    return figures_of(journal) | {name: len(lines) for name, lines in breaches.items()}


def main():
    options = parse_options()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that what it started is stopped too
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65_536), most_files))
    topologies = list(dict.fromkeys(options.topology or TOPOLOGIES))
    columns, total = {}, Counter()
    for number, topology in enumerate(topologies):
        columns[topology] = run_on(topology, len(range(number, options.faults, len(topologies))), options)
        total.update(columns[topology])
    columns["all"] = total
    print(f"\n{'':34}", *(f"{name:>9}" for name in columns))
    for row in total:
        print(f"{row:34}", *(f"{column[row]:9,}" for column in columns.values()))
    return any(total[name] for name in checker.CHECKS)


if __name__ == "__main__":
    sys.exit(main())
