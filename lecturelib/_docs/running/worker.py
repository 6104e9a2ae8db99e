"""A process that runs one block and ends. It talks to the build through files in a folder."""

import faulthandler
import io
import os
import pickle
import re
import signal
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, NoReturn

from lecturelib._docs.running.grade_fences import try_grading
from lecturelib._runner.capture import FILE_NAME, BlockError, in_new_folder, run_block
from lecturelib._runner.transcript import Output

# A loop that prints would fill the memory long before its time is up.
MAX_CHARACTERS = 20_000_000


class Job(NamedTuple):
    """All that a block's result depends on. `right` has the answers that `grade` must accept."""

    code: str
    check: str
    grade: str
    right: list[str]
    files: dict[str, bytes]


def run_in_worker(job: Job, seconds: float, launch: Callable[[Path], int]) -> list[Output]:
    """The build's side. `launch` runs `work` in a new process, and returns its exit status."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (folder / "request").write_bytes(pickle.dumps((tuple(job), seconds)))
        (folder / "stack").touch()
        status = launch(folder)
        if not (folder / "reply").exists():
            raise _unfinished((folder / "stack").read_text("ascii"), seconds, status)
        reply: list[Output] | BlockError = pickle.loads((folder / "reply").read_bytes())
    if isinstance(reply, BlockError):
        raise reply
    return reply


def _unfinished(stack: str, seconds: float, status: int) -> BlockError:
    line = re.search(rf'"{FILE_NAME}", line (\d+)', stack)
    place = f" It had reached its line {line[1]}." if line else ""
    if stack.startswith("Timeout"):
        return BlockError(f"runs for more than {seconds:g} seconds.{place}")
    return BlockError(f"crashes or exits, with status {status}.{place}")


def work(folder: Path) -> NoReturn:
    """The worker's side."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    job, seconds = pickle.loads((folder / "request").read_bytes())
    tempfile.tempdir = str(folder)  # The build clears it, even after a crash.
    # Opened first, because the block may patch whatever it likes.
    with (folder / "stack").open("w") as stack, (folder / "draft").open("wb") as draft:
        faulthandler.enable(stack)
        # This timer needs neither the GIL nor the build: it ends compiled loops and orphans too.
        faulthandler.dump_traceback_later(seconds, exit=True, file=stack)
        pickle.dump(_reply(Job(*job)), draft)
    (folder / "draft").rename(folder / "reply")
    sys.stderr.flush()
    os._exit(0)  # Without waiting for the block's threads, or tearing down the libraries.


def _reply(job: Job) -> list[Output] | BlockError:
    recording = _Recording()
    try:
        with in_new_folder(job.files):
            variables = run_block(job.code, recording.add, job.check)
            if job.grade:
                try_grading(job.grade, variables, job.right)
    except BlockError as error:
        return error
    recording.end_text()
    return recording.outputs


class _Recording:
    """A block's outputs, with each stretch of text joined into one."""

    def __init__(self) -> None:
        self.outputs: list[Output] = []
        self.text = io.StringIO()

    def add(self, output: Output) -> None:
        if output.kind != "text":
            self.end_text()
            self.outputs.append(output)
        elif self.text.tell() + len(output.content) > MAX_CHARACTERS:
            raise OSError(f"a block may print {MAX_CHARACTERS:,} characters at a stretch")
        else:
            self.text.write(output.content)

    def end_text(self) -> None:
        if (text := self.text.getvalue()).strip():
            self.outputs.append(Output("text", text))
        self.text = io.StringIO()


if __name__ == "__main__":
    work(Path(sys.argv[1]))
