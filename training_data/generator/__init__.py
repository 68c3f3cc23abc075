"""Seeded, realistic tables whose roles and header links are known by construction."""

from training_data.generator.records import generate

__all__ = ["generate"]
