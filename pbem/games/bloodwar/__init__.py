"""BloodWar: vampire princes contend for the cities of the world."""
