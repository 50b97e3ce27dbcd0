"""Datasets: reading them, and the catalog of those that the papers use."""
