"""A race as people play it: its set-up, the weekend, what they do, the dice, clocks, undo and lessons."""
