"""`python -m taquin` is the `taquin` command."""

import sys

from _taquin import main

if __name__ == "__main__":
    sys.exit(main())
