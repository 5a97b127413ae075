"""The Chomp pages. A game itself is played on the match page, with `board.js`."""
