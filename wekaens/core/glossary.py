"""The terms and units of every table, axis and sentence, and the digits of their numbers."""

import math
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple


class Unit(NamedTuple):
    """The words for one loss function."""

    name: str
    """What a sentence calls a method's loss."""
    description: str
    """The loss and its unit, for a caption."""
    symbol: str
    """The unit, for an axis."""
    constant: str
    """The best constant prediction under this loss."""


UNITS = {
    "zero-one": Unit("error", "0-1 loss, in percent", "%", "majority class"),
    "squared": Unit(
        "mean squared error", "squared loss, in the class's units squared", "squared error", "mean"
    ),
    "absolute": Unit(
        "mean absolute error", "absolute loss, in the class's units", "absolute error", "median"
    ),
    "brier": Unit("Brier score", "Brier score", "Brier score", "class distribution"),
    "log": Unit("log loss", "log loss, in nats", "nats", "class distribution"),
    "costs": Unit("mean cost", "loss by the cost matrix, in its units", "cost", "cheapest class"),
}


@dataclass(frozen=True)
class Term:
    """The heading of a column or an axis, and its definition."""

    name: str
    meaning: str = ""
    digits: str = ""
    """A format, such as ".2f". By default ``digits_for`` chooses one."""
    kind: Literal["number", "loss", "p-value"] = "number"
    """A loss is in the units of its dataset's loss function."""
    mention: str = ""
    """A regular expression for its use in a text. A report's glossary has the terms with one."""


def loss_term(name: str, meaning: str = "", mention: str = "") -> Term:
    """Return a term whose values are in the units of the loss."""
    return Term(name, meaning, kind="loss", mention=mention)


def concept(name: str, meaning: str, mention: str = "") -> Term:
    """Return a term of the glossary. By default it is mentioned by its name, in either case."""
    return Term(name, meaning, mention=mention or f"(?i:{re.escape(name)})")


