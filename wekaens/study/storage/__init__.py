"""Where a study's pieces are kept, and in what form."""
