"""Choosing among schemes from the training rows alone, for ``advise``."""
