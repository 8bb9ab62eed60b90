"""What all the processes of one run have in common."""

import os
import tempfile

from tests.shared import FOLDER

# The tests already fill every core, so numpy's own threads would only wait for each other.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")


def pytest_configure(config):
    is_worker = hasattr(config, "workerinput")
    if not is_worker:
        folder = tempfile.TemporaryDirectory(prefix="pcasom-tests-")
        config.add_cleanup(folder.cleanup)
        os.environ[FOLDER] = folder.name


def pytest_xdist_auto_num_workers():
    """One more than the cores, as a browser test spends a third of its time waiting for frames."""
    return min((os.cpu_count() or 1) + 1, 8)
