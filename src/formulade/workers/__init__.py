"""Heavy work, kept out of the server's own process."""
