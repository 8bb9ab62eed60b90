"""Small workbooks for the tests, and a way to alter what is inside them."""

import io
import zipfile

import openpyxl
from openpyxl.xml.constants import SHARED_STRINGS

SHEET = "xl/worksheets/sheet1.xml"


def book_of(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def altered(data, part, change):
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as source,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as target,
    ):
        for name in source.namelist():
            target.writestr(name, change(source.read(name)) if name == part else source.read(name))
    return file.getvalue()


def renamed(data, part, name):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(file, "w") as target:
        for old in source.namelist():
            target.writestr(name if old == part else old, source.read(old))
    return file.getvalue()


def with_shared_strings(data, xml):
    file = io.BytesIO(data)
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", xml)
    entry = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{SHARED_STRINGS}"/></Types>'
    return altered(
        file.getvalue(), "[Content_Types].xml", lambda x: x.replace(b"</Types>", entry.encode())
    )
