"""`python -m specparse`."""

from specparse.cli.main import main

main()
