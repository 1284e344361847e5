"""`python -m relweave`, which launchers such as `accelerate launch -m relweave` need."""

import sys

from relweave.cli.main import main

sys.exit(main())
