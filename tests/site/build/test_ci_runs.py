"""`.ci/run` runs pytest several times, each with more installed. Each test must run once."""

import shutil
import sys

from tests.site.course import ROOT, run

TESTS = """
import os, pytest

@pytest.mark.parametrize("name", ["plain", "plain too", "needy"])
def test(name):
    if name == "needy" and not os.environ.get("INSTALLED"):
        pytest.skip()
    with open("log", "a") as log:
        print(name, file=log)
"""


def test_a_later_run_takes_just_what_was_skipped_and_may_skip_nothing(tmp_path):
    shutil.copy(ROOT / "tests/conftest.py", tmp_path)
    (tmp_path / "test_it.py").write_text(TESTS)
    command = (sys.executable, "-m", "pytest", "--passed=passed")
    run(*command, "-n1", cwd=tmp_path, SKIP_NO_TEST="")
    assert "1 failed" in run(*command, cwd=tmp_path, check=False, SKIP_NO_TEST="1").stdout
    run(*command, "-n1", cwd=tmp_path, SKIP_NO_TEST="1", INSTALLED="1")
    assert (tmp_path / "log").read_text().splitlines() == ["plain", "plain too", "needy"]
