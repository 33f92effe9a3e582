"""`python -m pavane.dask`."""

import sys

from pavane.dask._command import main

if __name__ == "__main__":
    sys.exit(main())
