"""The form for a run's settings."""

from learning.modular.settings import PRESETS, RunSettings, settings_from
from ui.shell.form import SettingsForm


class RunForm(SettingsForm[RunSettings]):
    """Choosing a preset fills in every setting on which presets differ."""

    def choose(self, name: str, value: object) -> None:
        super().choose(name, value)
        if name == "preset":
            preset = settings_from({name: value})
            for key in set().union(*PRESETS.values()):
                super().choose(key, getattr(preset, key))
