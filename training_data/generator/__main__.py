"""Print generated tables as JSON Lines."""

import argparse
import json

from training_data.generator import generate


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training_data.generator", description=__doc__)
    parser.add_argument("count", type=int, help="how many tables")
    parser.add_argument("--seed", type=int, default=0, help="the same seed gives the same tables")
    arguments = parser.parse_args()
    if arguments.count < 0:
        parser.error(f"count must be 0 or more, not {arguments.count}")
    for record in generate(arguments.count, arguments.seed):
        print(json.dumps(record))


if __name__ == "__main__":
    main()
