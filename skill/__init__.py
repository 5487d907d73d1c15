"""Voice Banker: a banker for Monopoly that you talk to. Every Python name here is private."""
