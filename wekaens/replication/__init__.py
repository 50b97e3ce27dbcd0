"""The published figures, and their comparison with ours."""
