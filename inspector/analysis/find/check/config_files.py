"""Files of settings that the library can't read."""

from collections.abc import Iterator

from inspector.analysis.find.check.model import Model
from inspector.analysis.find.check.problems import NotApplicableError, Problem


def config(model: Model) -> Iterator[Problem]:
    if not (model.settings.files or model.settings.damaged):
        raise NotApplicableError("no config files")
    for damage in model.settings.damaged:
        if damage.ignored:
            message = f"{damage.cause} The model fails to load, or loads without these settings."
            yield Problem("error", message, damage.remedy, damage.file)
        else:
            yield Problem("warning", damage.cause, damage.remedy, damage.file)
