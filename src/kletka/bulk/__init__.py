"""Bulk work: a seeded, ordered, resumable map over threads, processes or a cluster."""

from kletka.bulk.mapping import chunked, cores, item_seed, ordered_map

__all__ = ["chunked", "cores", "item_seed", "ordered_map"]