TERMS = {
    "L": loss_term("Loss, L", "the method's mean loss on test rows", "L"),
    "member_error": loss_term(
        "Members' error", "the mean loss of the members' own predictions", "[Mm]embers' error"
    ),
    "gain": loss_term("Gain from combining", "the members' error minus L", "Gain from combining"),
    "Lbar": loss_term(
        "Member loss, Lbar",
        "the members' mean loss if each drew its prediction at random from its predicted "
        "distribution",
        "Lbar",
    ),
    "D": loss_term(
        "Diversity, D", "Lbar with the ensemble's prediction in place of the truth", "D"
    ),
    "DT": loss_term("Diversity when right, DT", "D on the rows that the ensemble gets right", "DT"),
    "DF": loss_term("Diversity when wrong, DF", "D on the rows that the ensemble gets wrong", "DF"),
    "DP": loss_term(
        "Truth's share when wrong, DP",
        "the true class's share of the vote on the rows that the ensemble gets wrong",
        "DP",
    ),
    "Lstar": loss_term("Lstar", "(Lbar − DT) / (1 − DT − DP), which in one fold equals L", "Lstar"),
    "lower_bound": loss_term("Lbar − D", "a lower bound on L"),
    "upper_bound": loss_term("Lbar + D", "an upper bound on L"),
    "change": Term("Change from one model (%)", digits=".1f"),
    "classes": Term("Number of classes", digits=".0f"),
    "noise": Term(
        "Noise (%)",
        "the share of the training rows that got another class",
        "g",
        mention="Noise \\(%|noise \\d",
    ),
    "train_size": Term(
        "Train size (%)",
        "the share of each fold's training rows that is kept",
        "g",
        mention="[Tt]rain size",
    ),
    "mean_rank": Term("Mean rank", digits=".2f"),
    "difference": loss_term("Difference"),
    "low": loss_term("Interval from"),
    "high": loss_term("Interval to"),
    "p": Term(
        "p",
        "by the corrected resampled t-test, as is the interval; neither is adjusted for the "
        "number of tests",
        kind="p-value",
    ),
    "empty_folds": Term("Folds counted as 0", digits=".0f"),
    "pooled": loss_term("Pooled", "of each run's rows together"),
    "truth": Term("Truth", digits=".6g"),
    "wrong": Term("Times wrong", digits=".0f"),
    "tested": Term("Times tested", digits=".0f"),
    "margin": Term(
        "Margin",
        "a row's share of the vote for the truth, minus the largest for another class",
        ".2f",
        mention="[Mm]argins?",
    ),
    "predicted": loss_term("Predicted"),
    "no_change": loss_term("No change", "the second scheme's loss"),
    "measured": loss_term("Measured"),
    "kappa": Term("Mean kappa of a pair", digits=".3f"),
    "pair_error": Term("Mean error of a pair (%)", digits=".2f"),
    "test_margin": Term("Mean margin on test rows", digits=".3f"),
    "training_margin": Term("Mean margin on training rows", digits=".3f"),
    "probabilistic": loss_term("L, probabilistic vote", "the members' probabilities are averaged"),
    "majority": loss_term("L, majority vote", "the members' predicted classes are counted"),
    "equal": loss_term("L, equal weights"),
    "weighted": loss_term("L, out-of-bag weights"),
    "good": loss_term("Good diversity", "the wrong votes that are overruled", "Good diversity"),
    "bad": loss_term("Bad diversity", "the right votes that are overruled", "Bad diversity"),
    "q_statistic": concept(
        "Q statistic", "Yule's association, from −1 to 1, of where two members are right"
    ),
    "correlation": concept(
        "Correlation", "Pearson's, of where two members are right", "Correlation(?=:)"
    ),
    "disagreement": concept("Disagreement", "the share of rows that just one of a pair gets right"),
    "double_fault": concept("Double fault", "the share of rows that both of a pair get wrong"),
    "entropy": concept("Entropy", "how evenly members split into right and wrong, from 0 to 1"),
    "kohavi_wolpert": concept(
        "Kohavi-Wolpert variance", "a row's share of right members times its share of wrong ones"
    ),
    "interrater_kappa": concept(
        "Interrater kappa", "all members' agreement, beyond chance, on which rows they get right"
    ),
    "difficulty": concept("Difficulty", "the variance over rows of the share of right members"),
    "generalised_diversity": concept(
        "Generalised diversity", "the chance that one member is right where another is wrong"
    ),
    "coincident_failure": concept(
        "Coincident failure", "1 if no two members fail on the same row, and 0 if all fail together"
    ),
    "first_order_bound": loss_term("First-order bound", "twice the members' error"),
    "tandem_bound": loss_term(
        "Tandem bound", "four times the share of rows that two random members both get wrong"
    ),
    "first_order_certificate": loss_term("First-order certificate"),
    "tandem_certificate": loss_term("Tandem certificate"),
    "loss": loss_term("Loss", "the mean loss of models trained on bootstrap samples"),
    "bias": loss_term("Bias", "the loss of the typical prediction over those trainings"),
    "var": loss_term("Net variance", "varU − varB, which is what variation adds to the bias"),
    "varU": loss_term("varU", "variation that hurts, on rows whose typical prediction is right"),
    "varB": loss_term("varB", "variation that helps, on rows whose typical prediction is wrong"),
    "variance": loss_term("Variance", "what a member's variation between trainings adds"),
    "diversity": loss_term("Diversity", "how much of that the ensemble averages away"),
    "decomposition": loss_term("L in the decomposition"),
    "curves": loss_term("L in the error curves"),
    "margins": loss_term("L in the margins"),
    "bias_variance": loss_term("L in bias and variance"),
    # The thesis calls these A and B, but Bouckaert's A is the accuracy.
    "A": loss_term("Scaled Lbar", "Lbar / (1 − DP − DF), from the thesis's 6.2", "[Ss]caled Lbar"),
    "B": loss_term("Scaled D", "D / (1 − DP − DF), from the thesis's 6.2", "[Ss]caled D"),
}

FAMILIES = {
    "base": "one model, trained on all training rows",
    "bagging": "bagging(s;n) has n members, each on a bootstrap sample of s times as many rows",
    "cragging": "cragging(f;r) splits the rows r times into f folds, and trains a member without "
    "each fold",
    "subagging": "subagging(s;n) has n members, each on the share s of the rows",
    "attributes": "attributes(s;n) has n members, each on the share s of the attributes",
    "patches": "patches(s;a;n) has n members, each on the share s of rows and a of attributes",
    "flipping": "flipping(r;n) changes the share r of the classes for each of n members",
    "smearing": "smearing(p;n) is bagging with noise of p standard deviations on the numbers",
    "rotation": "rotation(n) is Rotation Forest: n members, each on principal axes of its own",
    "balanced": "balanced(s;n) is bagging that draws each class equally often",
    "auto": "50 bagged, 100 patched and 30 rotated members, weighted by family on out-of-bag rows",
}
"""What the name of each family of schemes means."""

