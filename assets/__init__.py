"""Art, theme, sounds and sample stages."""

from pathlib import Path

FOLDER = Path(__file__).parent
