"""A rule as lines of LaTeX, in symbols and with the numbers of one update."""

from ..axes import row_lengths
from ..cloud import Cloud
from ..network.goals import FirstAxis
from ..network.rule import Rule
from ..network.training import Training
from ..shapes.network import NeuralStep, Update
from ..step import Step
from ..wording import latex_number
from .entries import Entries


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


def working_lines(rule: Rule, cloud: Cloud, step: Step) -> list[str]:
    """The working of the rule that made `step`, which need not be the `rule` now chosen."""
    if isinstance(step, NeuralStep) and step.method is not None:
        rule = step.method
        if step.update is not None:
            return _with_numbers(rule, Entries(cloud), step, step.update)
    s = rule.symbols(_shown_unit(rule, rule.components))
    mean_square = cloud.variance + (0 if rule.centring else float(cloud.centre @ cloud.centre))
    point = r"(\text{point} - \text{mean})" if rule.centring else r"\text{point}"
    scaled = f"x = {point} / {latex_number(mean_square**0.5)}"
    return [rule.output(s), *rule.equations(s), *rule.afterwards(s), scaled]


def _with_numbers(rule: Rule, entries: Entries, step: NeuralStep, update: Update) -> list[str]:
    s, show = rule.symbols(update.unit), entries.short
    equations, rate = rule.equations(s), latex_number(step.rate)
    change = [rf"\Delta {s.w} = {rate}\, {show(update.change)}", *rule.afterwards(s)]
    if update.lateral_change is not None and update.unit > 0:
        lateral = latex_number(update.lateral_change[0])
        return [rule.output(s), *equations, *change, rf"\Delta {s.alpha} = {rate}\, ({lateral})"]
    if len(equations) > 1:
        return [*equations, *change, f"{s.w} = {show(step.weights[update.unit])}"]
    if update.x is not None and update.output is not None:
        pull = rf"{s.a} x = {latex_number(update.output)}\, {show(update.x)}"
    else:
        pull = f"{s.mean(f'{s.a} x')} = {show(update.pull)}"
    if brake := rule.brake(s):
        return [*equations, pull, f"{s.mean(brake)} = {show(update.brake)}", *change]
    length = latex_number(row_lengths(step.weights)[update.unit])
    return [*equations, pull, *change, rf"\|{s.w}\| = {length}"]
