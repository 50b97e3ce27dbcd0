"""Run the command line as ``python -m wekaens``."""

from wekaens.cli.app import main

main()
