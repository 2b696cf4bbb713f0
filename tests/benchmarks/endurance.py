"""Memory over nonstop play and study: python -m tests.benchmarks.endurance [MINUTES]"""

import resource
import sys
import time

from tests.tui.screen import Screen


def main(minutes=5):
    screen, games = Screen(), 0
    end = time.monotonic() + 60 * float(minutes)
    while time.monotonic() < end:
        screen.type(f":game order-chaos {('five-or-more', 'exactly-five')[games % 2]}")
        screen.type(f"{games % 6} {games // 6 % 6} X", ":players hard expert").settle()
        screen.press("u", "a").settle().press("h").settle().press("v").settle()
        screen.press("p").settle().type(":players human human")
        games += 1
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{games} games in {minutes} minutes: peak memory {peak:.0f} MB")


if __name__ == "__main__":
    main(*sys.argv[1:])
