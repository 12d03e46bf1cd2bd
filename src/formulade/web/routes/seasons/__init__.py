"""The routes and pages of championships."""
