"""Saved games: each is an owner, a set-up, an append-only list of events, and the outcomes they earned."""

from kletka.store.log import Store
from kletka.store.rows import Event, Guest, Outcome, Saved

__all__ = ["Event", "Guest", "Outcome", "Saved", "Store"]
