"""Which method is best, on each dataset and over all of them."""
