"""The page of famous numbers."""
