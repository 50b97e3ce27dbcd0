"""Bagging, Cragging and the decomposition of ensemble loss, over Weka's learners."""
