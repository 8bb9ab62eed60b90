"""The pieces from which a rule writes its formula."""


class Symbols:
    """The LaTeX names of one unit's output, weights and link from the first unit."""

    def __init__(self, unit: int, units: int, online: bool) -> None:
        self.unit = unit
        index = f"_{{{unit + 1}}}" if units > 1 else ""
        self.a, self.w, self.alpha = f"a{index}", f"w{index}", rf"\alpha_{{{unit + 1},1}}"
        self._online = online

    def mean(self, term: str) -> str:
        """In batch mode, angle brackets stand for the mean over all the points."""
        return term if self._online else rf"\langle {term} \rangle"

    def increment(self, name: str, pull: str, brake: str) -> str:
        terms = f"{pull} - {brake}" if brake else pull
        bracketed = f"({terms})" if brake and self._online else self.mean(terms)
        return rf"\Delta {name} = \beta\, {bracketed}"

    @staticmethod
    def total(term: str, count: int, sign: str = "+") -> str:
        """`term` for # from 1 to `count`, with the middle left out."""
        terms = [term.replace("#", str(j)) for j in sorted({1, count})]
        return (rf" {sign} \cdots {sign} " if count > 2 else f" {sign} ").join(terms)
