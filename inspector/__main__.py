"""Where `inspector` and `python -m inspector` start, and how the process ends."""

import gc
import os
import sys
from typing import NoReturn


def main() -> NoReturn:
    # A run makes millions of objects and no cycles worth finding.
    gc.set_threshold(1_000_000, 50, 100)
    # Importing numpy would start a thread for each core, and no array here is worth one.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        from inspector.cli.main import run

        code = run()
    except KeyboardInterrupt:  # during the imports
        code = 130
    gc.freeze()  # skips the slow garbage collection at exit
    sys.exit(code)


if __name__ == "__main__":
    main()
