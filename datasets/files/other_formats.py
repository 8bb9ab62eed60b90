"""Files and printouts that are not tables to read. Some would otherwise give false points."""

import re

_SIGNATURES = {
    rb"\xd0\xcf\x11\xe0": "an old Excel file (xls), or an Office file with a password",
    rb"PK\x03\x04.{26}mimetypeapplication/vnd\.oasis": "an OpenDocument file, such as ods",
    rb"\$FL[23]@": "an SPSS file",
    rb"<stata_dta>|[n-s][\x01\x02]\x01\x00": "a Stata file",
    rb"HEADER RECORD\*{7}|\x00{12}\xc2\xea\x81\x60": "a SAS file",
    rb"MATLAB \d\.\d MAT-file": "a MATLAB file",
    rb"PAR1\x15": "a Parquet file",
    rb"ARROW1\x00": "a Feather file",
    rb"\x93NUMPY": "a NumPy file",
    rb"\x80[\x04\x05]\x95": "a Python pickle",
    rb"\x1f\x8b\x08": "a compressed file, such as gz or R's rds",
    rb"%PDF-": "a PDF document",
    rb"\x89PNG|\xff\xd8\xff": "a picture",
}
_OPENINGS = {
    r"(?i:<\?xml|<!doctype|<html|<table)": "a web page or XML, whatever its name",
    r"\{\\rtf": "rich text (rtf)",
    r'(\[\s*)?\{\s*"': "JSON",
}
# These programs leave out rows, columns or digits to fit the screen.
_PRINTOUTS = {
    r"\n\[\d+ rows x \d+ columns\]": ("pandas", "to_csv"),
    r"\],?\s+\.\.\.,?\s+\[": ("NumPy", "savetxt"),
    r"# A tibble: ": ("R", "write.csv"),
    r"\n *\d+\. \| ": ("Stata", "export delimited"),
}
_ENOUGH = 1000


def refuse_other_file(data: bytes) -> None:
    for signature, kind in _SIGNATURES.items():
        if re.match(signature, data, re.DOTALL):
            raise ValueError(_advice(kind))


def refuse_other_text(text: str) -> None:
    for opening, kind in _OPENINGS.items():
        if re.match(opening, text[:_ENOUGH].lstrip()):
            raise ValueError(_advice(kind))
    for sign, (program, command) in _PRINTOUTS.items():
        if re.search(sign, text[:_ENOUGH] + text[-_ENOUGH:]):
            raise ValueError(
                f"This is a printout from {program}, which can leave out rows or digits. "
                f"Save the table with {command}, and open that file."
            )


def _advice(kind: str) -> str:
    return f"This is {kind}. Save the table as CSV or plain xlsx, and open that."
