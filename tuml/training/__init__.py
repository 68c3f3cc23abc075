"""Labelled tables, training and evaluation."""
