"""The papers' datasets: where they are, their downloads and their editions."""
