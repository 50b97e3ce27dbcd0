"""Analyses of any ensemble, as pure functions of arrays: no JVM, files or plots."""
