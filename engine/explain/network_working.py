"""A rule as lines of LaTeX, in symbols and with the numbers of one update."""

import numpy as np

from ..arrays import Points
from ..axes import row_lengths
from ..network.goals import FirstAxis
from ..network.rule import Rule
from ..network.training import Training
from ..shapes.network import NeuralStep, Update
from ..step import Step
from ..wording import latex_number, latex_vector


def latest_update(training: Training) -> Update:
    """The terms of the iteration just done."""
    rule, x = training.rule, training.shown[0]
    unit = _shown_unit(rule, training.learning)
    a, change = rule.outputs(training.before, x)[unit], training.change(training.before, x)
    lateral = None if change.lateral is None else change.lateral[unit]
    if rule.online:
        return Update(unit, x @ a, change.weights[unit], lateral, x[:, 0], float(a[0]))
    return Update(unit, x @ a / training.batch.divisor, change.weights[unit], lateral, None, None)


def _shown_unit(rule: Rule, learning: int) -> int:
    """The last unit that is learning shows most of a rule, unless the units are all alike."""
    return 0 if issubclass(rule.goal, FirstAxis) else learning - 1


def working_lines(method: Rule, step: Step) -> list[str]:
    """The working of the rule that made `step`, which need not be the `method` now chosen."""
    if isinstance(step, NeuralStep) and step.method is not None:
        method = step.method
        if step.update is not None:
            return _with_numbers(method, step, step.update)
    return method.definitions(method.symbols(_shown_unit(method, method.components)))


def _with_numbers(method: Rule, step: NeuralStep, update: Update) -> list[str]:
    s = method.symbols(update.unit)
    equations, rate = method.equations(s), latex_number(step.rate)
    change = rf"\Delta {s.w} = {_times(step.rate, update.change)}"
    if update.lateral_change is not None and update.unit > 0:
        lateral = latex_number(update.lateral_change[0])
        return [*equations, change, rf"\Delta {s.alpha} = {rate}\, ({lateral})"]
    if len(equations) > 1:
        return [*equations, change, f"{s.w} = {_vector(step.weights[update.unit])}"]
    if update.x is not None and update.output is not None:
        pull = f"{s.a} x = {_times(update.output, update.x)}"
    else:
        pull = f"{s.mean(f'{s.a} x')} = {_vector(update.pull)}"
    if brake := method.brake(s):
        braking = f"{s.mean(brake)} = {_vector(update.pull - update.change)}"
        return [*equations, pull, braking, change]
    length = latex_number(row_lengths(step.weights)[update.unit])
    return [*equations, pull, change, rf"\|{s.w}\| = {length}"]


def _times(factor: float, vector: Points) -> str:
    return rf"{latex_number(factor)}\, {_vector(vector)}"


def _vector(vector: Points) -> str:
    """Kept short: two entries, a shared power of ten, and 0 for one that the other dwarfs."""
    largest = float(np.abs(vector[:2]).max())
    power = int(np.floor(np.log10(largest))) if largest > 1e-300 else 0
    entries = np.where(np.abs(vector[:2]) < max(1e-3 * largest, 1e-300), 0.0, vector[:2])
    power = 0 if -2 <= power <= 2 else power
    text = latex_vector(entries / 10.0**power)
    text = text if len(vector) <= 2 else rf"{text[:-1]}, \ldots)"
    # After the vector, where it cannot be taken for part of the rate.
    return rf"{text} \cdot 10^{{{power}}}" if power else text
