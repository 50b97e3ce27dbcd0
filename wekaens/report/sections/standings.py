"""Who won on one dataset, whether that could be chance, and why."""

from dataclasses import dataclass
from typing import Any, Self

import pandas as pd

from wekaens.core.wording import joined
from wekaens.report.quantities import LONE, ZERO_ONE
from wekaens.report.wording import called, gap, level, number, opening, p_equals

ALPHA = 0.05

_MEASURES = {
    ZERO_ONE: "error",
    "squared": "mean squared error",
    "absolute": "mean absolute error",
    "costs": "mean cost",
}

Row = dict[Any, Any]


@dataclass(frozen=True)
class Standings:
    """The schemes on one dataset."""

    dataset: str
    loss: str
    standing: list[Row]
    """Rows of ``Study.ranking``, best first. The lone model comes first among equals."""
    tests: dict[str, Row]
    """The first scheme's test against each other."""

    @classmethod
    def of(cls, ranking: pd.DataFrame, tests: pd.DataFrame) -> Self:
        """Return the standings of one dataset's rows of the ranking."""
        standing = sorted(
            ranking.to_dict("records"), key=lambda r: (r["rank"], r["method"] != LONE)
        )
        best = standing[0]
        own = tests[(tests["dataset"] == best["dataset"]) & (tests["method"] == best["method"])]
        against = {row["against"]: row for row in own.to_dict("records")}
        return cls(best["dataset"], best["loss"], standing, against)

    @property
    def best(self) -> Row:
        """The first of the winners."""
        return self.standing[0]

    @property
    def winners(self) -> list[str]:
        """The schemes that share the least loss."""
        return [row["method"] for row in self.standing if row["rank"] == 1]

    @property
    def ensembles(self) -> list[Row]:
        """The standing without the lone model."""
        return [row for row in self.standing if row["method"] != LONE]

    @property
    def has_lone_model(self) -> bool:
        """Whether the lone model took part."""
        return len(self.ensembles) < len(self.standing)

    @property
    def rival(self) -> Row | None:
        """What the winner is measured against: the lone model, or else the next best."""
        others = self.standing[1:]
        return next((row for row in others if row["method"] == LONE), others[0] if others else None)

    @property
    def test(self) -> Row:
        """The winner's test against the rival."""
        return self.tests[self.rival["method"]] if self.rival else {}

    @property
    def pairs(self) -> int:
        """How many pairs of schemes there are."""
        return len(self.standing) * (len(self.standing) - 1) // 2

    @property
    def chances(self) -> int:
        """How many comparisons could have become that one: with the lone model, or any pair."""
        return len(self.ensembles) if self.has_lone_model else self.pairs

    @property
    def adjusted_p(self) -> float:
        """Bonferroni's p for the winner against the rival, or NaN without a test."""
        return float(min(self.test.get("p", float("nan")) * self.chances, 1))

    @property
    def close(self) -> list[str]:
        """The schemes that the test cannot tell from the winner."""
        others = (row["method"] for row in self.standing[1:])
        return [name for name in others if self.tests[name]["p"] > ALPHA]

    def finding(self) -> str:
        """Say who won and by how much, and whether that is significant."""
        measure, least = _MEASURES[self.loss], level(self.best["L"], self.loss)
        names, rival = joined(map(called, self.winners)), self.rival
        if rival is None:
            return f"On {self.dataset}, the {measure} of {names} is {least}."
        verb = "has" if len(self.winners) == 1 else "tie for"
        sentence = f"On {self.dataset}, {names} {verb} the lowest {measure}, {least}"
        if rival["rank"] == 1:
            return f"{sentence}."
        sentence += f", against {level(rival['L'], self.loss)} for {called(rival['method'])}."
        if pd.isna(self.test["p"]):
            return sentence
        if self.test["p"] > ALPHA:
            return f"{sentence} The difference is not significant."
        if self.adjusted_p > ALPHA:
            return (
                f"{sentence} The difference is significant on its own, but not once allowance is "
                "made for picking the best of several."
            )
        return f"{sentence} The difference is significant."

    def evidence(self) -> str:
        """Give the test behind the finding, and say which schemes are as good as the winner."""
        if self.rival is None:
            return "It is the only scheme here, so there is nothing to test it against."
        if pd.isna(self.test["p"]):
            return "One test set allows no test of significance."
        sentences = [] if self.rival["rank"] == 1 else self._against_rival()
        if len(self.standing) > 2 or not sentences:
            sentences.append(self._against_the_rest())
        return " ".join(sentences)

    def explanation(self, good_and_bad: dict[tuple[str, str], float]) -> str:
        """Explain the best ensemble's loss by its members' loss and their diversity."""
        if not self.ensembles:
            return ""
        best, loss = self.ensembles[0], self.loss
        name = best["method"] + ("" if best is self.best else ", the best ensemble,")
        text = (
            f"The members of {name} have a diversity of {level(best['D'], loss)} and a mean loss "
            f"of {level(best['Lbar'], loss)}"
        )
        if self.has_lone_model and best["Lbar"] != best["base_L"]:
            side = "above" if best["Lbar"] > best["base_L"] else "below"
            text += f", which is {gap(best['Lbar'] - best['base_L'], loss)} {side} the lone model's"
        text += f". Combining them {_effect(best)}"
        if loss == ZERO_ONE and (best["method"], "good") in good_and_bad and best["D"]:
            good, bad = (good_and_bad[best["method"], term] for term in ("good", "bad"))
            text += (
                f": the vote gains {number(good)} by overruling wrong members (good diversity), "
                f"and loses {number(bad)} by overruling right ones (bad diversity)"
            )
        elif loss == "squared":
            text += ": under squared loss the gain is exactly the diversity"
        return f"{text}. {self._contrast()}".strip()

    def _against_rival(self) -> list[str]:
        test, loss = self.test, self.loss
        interval = f"{number(-test['high'], loss)} to {number(-test['low'], loss)}"
        sentences = [
            f"The lead over {called(test['against'])} is {gap(test['difference'], loss)} (95% "
            f"interval {interval}; {p_equals(test['p'])} by the corrected resampled t-test)."
        ]
        if self.chances > 1 and test["p"] <= ALPHA:
            sentences.append(
                "Picking the best after seeing the results flatters it; allowing for "
                f"{self.chances} comparisons (Bonferroni) gives {p_equals(self.adjusted_p)}."
            )
        elif self.chances > 1:
            sentences.append("Picking the best after seeing the results flatters even that lead.")
        return sentences

    def _against_the_rest(self) -> str:
        winner = called(self.best["method"])
        if self.close:
            everyone = len(self.close) == len(self.tests) > 1
            others = "any other scheme" if everyone else joined(map(called, self.close), "or")
            return (
                f"The test cannot tell {winner} from {others}, so these data do not settle the "
                "choice between them."
            )
        holds = self.pairs * max(test["p"] for test in self.tests.values()) <= ALPHA
        return opening(
            f"{winner} is significantly ahead of each other scheme, "
            f"{'even' if holds else 'but not'} after allowing for all {self.pairs} pairs."
        )

    def _contrast(self) -> str:
        """Set the best ensemble against the one with the best members, or else the most diverse."""
        ensembles, loss = self.ensembles, self.loss
        if len({row["Lbar"] for row in ensembles}) < 2:
            return ""
        best, sharpest = ensembles[0], min(ensembles, key=lambda row: row["Lbar"])
        if sharpest is not best:
            manner = "less" if sharpest["D"] < best["D"] else "no less"
            return (
                f"The best members are those of {sharpest['method']} "
                f"({level(sharpest['Lbar'], loss)}), but they are {manner} diverse "
                f"({level(sharpest['D'], loss)}), and combining them {_effect(sharpest)}."
            )
        widest = max(ensembles, key=lambda row: row["D"])
        if widest is best:
            return "No other ensemble has better members, or more diverse ones."
        return (
            f"No ensemble has better members. Those of {widest['method']} are more diverse "
            f"({level(widest['D'], loss)}), but that does not outweigh their loss of "
            f"{level(widest['Lbar'], loss)}."
        )


def _effect(row: Row) -> str:
    change = row["L"] - row["Lbar"]
    if abs(change) <= 1e-9 * abs(row["L"]):
        return "changes nothing"
    size = gap(change, row["loss"])
    return f"takes {size} off their loss" if change < 0 else f"adds {size} to their loss"
