"""The rules, a file a topic. `turn.py` lists their order."""
