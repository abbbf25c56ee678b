"""Find the smallest opening book that never loses, or verify yours.

The player wins or blocks when possible, and otherwise follows the book. An entry serves all symmetric positions.
"""

import argparse

from games.agents.book import FALLBACKS, Book
from games.game import PLAYERS
from games.rules.notation import read_moves
from prover.api.games.books import smallest_book
from prover.api.games.solve import own_errors
from prover.base.budget import Budget
from prover.cli.common import present
from prover.cli.game.audit import audited
from prover.cli.game.common import Report, add_game, add_player, game_of
from prover.methods.games import listed
from prover.render.steps import Field, Step, Table

EXAMPLES = """\
prover game book tictactoe
prover game book tictactoe --fallback central
prover game book tictactoe --verify "5,1,9,3; 1,5,9,2; 1,5,6,9; 2,5,4,1\""""


def configure(parser: argparse.ArgumentParser) -> None:
    add_game(parser, "tictactoe")
    add_player(parser, "O", "whose book it is")
    where = "where the book is silent: any cell (the default), or one on the most lines"
    parser.add_argument("--fallback", choices=FALLBACKS, default="any", help=where)
    parser.add_argument("--verify", metavar="LINES", help="lines of play, with `;` between them")


def run(args: argparse.Namespace) -> int:
    game, player = game_of(args), PLAYERS.index(args.player)
    book = Book(game, player, [], args.fallback)
    if args.verify is not None:
        lines = []
        for text in filter(str.strip, args.verify.split(";")):
            with own_errors(text):
                lines.append(read_moves(game, text))
        book = Book(game, player, lines, args.fallback)
    elif (entries := smallest_book(game, player, args.fallback, Budget(args.timeout))) is not None:
        for entry in entries:
            book.remember(entry)
    else:
        note = Field("book", [f"none: {args.player} loses against best play"])
        return present(Report({"entries": None, "book": None, "never_loses": False}, [note], 1), args)
    audit = audited(game, book, args.player, args.timeout)
    smallest = "; Z3 finds none smaller" if args.verify is None else ""
    steps: list[Step] = [Field("entries", [f"{len(book.entries)}{smallest}"]), *audit._steps(False)]
    rows = [[listed(entry[:-1]) or "the start", str(entry[-1])] for entry in book.entries]
    steps += [Table(["after", "play"], rows)] if rows else []
    fields = {"entries": len(book.entries), "book": [list(entry) for entry in book.entries]} | audit.as_dict()
    return present(Report(fields, steps, audit._exit_status()), args)
