"""`python -m blrcourse` is the `blr` command."""

import sys

from blrcourse.cli import main

if __name__ == "__main__":
    sys.exit(main())
