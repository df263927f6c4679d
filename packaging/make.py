"""Build and check the installers, into dist/.

python3 dev.py package                        for this system
python3 dev.py package windows                for Windows; on Linux, under Wine
python3 dev.py package windows-tests [ARGS]   the tests under Wine
"""

import sys
from collections.abc import Sequence

import linux
import macos
import windows
import wine
from icons import draw_icons
from product import DIST


def main(arguments: Sequence[str]) -> int:
    match (sys.platform, *arguments):
        case ("linux",) | ("linux", "linux"):
            build = linux.build
        case ("win32",) | ("win32" | "linux", "windows"):
            build = windows.build
        case ("darwin",) | ("darwin", "macos"):
            build = macos.build
        case ("linux", "windows-tests", *for_pytest):
            return wine.run_tests(for_pytest)
        case _:
            print(__doc__)
            return 2
    DIST.mkdir(exist_ok=True)
    draw_icons()
    for installer in build():
        print(f"Built {installer}")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
