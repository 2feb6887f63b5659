"""Lure of the Prophets: four prophets and the Sisterhood against the Queen of Darkness."""
