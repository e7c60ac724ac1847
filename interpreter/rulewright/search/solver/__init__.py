"""Proofs about rules, by z3: the best legal inputs, and whether two rules ever differ.

The rules are translated into formulas, and every answer is replayed on the evaluator.
"""

from rulewright.search.solver.formulas import Undecided
from rulewright.search.solver.optimum import Optimum, best_builds

__all__ = ["Optimum", "Undecided", "best_builds"]
