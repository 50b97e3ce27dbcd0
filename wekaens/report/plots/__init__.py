"""Each kind of figure, as a function of a frame that draws on one axes."""
