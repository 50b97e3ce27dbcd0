"""Studies from other libraries' predictions. Nothing here starts a JVM."""
