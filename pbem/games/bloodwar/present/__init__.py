"""How BloodWar reads and looks: sentences, advice, maps, the Gazette and the rule book."""
