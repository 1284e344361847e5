"""What a reader repaired, left out or found faulty."""

from collections import Counter

EXAMPLES = 3


class Findings:
    """A count and a few example places for each cause."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._places: dict[str, list[str]] = {}

    def add(self, cause: str, where: str) -> None:
        """Count one case. `cause` is a plural phrase that reads well after a number."""
        self._counts[cause] += 1
        places = self._places.setdefault(cause, [])
        if len(places) < EXAMPLES and where not in places:
            places.append(where)

    def include(self, other: Findings) -> None:
        """Add the findings of other data."""
        self._counts.update(other._counts)
        for cause, places in other._places.items():
            self._places[cause] = [*self._places.get(cause, ()), *places][:EXAMPLES]

    def inherit(self, earlier: Findings) -> None:
        """Take over the findings of an earlier reading of the same data, without counting a cause twice."""
        for cause, places in earlier._places.items():
            self._counts[cause] = max(self._counts[cause], earlier._counts[cause])
            self._places[cause] = list(places)

    def counts(self) -> dict[str, int]:
        """The number of cases of each cause, most frequent first."""
        return dict(self._counts.most_common())

    def lines(self) -> list[str]:
        """One line per cause, for people."""
        return [f"{count} {cause} (see {'; '.join(self._places[cause])})" for cause, count in self.counts().items()]

    def __bool__(self) -> bool:
        return bool(self._counts)
