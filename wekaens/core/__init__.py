"""What every other package shares: errors, wording, checks, files and vocabulary."""
