"""The report's sections, each a function from a study to blocks."""
