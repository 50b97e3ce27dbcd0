"""Schemes, fold protocols, the runner and saved studies."""
