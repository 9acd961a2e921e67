"""A third game, which shared code knows nothing of."""

import os
from pathlib import Path

FOLDER = Path(__file__).parent


def environment():
    """For processes that know the game."""
    return os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, [str(FOLDER), os.environ.get("PYTHONPATH")]))}
