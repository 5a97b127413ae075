"""Saved games: each is an owner, a set-up and an append-only list of events as text."""

from kletka.store.log import Event, Guest, Saved, Store

__all__ = ["Event", "Guest", "Saved", "Store"]
