"""Series of races, clusters and learning. They run users' code, so the server never imports them."""
