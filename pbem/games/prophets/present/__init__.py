"""Reports, the public page and the rule book, made from a board and a view."""
