"""One's own board as a spreadsheet: writing it out, reading it back, and checking its names."""
