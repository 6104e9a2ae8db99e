"""Long runs in short batches: Python sees Ctrl-C only between calls to compiled code."""

from collections.abc import Iterator


def batches(total: int, progress: bool, size: int = 65_536, unit: str = "step") -> Iterator[range]:
    """Split `range(total)` into consecutive ranges, with a bar on standard error if asked."""
    from tqdm import tqdm

    with tqdm(total=total, disable=not progress, unit=unit, unit_scale=True) as bar:
        for first in range(0, total, size):
            batch = range(first, min(first + size, total))
            yield batch
            bar.update(len(batch))
