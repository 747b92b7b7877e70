"""What a player is, and how one compiled duel can call any two of them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numba import from_dtype, types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from game.chance import Stream

type State = Any  # a NumPy record, whose fields are attributes in Python and in kernels alike


class Beliefs(NamedTuple):
    """What a player thinks of its strategies: a value for some, and one for all the rest."""

    meaning: str
    strategies: NDArray[np.int64]
    values: NDArray[np.float64]
    rest: float


@dataclass(frozen=True)
class Player:
    """A state and two kernels. A player sees its own choice and success, and nothing else."""

    state: State
    choose: Callable[[State, Stream], int]
    learn: Callable[[State, int, bool, Stream], None]
    beliefs: Callable[[State], Beliefs] | None = None  # for the window


def record(fields: np.dtype[np.void], **values: object) -> State:
    """A state with these fields, zero except for `values`."""
    if taken := [name for name in fields.names or () if hasattr(np.record, name)]:
        raise ValueError(f"NumPy's own attributes would hide the fields {taken}. Rename them.")
    state = np.zeros(1, (np.record, fields))[0]
    for name, value in values.items():
        state[name] = value
    return state


# A duel compiled for each pair of players would take a minute to build them all. So it is compiled
# once, and calls each player's kernels by their addresses, with the address of its state.

_STREAM = types.uint64[::1]


class Seat(NamedTuple):
    """A player as the duel's kernel holds it. The Player must outlive it."""

    state: int
    choose: int
    learn: int
    rng: Stream


def seat(player: Player, rng: Stream) -> Seat:
    """Compiles the player's kernels if need be."""
    fields = player.state.dtype
    return Seat(
        player.state.base.ctypes.data,
        _address(player.choose, fields, types.int64, _STREAM),
        _address(player.learn, fields, types.none, types.int64, types.boolean, _STREAM),
        rng,
    )


@cache
def _address(kernel: Any, fields: np.dtype[np.void], result: Any, *others: Any) -> int:
    arguments = (from_dtype(fields), *others)
    kernel.compile(arguments)
    compiled = kernel.overloads[arguments]
    if compiled.signature.return_type != result:
        raise TypeError(f"{kernel.__name__} must return {result}.")
    return int(compiled.library.get_pointer_to_function(compiled.fndesc.llvm_func_name))


def _caller(result: Any) -> Any:
    """For kernels: `call(address, arguments)` runs another kernel that returns `result`."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kinds, convention = list(signature.args[1]), context.call_conv
        pointer = convention.get_function_type(result, kinds).as_pointer()
        function = builder.inttoptr(values[0], pointer)
        arguments = cgutils.unpack_tuple(builder, values[1])
        status, value = convention.call_function(builder, function, result, kinds, arguments)
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return value

    return intrinsic(lambda _, address, arguments: (result(address, arguments), generate))


call_choose, call_learn = _caller(types.int64), _caller(types.none)
