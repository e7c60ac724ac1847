"""Looks for slow texts: `long_texts.py TARGET SECONDS`. See docs/limits.md.

Each text is a few pieces, repeated up to 50 kB, between a few others. It prints each new slowest.
"""

import random
import sys
import time

import texts

SIZE = 49_000


def main(which, seconds):
    (pieces, use), slowest, tries = texts.TARGETS[which], 0, 0
    use("1")
    while time.process_time() < seconds:
        start, body, end = (
            "".join(random.choices(pieces, k=random.randint(n, 3))) for n in (0, 1, 0)
        )
        # Half are short enough to pass the limit on the length of a formula.
        times = random.choice([SIZE, SIZE // 10]) // len(body.encode())
        before, tries = time.process_time(), tries + 1
        use(start + body * times + end)
        if (took := time.process_time() - before) > min(slowest, 1):
            slowest = max(took, slowest)
            print(f"{took:.2f} s: {start!r} + {body!r} * {times} + {end!r}", flush=True)
    print(f"{tries} texts; the slowest took {slowest:.2f} s")


if __name__ == "__main__":
    main(sys.argv[1], float(sys.argv[2]))
