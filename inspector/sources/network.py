"""The settings of a download: whether it is allowed, its time-out, and its progress callback."""

import os
from dataclasses import dataclass

from inspector.core.progress import Progress, silent


@dataclass(frozen=True)
class Network:
    forbidden: bool = False
    progress: Progress = silent

    @property
    def offline(self) -> bool:
        switches = (os.environ.get(name, "") for name in ("INSPECTOR_OFFLINE", "HF_HUB_OFFLINE"))
        return self.forbidden or any(s.lower() in ("1", "true", "yes", "on") for s in switches)

    @property
    def timeout(self) -> float:
        """How many seconds to wait for a server that sends nothing."""
        try:
            return max(float(os.environ.get("INSPECTOR_TIMEOUT", "")), 0.1)
        except ValueError:
            return 10
