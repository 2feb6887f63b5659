"""The games that ship with the host. Each is found by its entry point."""
