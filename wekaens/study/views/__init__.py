"""Each analysis of a study as a tidy frame, streamed over its pieces."""
