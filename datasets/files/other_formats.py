"""Files and printouts that are not tables to read. Some would otherwise give false points."""

import re

_SIGNATURES = {
    rb"\xd0\xcf\x11\xe0": "an old Excel file (xls), or an Office file with a password",
    rb"PK\x03\x04.{26}mimetypeapplication/vnd\.oasis": "an OpenDocument file, such as ods",
    rb"PK\x03\x04.*xl/workbook\.bin": "a binary workbook (xlsb)",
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
_PRINTOUTS = {
    r"\n\[\d+ rows x \d+ columns\]": ("pandas", "to_csv"),
    r"\],?\s+\.\.\.,?\s+\[": ("NumPy", "savetxt"),
    r"# A tibble: ": ("R", "write.csv"),
    r"\n *\d+\. \| ": ("Stata", "export delimited"),
}
_SHORTENED = "It can leave out rows or digits, so save the table with"


def refuse_other_formats(data: bytes | str) -> None:
    advice = "Save the table as CSV or plain xlsx, and open that."
    if not isinstance(data, str):
        kinds = [kind for sign, kind in _SIGNATURES.items() if re.match(sign, data, re.DOTALL)]
    else:
        ends = (data[:1000] + data[-1000:]).lstrip()
        kinds = [kind for opening, kind in _OPENINGS.items() if re.match(opening, ends)]
        for program, command in (p for sign, p in _PRINTOUTS.items() if re.search(sign, ends)):
            kinds, advice = [f"a printout from {program}"], f"{_SHORTENED} {command}."
    if kinds:
        raise ValueError(f"This is {kinds[0]}. {advice}")
