"""The nine attribute types inside body cells, found by a spaCy pipeline."""

from tuml.attributes.columns import TYPES, Column, Entity
from tuml.attributes.finder import AttributeFinder, default_pipeline

__all__ = ["TYPES", "AttributeFinder", "Column", "Entity", "default_pipeline"]
