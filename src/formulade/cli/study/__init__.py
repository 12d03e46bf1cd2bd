"""The workings of `simulate`. They run users' code, so they live where the server can't import them."""
