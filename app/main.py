"""The entry point of `panel serve app [--args --lessons DIR]`, run once for each visitor."""

import argparse
from pathlib import Path

import panel as pn
from bokeh.io import curdoc

from pcasom.app.lessons import Library
from pcasom.app.page import shell
from pcasom.app.page.bridge import add_applet

parser = argparse.ArgumentParser(prog="panel serve app --args")
parser.add_argument("--lessons", type=Path)
library = pn.state.as_cached("pcasom lessons", Library.load, folder=parser.parse_args().lessons)

document = curdoc()
document.template = shell.template()
document.template_variables.update(shell.variables("app/static"))
add_applet(document, library)
