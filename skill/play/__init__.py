"""The two ways to play, computer players and the simulator: a layer over the rules, as pure as they are."""
