"""The rules, a file a topic. `sequence` lists the steps of a turn."""
