"""Python runs this at its start if this folder is on PYTHONPATH, so servers and their workers know the game too."""

import heist

from getaway import registry

registry.register(heist.KIND)
