"""What surrounds a race: who drives, and the steps before the start."""
