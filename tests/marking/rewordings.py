"""Write synthetic submissions that are correct, but not in the handout's words.

    python3 rewordings.py GAME COUNT FOLDER [FIRST_SEED]

Each seed gives FOLDER/NNN.py, the same on every machine. It follows the game's rules, asks the
handout's questions in the handout's order and takes the same answers. Its wording, layout and
decoration are its own, so a marker that finds a broken rule in one of these programs is wrong.

The wordings were written from the handouts alone, without sight of the marker. Keep them that way:
do not drop one because the marker dislikes it.
"""

import argparse
from pathlib import Path

from reworded import mancala, pebble, pica_centro
from reworded.student import Student

GAMES = {"mancala": mancala.write, "pebble": pebble.write, "pica-centro": pica_centro.write}


def main() -> None:
    parser = argparse.ArgumentParser(description="Write correct, reworded programs for a game.")
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("count", type=int)
    parser.add_argument("folder", type=Path)
    parser.add_argument("first_seed", type=int, nargs="?", default=0)
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    for seed in range(args.first_seed, args.first_seed + args.count):
        program = GAMES[args.game](Student(f"{args.game} {seed}"))
        (args.folder / f"{seed:03}.py").write_bytes(program.encode())


if __name__ == "__main__":
    main()
