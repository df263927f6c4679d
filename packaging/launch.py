"""The script that the frozen app starts with."""

import sys

from referee_screen.main import main

sys.exit(main())
