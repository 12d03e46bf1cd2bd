"""Random mixes of rulebook and house rules."""

CHOICES = {
    "book": ["formula-de", "formula-d", "formula-d-basic"],
    "slipstream": [False, True, "once"],
    "compounds": [False, True],
    "points": [None, None, 16, 30],
    "stock_only": [False, True],
    "home_tyres": [0, 2],
    "pit_gear": [None, 2, 4],
    "redline": [False, True],
    "forgiving": [False, False, True],
    "grid_roll": [None, "lowest", "highest"],
    "emergency_braking": [None, None, False, True],
    "wreck_debris": [None, None, False, True],
    "qualifying": [False] * 7 + [True],
}


def random_rules(rng):
    return {name: rng.choice(values) for name, values in CHOICES.items()}
