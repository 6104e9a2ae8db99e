import os
from pathlib import Path

import pytest
from hypothesis import settings

# The same examples on every run, and no clock: a slow machine must not fail a test.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    meaning = "leave out the tests that this file lists, and add to it those that pass"
    parser.addoption("--passed", metavar="FILE", help=meaning)


def pytest_collection_modifyitems(config, items):
    if (file := config.option.passed) and Path(file).exists():
        passed = set(Path(file).read_text("utf-8").splitlines())
        config.hook.pytest_deselected(items=[item for item in items if item.nodeid in passed])
        items[:] = [item for item in items if item.nodeid not in passed]


def pytest_terminal_summary(terminalreporter, config):
    if (file := config.option.passed) and not hasattr(config, "workerinput"):
        passed, errors = (
            {report.nodeid for report in terminalreporter.getreports(outcome)}
            for outcome in ("passed", "error")
        )
        with Path(file).open("a", encoding="utf-8") as lines:
            lines.writelines(f"{name}\n" for name in passed - errors)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs everything, so there a test that would be skipped fails."""
    report = yield
    if report.skipped and os.environ.get("SKIP_NO_TEST"):
        report.outcome, report.longrepr = "failed", str(report.longrepr)
    return report


pytest_make_collect_report = pytest_runtest_makereport