CONCEPTS = (
    concept("Member", "one of the models that an ensemble combines", "[Mm]embers?"),
    concept("Run", "one repetition of the split into training and test rows", "runs?(?! into)"),
    concept("Fold", "one training and its test, on rows that the training has not seen", "folds?"),
    concept("ThesisJ48", "the decision tree of Goebel's thesis: unpruned J48 with binary splits"),
    concept("Probabilistic vote", "the members' class probabilities are averaged (soft voting)"),
    concept("Majority vote", "the members' predicted classes are counted (hard voting)"),
    concept("Geometric vote", "the geometric mean of the members' class probabilities"),
    concept("Quadratic vote", "the members' probabilities are squared, normalised and averaged"),
    concept("Exponential vote", "each probability p becomes exp(p) − 1 before they are averaged"),
    concept("Aristocratic vote", "on each row, the member with the largest probability decides"),
    concept("Role main", "the training that the scores and most analyses read"),
    concept("Role single-tree", "the single tree again, on the folds of the thesis's Table B.1"),
    concept("Role bias-variance", "repeated training on bootstrap samples, for bias and variance"),
    concept("Bootstrap sample", "rows drawn at random with replacement", "bootstrap samples?"),
    concept("Out-of-bag", "of the training rows that a member did not learn from"),
    concept(
        "Corrected t-test",
        "Nadeau and Bengio's paired test on the folds of one dataset, which allows for their "
        "overlapping training rows. Weka's Experimenter uses it",
        "corrected (?:resampled )?t-test",
    ),
    concept(
        "Wilcoxon's test",
        "the signed-rank test of two methods' differences over the datasets",
        "Wilcoxon's (?:signed-rank )?test",
    ),
    concept(
        "5x2cv tests",
        "Dietterich's t-test and Alpaydin's F-test of two methods on one dataset, from five runs "
        "of two folds",
    ),
    concept("Condition", "one amount of noise, with one train size", "[Cc]onditions?"),
    concept("Holm's correction", "raises each p to allow for the number of pairs tested"),
    concept("Friedman", "a test of whether all methods rank alike over the datasets"),
    concept("Iman-Davenport", "a less conservative form of Friedman's test"),
    concept("Nemenyi", "a test of the difference in mean ranks, for all pairs of methods at once"),
    concept("Critical difference", "the least gap between two mean ranks that is significant"),
    concept(
        "Kappa",
        "Cohen's agreement of two lists of classes: 1 if they are the same, and 0 if they agree "
        "only by chance",
    ),
    concept(
        "Abar",
        "the members' mean probability of the true class. Bouckaert sets it against A, the "
        "ensemble's accuracy",
    ),
)
"""The terms of a report's glossary that head no column."""


def term(quantity: str, losses: Collection[str] = ("zero-one",)) -> Term:
    """Return a quantity's entry in the glossary or, if it has none, one for a plain value.

    Lbar is explained as these loss functions need: only a loss on classes draws a prediction.
    """
    if quantity == "Lbar" and {"zero-one", "costs"}.isdisjoint(losses):
        return replace(TERMS["Lbar"], meaning="the members' mean loss; here, the members' error")
    return TERMS.get(quantity, Term(quantity.replace("_", " ").capitalize()))


def digits_for(values: Iterable[float], *, percent: bool = False) -> str:
    """Return one format for numbers that are read side by side.

    Percentages get two decimals. Otherwise the largest gets four significant digits, and the
    smallest at least two.

    >>> digits_for([0.763, 1]), digits_for([1520, 0.5]), digits_for([7.1], percent=True)
    ('.4f', '.2f', '.2f')
    """
    sizes = [abs(value) for value in values if 0 < abs(value) < math.inf]
    if percent or not sizes:
        return ".2f"
    largest = max(sizes)
    if not 1e-4 <= largest < 1e9:
        return ".3e"
    smallest = min(size for size in sizes if size > 1e-9 * largest)  # Less is rounding error.
    return f".{max(0, 4 - math.ceil(math.log10(largest)), 2 - math.ceil(math.log10(smallest)))}f"
