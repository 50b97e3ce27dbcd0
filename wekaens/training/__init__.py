"""Plan experiments, cut them into pieces, and run those on threads or a cluster."""
