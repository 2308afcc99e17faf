"""Prints a strategy for Pig. Change hold_at, and rate it:

python3 strategy.py > mine.csv
pig tournament mine.csv
"""


def hold_at(score: int, opponent: int) -> int:
    """The turn total at which to hold, in a turn that starts with these scores."""
    if opponent >= 80:
        return 30
    return 20


print("score,opponent,hold_at")
for score in range(100):
    for opponent in range(100):
        print(score, opponent, hold_at(score, opponent), sep=",")
