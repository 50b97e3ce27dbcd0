"""Evaluate one classifier as Weka's Explorer does."""
