"""The entry point of `panel serve app`, run once for each visitor."""

from bokeh.io import curdoc

from pcasom.app.applet import add_applet
from pcasom.app.lessons import Library
from pcasom.app.page import shell

document = curdoc()
document.template = shell.template()
document.template_variables.update(shell.variables("app/static"))
add_applet(document, Library.load())
