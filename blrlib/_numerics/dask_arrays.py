"""Running a function over the blocks of rows of a Dask array (lecture 09). No mathematics is here.

Dask is imported only when a caller passes one of its arrays, and so has it installed.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from blrlib._inputs import checks

FAN_IN = 8  # Results added up in one task.


def is_dask(values: Any) -> bool:
    return hasattr(values, "__dask_graph__")


def add_up(reduce: Callable[..., Any], Phi: Any, t: Any, name: str) -> Any:
    """The sum of `reduce(Phi, t, name)` over the blocks, as a tree of additions."""
    import dask
    import dask.array as da

    checks.require_no_categories(Phi, name)
    rows = _by_rows(Phi)
    targets = _by_rows(t) if is_dask(t) else da.from_array(checks.numeric(t, "t"))
    if not np.isnan(rows.shape[0] + targets.shape[0]):
        checks.require_one_target_a_row(rows.shape[0], targets.shape[0], name)
        targets = targets.rechunk({0: rows.chunks[0]})
    elif rows.numblocks[0] != targets.numblocks[0]:
        raise ValueError(
            f"{name} and t are in different blocks, of unknown sizes; "
            "call .compute_chunk_sizes() on both."
        )
    # Left unoptimised, the work that Phi and t have in common is done once.
    row_blocks = rows.to_delayed(optimize_graph=False).ravel()
    target_blocks = targets.to_delayed(optimize_graph=False).ravel()
    parts = [
        dask.delayed(reduce)(block, values, f"block {number} of {name}")
        for number, (block, values) in enumerate(zip(row_blocks, target_blocks))
    ]
    while len(parts) > 1:
        parts = [dask.delayed(sum)(parts[i : i + FAN_IN]) for i in range(0, len(parts), FAN_IN)]
    return parts[0].compute()


def map_rows(function: Callable[[Any], Any], x: Any) -> Any:
    """A Dask array of the matrices that `function` makes of each block."""
    rows = _by_rows(x)
    sample = function(np.ones((1, *rows.shape[1:])))
    return rows.map_blocks(
        function,
        chunks=(rows.chunks[0], sample.shape[1:]),
        new_axis=[1] if rows.ndim == 1 else None,
        meta=sample[:0],
    )


def join_rows(function: Callable[..., Any], Phi: Any, name: str, *beside: Any) -> list[Any]:
    """The vectors that `function(block, name, *beside)` makes, computed and joined end to end.

    Each of `beside` is a vector in memory, and is cut to match the blocks.
    """
    import dask

    rows = with_known_sizes(Phi) if beside else _by_rows(Phi)
    edges = np.cumsum([0, *rows.chunks[0]])
    shared = dask.delayed(function)  # As an argument, it is sent once to each worker.
    parts = []
    for number, block in enumerate(rows.to_delayed().ravel()):
        own = [vector[edges[number] : edges[number + 1]] for vector in beside]
        parts.append(dask.delayed(operator.call)(shared, block, f"block {number} of {name}", *own))
    return [np.concatenate(vectors) for vectors in zip(*dask.compute(*parts))]


def with_known_sizes(values: Any) -> Any:
    """A Dask array of whole rows, whose length is known. Finding that out may take a pass."""
    rows = _by_rows(values)
    return rows.copy().compute_chunk_sizes() if np.isnan(rows.shape[0]) else rows


def _by_rows(values: Any) -> Any:
    """A Dask array whose blocks hold whole rows."""
    array = values.to_dask_array() if hasattr(values, "to_dask_array") else values
    return array.rechunk({1: -1}) if array.ndim > 1 else array
