"""Every player by name. Their modules load on first use, so listing the names is instant."""

from collections.abc import Callable

lazy from game.chance import Stream
lazy from learning.automata import bandits, greedy, sla, stga, uniform
lazy from learning.automata.player import Player
lazy from learning.automata.settings import MatchSettings

PLAYERS: dict[str, Callable[[int, MatchSettings, Stream], Player]] = {
    "stga": lambda *given: stga.published(*given),
    "sla": lambda *given: sla.player(*given),
    "stga-gray": lambda *given: stga.published(*given, gray=True),
    "stga-tuned": lambda *given: stga.tuned(*given),
    "ucb": lambda *given: bandits.ucb(*given),
    "thompson": lambda *given: bandits.thompson(*given),
    "q": lambda *given: greedy.player(*given),
    "uniform": lambda *given: uniform.player(*given),
}
