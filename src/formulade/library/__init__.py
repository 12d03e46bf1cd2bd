"""What people keep: circuits, championships, presets, bests and invitations."""
