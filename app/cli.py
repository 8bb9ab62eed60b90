"""The `pcasom` command. Panel is imported late, so that help and refusals come at once."""

import argparse
import logging
import os
import re
import sys
from collections.abc import Callable, Sequence
from importlib.metadata import version
from pathlib import Path

from .server.options import DEFAULT_MEMORY, DEFAULT_PORT, MOST_WORKERS, Options

#: The engine's matrices are small, so a pool of threads in each worker would only take turns.
THREAD_VARIABLES = ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


def main(arguments: Sequence[str] | None = None) -> None:
    chosen = _parser().parse_args(arguments)
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    for variable in THREAD_VARIABLES:
        os.environ.setdefault(variable, "1")
    try:
        chosen.run(chosen)
    except ValueError as refusal:
        sys.exit(f"pcasom: {refusal}")
    except KeyboardInterrupt:
        sys.exit(130)


def _serve(chosen: argparse.Namespace) -> None:
    from .server.launch import launch

    launch(
        Options(
            host=chosen.host or ("0.0.0.0" if chosen.room else "127.0.0.1"),
            port=chosen.port,
            prefix=chosen.prefix,
            workers=chosen.workers,
            memory=chosen.memory,
            room=chosen.room,
            browser=not chosen.no_browser,
            lessons=chosen.lessons,
        )
    )


def _build_site(chosen: argparse.Namespace) -> None:
    from .static_site import build_site

    build_site(chosen.folder, chosen.lessons)
    print(f"The site is in {chosen.folder}.")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="pcasom", description="Serve the applet on PCA and self-organizing maps, and open it."
    )
    parser.set_defaults(run=_serve)
    option = parser.add_argument
    option("--version", action="version", version=f"pcasom {version('pcasom')}")
    option(
        "--port",
        type=_whole(0, 65535),
        default=DEFAULT_PORT,
        metavar="N",
        help=f"the port to listen on; 0 picks a free one (default: {DEFAULT_PORT})",
    )
    option("--no-browser", action="store_true", help="do not open a browser")
    option(
        "--room",
        action="store_true",
        help="let in the whole network, and show the address and a QR code for the projector",
    )
    option(
        "--host",
        metavar="ADDRESS",
        help="the address to listen on (default: 127.0.0.1, or 0.0.0.0 with --room)",
    )
    option(
        "--workers",
        type=_whole(1, MOST_WORKERS),
        default=1,
        metavar="N",
        help="processes that share the visitors; use one a core (default: 1)",
    )
    option(
        "--memory",
        type=_whole(200, 10**6),
        default=DEFAULT_MEMORY,
        metavar="MB",
        help=f"past this, a worker refuses new large work (default: {DEFAULT_MEMORY})",
    )
    option("--prefix", type=_prefix, default="", metavar="PATH", help="serve under this path")
    lessons = "a folder of your own lessons"
    option("--lessons", type=Path, metavar="DIR", help=lessons)

    summary = "write the applet as static files that need no Python server"
    commands = parser.add_subparsers(title="other commands", metavar="[COMMAND]")
    site = commands.add_parser("build-site", help=summary, description=summary)
    site.set_defaults(run=_build_site)
    site.add_argument("folder", type=Path, metavar="DIR", help="the folder to write")
    # With no default of its own, the option also works before the command's name.
    site.add_argument(
        "--lessons", type=Path, metavar="DIR", default=argparse.SUPPRESS, help=lessons
    )
    return parser


def _whole(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"give a whole number from {least} to {most}")
        return int(text)

    return read


def _prefix(text: str) -> str:
    parts = [part for part in text.split("/") if part]
    if not all(re.fullmatch(r"[\w~-][\w.~-]*", part, re.ASCII) for part in parts):
        raise argparse.ArgumentTypeError(
            "give a path of letters, digits and hyphens, such as /maths/pca"
        )
    return "".join(f"/{part}" for part in parts)


if __name__ == "__main__":
    main()
