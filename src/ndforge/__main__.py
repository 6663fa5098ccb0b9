"""`python -m ndforge`."""

import sys

from ndforge.cli import main

sys.exit(main())
