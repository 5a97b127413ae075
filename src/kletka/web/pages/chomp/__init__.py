"""The Chomp pages. A game itself is played on the match page, with `boards/chomp.py`."""
