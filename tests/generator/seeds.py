"""From a seed to a whole case: a kernel, a pipeline that aims at it, and launches."""

from __future__ import annotations

from builder import Builder
from case import Case
from kernel import mixed_kernel
from nests import nest_kernel
from pipelines import PASSES, PRESETS, RESHAPING, choose_flags

# Merging has the most that can go wrong, the next five are the hardest to reach, and presets are
# what most people run.
FOCUS_WEIGHTS = {**dict.fromkeys(PASSES, 1), "widen": 2.5, "coarsen": 2, "pad": 3, "stage": 3,
                 "mad": 2.2, "privatize": 2, "inline": 2, "interior": 1.5, "batch": 1.6,
                 "scalarize": 2, "pack": 1.5, "wgsize": 0.5, **dict.fromkeys(RESHAPING, 2.2),
                 "O1": 1.5, "O2": 10}
NEST_CHANCES = {**dict.fromkeys(RESHAPING, 0.95), "O2": 0.35, "promote": 0.15, "widen": 0.08,
                "coarsen": 0.08}


def generate(seed: int, focus: str | None = None, pruned: frozenset[int] = frozenset(),
             variant: int = 0) -> Case:
    """`focus` overrides the seed's own. Variants of one seed differ only in their names."""
    g = Builder(seed, pruned, f"_{seed}" + f"_{variant}" * bool(variant))
    own_focus = g.weighted(FOCUS_WEIGHTS)
    g.focus = focus or own_focus
    make = nest_kernel if g.chance(NEST_CHANCES.get(g.focus, 0)) else mixed_kernel
    has_launch_file = g.chance(0.7 if g.focus in PRESETS + RESHAPING else 0.2)
    with g.own_stream():
        kernel = make(g)
    flags = choose_flags(g, kernel.hint.local or (), any(each.is_aliased
                                                         for each in kernel.launches))
    return Case(seed, g.focus, pruned, g.parts, f"k{g.tag}", kernel, flags, has_launch_file)
