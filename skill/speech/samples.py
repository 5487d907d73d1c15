"""Sound as the recogniser takes it: one channel of floats, at 16 kHz."""

import numpy as np
from numpy.typing import NDArray

RATE = 16_000

Floats = NDArray[np.float32]
