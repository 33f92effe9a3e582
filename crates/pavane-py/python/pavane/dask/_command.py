"""The command `pavane-dask`. Its flags, output and exit statuses follow those of `pavane count`."""

import argparse
import json
import signal
import sys
import time
from contextlib import ExitStack
from datetime import timedelta
from importlib.util import find_spec
from pathlib import Path
from typing import cast, get_args

import pavane
from pavane import _native
from pavane._options import MOST_THREADS, Engine, Format, Lattice, Options, Rule, Rules, Wrap, whole_number
from pavane._results import digits

_BAD_INPUT = 2
_INCOMPLETE = 3
_INTERRUPTED = 130
_REPORT_EVERY_SECONDS = 5

_EXAMPLES = """\
examples:
  pavane-dask 3x4x5 --out box
  pavane-dask 9x10 --pieces one-sided-pentominoes --out big --scheduler tls://192.168.1.10:8786 \\
      --tls-ca-file cluster.pem --tls-cert cluster.pem

Run the same command again to do only the shards that are missing."""


def _parser() -> argparse.ArgumentParser:
    from dask.utils import parse_bytes, parse_timedelta

    def duration(text: str) -> float:
        try:
            return float(parse_timedelta(text))
        except (LookupError, ValueError):
            raise argparse.ArgumentTypeError("write a time such as 90s or 1.5h") from None

    parser = argparse.ArgumentParser(
        prog="pavane-dask",
        description="Count every solution, on a Dask cluster.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("input", metavar="INPUT", help="a size such as 6x10, or any file that `pavane count` reads")
    add("--out", metavar="DIR", required=True, help="the folder for the plan and the results")
    add("--shards", metavar="N", type=int, help="how many parts to count; default: the plan's, or 256")
    add("--time-limit", metavar="TIME", type=duration, help="stop after this long, such as 90s or 2h")
    add("--memory", metavar="SIZE", type=parse_bytes, help="the most memory for a sweep on a worker")
    add("--engine", choices=get_args(Engine), default="auto", help="the method; all give the same answers")
    add("--total", action="store_true", help="count only the total, not the distinct solutions")
    add(
        "--distinct", action="store_true", help="give DLX text a distinct count too, under all its symmetries"
    )
    add("--json", action="store_true", help="print JSON")
    add("--version", action="version", version=f"%(prog)s {pavane.__version__}")

    add = parser.add_mutually_exclusive_group().add_argument
    add(
        "--scheduler",
        metavar="ADDRESS",
        help="the cluster to use; default: count in this process, and open no port",
    )
    add(
        "--threads",
        metavar="N",
        type=int,
        help="threads to use without a scheduler; default: one for each core",
    )

    add = parser.add_argument_group("TLS, as in `dask worker`").add_argument
    add("--tls-ca-file", metavar="FILE", help="the certificate that the scheduler's must be signed by")
    add("--tls-cert", metavar="FILE", help="the certificate to show to the scheduler")
    add("--tls-key", metavar="FILE", help="its key; default: in the certificate's file")

    add = parser.add_argument_group("puzzle").add_argument
    add("--pieces", metavar="SET", action="append", help="built-in sets, pentominoes:F,Y or a FILE.toml")
    add("--board", metavar="BOARD", help="in place of a puzzle file's: a size, a name or a picture's file")
    add("--copies", metavar="N|A..B|any", help="copies of every piece")
    add("--flips", action=argparse.BooleanOptionalAction, help="whether pieces may be mirrored")
    add("--no-turns", dest="turns", action="store_false", default=None, help="pieces lie exactly as drawn")
    add("--gaps", action="store_true", default=None, help="any cell may stay empty")
    add("--wrap", choices=get_args(Wrap), help="close a box on itself")
    add("--rule", dest="rules", choices=get_args(Rule), action="append", help="a rule besides the file's")
    add(
        "--leave",
        metavar="LABELS",
        type=lambda text: text.split(","),
        action="extend",
        help="labelled cells that stay open, such as Dec,25",
    )
    add("--format", choices=get_args(Format), help="how to read INPUT; default: by its name and content")
    add("--problem", metavar="N", type=int, help="which problem of a BurrTools file, from 1")
    add("--from", dest="position", metavar="FILE", type=Path, help="start from the position in this file")
    add("--lattice", choices=get_args(Lattice), help="the kind of cells")
    return parser


def _say(kind: str, message: object) -> None:
    print(f"{kind}: {message}", file=sys.stderr)


def _count(arguments: argparse.Namespace) -> pavane.Count:
    from dask.system import CPU_COUNT

    from pavane.dask._cluster import connect
    from pavane.dask._job import Job

    next_report = time.monotonic() + _REPORT_EVERY_SECONDS

    def report(progress: pavane.Progress) -> None:
        nonlocal next_report
        if progress.seconds_left and not progress.planning and time.monotonic() >= next_report:
            next_report = time.monotonic() + _REPORT_EVERY_SECONDS
            left = timedelta(seconds=round(progress.seconds_left))
            _say("progress", f"{progress.share:.0%} of the shards are done, about {left} left")

    given = vars(arguments)
    threads = CPU_COUNT
    if arguments.threads is not None:
        threads = whole_number("--threads", arguments.threads, 1, MOST_THREADS)
    tls = {name: given[f"tls_{name}"] for name in ("ca_file", "cert", "key")}
    if arguments.scheduler is None and any(tls.values()):
        raise pavane.InputError("the flags for TLS need --scheduler")
    rules = cast(Rules, {key: given[key] for key in Rules.__annotations__})
    source = pavane.load(arguments.input, **rules)
    if arguments.position is not None:
        source = source._with_text(arguments.position.read_bytes())
    for note in source.notes:
        _say("note", note)
    options = cast(Options, {key: given[key] for key in ("time_limit", "memory", "engine")})
    options["progress"] = report
    with ExitStack() as connection:
        # A new plan must suit the workers' memory. A finished count needs no cluster at all.
        asks_workers = arguments.scheduler is not None and not _native.Folder.has_plan(arguments.out)
        client = connection.enter_context(connect(arguments.scheduler, **tls)) if asks_workers else None
        job = Job(
            source,
            arguments.out,
            arguments.shards,
            options,
            total=arguments.total,
            distinct=arguments.distinct,
            client=client,
        )
        _say("note", f"{len(job.missing)} of {job.shards} shards are to be done")
        if not job.missing:
            return job.merge()
        if arguments.scheduler is None:
            return job.finish_on_threads(threads)
        if client is None:
            client = connection.enter_context(connect(arguments.scheduler, **tls))
        if not client.nthreads():
            _say("note", "the scheduler has no workers yet; waiting for some")
        return job.finish(client)


def main() -> int:
    if find_spec("distributed") is None:
        _say("error", "this command needs Dask: install Pavane with its extra, `pavane[dask]`")
        return _BAD_INPUT
    # Batch systems end a job with SIGTERM.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    started = time.monotonic()
    try:
        arguments = _parser().parse_args()
        count = _count(arguments)
    except KeyboardInterrupt:
        _say("incomplete", "interrupted; the same command goes on from the shards that are saved")
        return _INTERRUPTED
    except pavane.IncompleteError as error:
        _say("incomplete", error)
        if arguments.json:
            print(json.dumps({"complete": False}, separators=(",", ":")))
        return _INCOMPLETE
    except (pavane.Error, OSError, ValueError) as error:
        _say("error", error)
        return _BAD_INPUT
    print(_as_json(count, time.monotonic() - started) if arguments.json else count)
    return 0


def _as_json(count: pavane.Count, seconds: float) -> str:
    counts = {"total": count.total, "distinct": count.distinct, "up_to_rotation": count.up_to_rotation}
    fields = {name: digits(value) for name, value in counts.items() if value is not None}
    cost = {"engine": count.engine, "nodes": count.nodes, "seconds": round(seconds, 6)}
    return json.dumps({**fields, "complete": True, **cost}, separators=(",", ":"))
