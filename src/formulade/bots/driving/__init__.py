"""How the computer drivers choose."""
