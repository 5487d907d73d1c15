"""`banker play`: a game in the terminal, typed or piped."""
