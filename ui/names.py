"""Users' names for things, where there is little room."""


def shortened(name: str, most: int = 40) -> str:
    """A long name loses its middle, since names tend to differ at the end."""
    return name if len(name) <= most else f"{name[: most // 4]}…{name[-most * 3 // 4 :]}"
