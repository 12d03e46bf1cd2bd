"""Computer drivers, and races between them."""
