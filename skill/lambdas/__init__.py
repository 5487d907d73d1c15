"""The entry points on AWS Lambda, one module for each function, so that each loads only what it needs."""

import gc

# Starting up makes a great many objects that all stay, so collecting among them is wasted. `startup.start` ends this.
gc.disable()
