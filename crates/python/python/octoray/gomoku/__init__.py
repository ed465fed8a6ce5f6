"""Gomoku and Renju: games, records, analysis and forced wins.

>>> game = Game("h8 a1 i8 a3 j8 a5")
>>> solve(game, kind="fours").status
'win'
>>> game.play("k8 a7 l8")
>>> game.result
'black'
"""

from ._database import Added, Continuation, Database, Found, Listing
from ._engine import (
    Analysis,
    Defence,
    Line,
    MoveReview,
    Proof,
    Review,
    analyze,
    computer_move,
    defend,
    review,
    solve,
)
from ._game import Game
from ._puzzles import Puzzle, puzzles
from ._records import Record, Records, merge, parse, read

__all__ = [
    "Added",
    "Analysis",
    "Continuation",
    "Database",
    "Defence",
    "Found",
    "Game",
    "Line",
    "Listing",
    "MoveReview",
    "Proof",
    "Puzzle",
    "Record",
    "Records",
    "Review",
    "analyze",
    "computer_move",
    "defend",
    "merge",
    "parse",
    "puzzles",
    "read",
    "review",
    "solve",
]
