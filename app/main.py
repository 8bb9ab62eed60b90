"""The entry point of `panel serve app [--args --lessons DIR]`, run once for each visitor."""

import argparse
from pathlib import Path

import panel as pn
from bokeh.io import curdoc

from pcasom.app.lessons import Library
from pcasom.app.page import shell
from pcasom.app.page.bridge import add_applet
from pcasom.app.server.memory import BoundedVisit, Budget
from pcasom.app.server.options import DEFAULT_MEMORY

parser = argparse.ArgumentParser(prog="panel serve app --args")
parser.add_argument("--lessons", type=Path)
parser.add_argument("--memory", type=int, default=DEFAULT_MEMORY)
chosen = parser.parse_args()
library = pn.state.as_cached("pcasom lessons", Library.load, folder=chosen.lessons)
budget = pn.state.as_cached("pcasom budget", lambda: Budget(chosen.memory))

document = curdoc()
document.template = shell.template()
document.template_variables.update(shell.variables("app/static"))
add_applet(document, BoundedVisit(library, budget))
