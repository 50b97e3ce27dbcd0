"""What is trained: schemes, learners and their notation."""
