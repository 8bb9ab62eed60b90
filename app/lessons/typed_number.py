"""A number as a student types it."""

import math
import re


def typed_number(text: str, unit: str) -> float:
    """With a decimal point or comma, and perhaps its unit. A percentage becomes a fraction."""
    word = "".join(text.split()).replace("−", "-").removesuffix(unit)
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", word):
        whole, point = word.replace(",", ""), word.replace(",", ".")
        raise ValueError(f"“{word}” can be read in two ways. Type {whole} or {point}.")
    grouped = re.fullmatch(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", word)
    word = word.replace(",", "" if grouped else ".")
    is_number = re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", word)
    if not (is_number and math.isfinite(float(word))):
        raise ValueError("Type one number, such as 12.5, and nothing else.")
    return float(word) / 100 if unit == "%" else float(word)
