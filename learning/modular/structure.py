"""The number of modules, and how they share out the rewards."""

from game.platformer.rewards import PAPER_SHARES, SIGNALS


def share_signals(modules: int) -> list[tuple[int, ...]]:
    """The paper's three shares, joined for fewer modules or cut up for more."""
    shares: list[tuple[int, ...]] = list(PAPER_SHARES)
    while len(shares) > modules:
        shares[-2:] = [shares[-2] + shares[-1]]
    while len(shares) < min(modules, len(SIGNALS)):
        largest = shares.index(max(shares, key=len))
        shares[largest : largest + 1] = shares[largest][:1], shares[largest][1:]
    return shares + [()] * (modules - len(shares))
