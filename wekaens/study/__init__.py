"""What was measured: a study, its folds, its views and its storage."""
