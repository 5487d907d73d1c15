"""Voice Banker: a banker for Monopoly that you talk to. Every Python name here is private."""

__version__ = "0.1.0"
