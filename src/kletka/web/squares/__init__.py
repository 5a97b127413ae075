"""The page of Latin and magic squares."""
