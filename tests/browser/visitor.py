"""Opens pages for one test, and notes whatever no page may do."""

from urllib.parse import urlsplit

from tests.browser.driver import PATIENCE_MS, Applet

SCREEN = {"width": 1024, "height": 768}
# The page draws each visit's seed from here. A fixed one makes random starts repeat.
FIXED_SEED = """{
  const random = crypto.getRandomValues.bind(crypto)
  crypto.getRandomValues = (numbers) => (numbers.length === 1 ? numbers.fill(1) : random(numbers))
}"""


class Visitor:
    """`errors`, `console_errors` and `strays` (requests to other hosts) fail the test."""

    def __init__(self, browser, url):
        self.browser, self.url = browser, url
        self.errors, self.console_errors = [], []
        self._contexts, self._requests, self._hosts = [], [], set()
        self.allow(url)

    def allow(self, url):
        """Count the host and port of `url` as one that serves this test."""
        self._hosts.add(urlsplit(url).netloc)

    @property
    def strays(self):
        return [
            url
            for url in self._requests
            if urlsplit(url).scheme not in ("blob", "data", "about")
            and urlsplit(url).netloc not in self._hosts
        ]

    def context(self, **options):
        """A browser profile of its own. `options` are those of Playwright's `new_context`."""
        context = self.browser.new_context(**{"viewport": SCREEN, **options})
        context.add_init_script(FIXED_SEED)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda event: self.errors.append(event.error.stack or event.error))
        context.on("console", self._logged)
        context.on("request", lambda request: self._requests.append(request.url))
        context.on("page", lambda page: page.on("websocket", self._connected))
        self._contexts.append(context)
        return context

    def page(self, **options):
        return self.context(**options).new_page()

    def open(self, suffix="", *, url=None, **options):
        """The applet, settled, in a new profile. `suffix` is a query, a fragment or both."""
        address = (url or self.url) + suffix
        self.allow(address)
        return Applet(self.page(**options)).goto(address)

    def close(self):
        for context in self._contexts:
            context.close()

    def _logged(self, message):
        if message.type == "error":
            self.console_errors.append(f"{message.text} ({message.location['url']})")

    def _connected(self, websocket):
        self._requests.append(websocket.url)
