"""Time and memory to import a table: `python -m tests.benchmarks.read_table`.

Each file goes through a fresh process, as the applet's own actions: preview, Put on the desk and,
at the limits, PCA. The peers are csv.reader with float(), and calamine alone.
"""

import base64
import csv
import io
import subprocess
import sys
import tempfile
import time
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np
import python_calamine

from pcasom.app.state import do
from pcasom.app.views import VIEWS
from pcasom.datasets import read_table
from tests.app.helpers import learned, prepared
from tests.datasets.workbooks import SHEET, altered, book_of, saved

ROWS = 100_000
MAX_SECONDS, MAX_SECONDS_AT_THE_LIMITS, MAX_MEGABYTES = 1.5, 5, 300
# Ten times the rows may cost this many times as much. A quadratic reader would cost 100.
MAX_GROWTH = 15


def as_csv(values):
    header = ",".join(f"v{n}" for n in range(values.shape[1]))
    return "\n".join([header, *(",".join(map(repr, row)) for row in values.tolist())]).encode()


def as_xlsx(values):
    """Written directly, since openpyxl would take longer than the rest of the benchmark."""
    rows = "".join(
        f'<row r="{line}">'
        + "".join(f'<c r="{"ABCDEFGHIJ"[n]}{line}"><v>{v!r}</v></c>' for n, v in enumerate(row))
        + "</row>"
        for line, row in enumerate(values.tolist(), start=2)
    )
    book = saved(book_of(Data=[[f"v{n}" for n in range(values.shape[1])]]))
    return altered(
        book, SHEET, lambda x: x.replace(b"</sheetData>", f"{rows}</sheetData>".encode())
    )


def files(count):
    points = np.random.RandomState(0).standard_normal((count, 2)) * 100
    european = as_csv(points).decode().replace(",", ";").replace(".", ",").replace("v0", "Größe")
    times = (datetime(2024, 1, 1) + timedelta(minutes=i) for i in range(count))
    timed = "".join(f"{t.isoformat()},{y:.3f}\n" for t, y in zip(times, points[:, 1], strict=True))
    return {
        "CSV": as_csv(points),
        "semicolons, Windows-1252": european.encode("cp1252"),
        "spaces": "".join(f"{x:12.4f} {y:12.4f}\n" for x, y in points).encode(),
        "timestamps": f"time,y\n{timed}".encode(),
        "xlsx": as_xlsx(points),
    }


def files_at_the_limits():
    values = np.random.RandomState(0).standard_normal(1_000_000)
    return {
        "CSV, 100,000 × 10": as_csv(values.reshape(-1, 10)),
        "CSV, 1,000 × 1,000": as_csv(values.reshape(-1, 1000)),
        "xlsx, 100,000 × 10": as_xlsx(values.reshape(-1, 10)),
    }


def peak_megabytes():
    """Linux starts this count afresh in a new program, which `resource` does not."""
    status = Path("/proc/self/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1000


def import_file(path, with_pca):
    state = prepared()
    start = time.process_time()
    do(state, "bring_file", name="table", content=base64.b64encode(path.read_bytes()).decode())
    VIEWS["dialog"].html(state)
    do(state, "use_table")
    if with_pca:
        do(state, "choose", name="tab", value="pca")
        assert learned(state).steps
    print(time.process_time() - start, peak_megabytes())


def measured(data, *options):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "table").write_bytes(data)
        command = [sys.executable, "-m", "tests.benchmarks.read_table", path, *options]
        return map(float, subprocess.check_output(command).split())


def seconds(reader, data):
    taken = []
    for _ in range(2):
        start = time.process_time()
        reader(data)
        taken.append(time.process_time() - start)
    return min(taken)


def read_plainly(data):
    _, *rows = csv.reader(io.StringIO(data.decode()))
    return np.array([(float(row[0]), float(row[1])) for row in rows])


def load_plainly(data):
    book = python_calamine.load_workbook(io.BytesIO(data))
    return np.array(book.get_sheet_by_index(0, load_merged_cells=False).to_python()[1:])


def main():
    small, large, missed = files(ROWS // 10), files(ROWS), []
    print("| file | MB | to the desk, CPU s | peak MB | growth of reading from a tenth |")
    print("|---|---|---|---|---|")
    for kind, data in large.items():
        taken, peak = measured(data)
        growth = seconds(read_table, data) / seconds(read_table, small[kind])
        print(f"| {kind} | {len(data) / 1e6:.1f} | {taken:.2f} | {peak:.0f} | {growth:.1f} |")
        missed += [kind] * (taken > MAX_SECONDS or growth > MAX_GROWTH)
    for kind, data in files_at_the_limits().items():
        taken, peak = measured(data, "pca")
        print(f"| {kind}, with PCA | {len(data) / 1e6:.1f} | {taken:.2f} | {peak:.0f} | |")
        missed += [kind] * (taken > MAX_SECONDS_AT_THE_LIMITS or peak > MAX_MEGABYTES)
    for kind, peer in (("CSV", read_plainly), ("xlsx", load_plainly)):
        points = read_table(large[kind]).pick(0, 1).point_set.points
        np.testing.assert_array_equal(points, peer(large[kind]))
        ratio = seconds(read_table, large[kind]) / seconds(peer, large[kind])
        print(f"Reading {kind} takes {ratio:.1f} times as long as its peer.")
    if missed:
        sys.exit(f"Missed a target: {', '.join(missed)}")


if __name__ == "__main__":
    import_file(Path(sys.argv[1]), with_pca=len(sys.argv) > 2) if sys.argv[1:] else main()
