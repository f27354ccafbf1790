"""Times one row in Icepool, and prints the time and the answer as JSON. Each row has a process of its own."""
import json
import sys
import time

import icepool
from icepool import d6, d10, d20


def duel():
    hit = d6.pool(2).highest(1).sum() >= 5

    def turn(striker, struck, first, second):
        return struck if striker == 0 else max(0, struck - first - second)

    def one_round(mine, theirs, blows, answers):
        theirs = turn(mine, theirs, *blows)
        return turn(theirs, mine, *answers), theirs

    blows = icepool.tupleize(hit, hit)
    ended = icepool.Die([(15, 15)]).map(lambda life, a, b: one_round(*life, a, b), blows, blows, repeat="inf", star=False)
    leader_wins = ended.map(lambda life: life[1] == 0, star=False)
    return (2 @ d6 >= 2 @ d6).if_else(leader_wins, leader_wins.map(lambda won: not won))


ROWS = {
    "100d6": lambda: 100 @ d6,
    "50d10kh25": lambda: d10.highest(50, 25),
    "100d20kh50": lambda: d20.highest(100, 50),
    "10d10!!kh5": lambda: d10.explode(depth=9).highest(10, 5),
    "matches(30d10)": lambda: d10.pool(30).largest_count(),
    "pairs(10d6 > 10d6)": lambda: d6.pool(10).sort_pair(">", d6.pool(10), extra="drop").size(),
    "duel": duel,
}

started = time.perf_counter()
die = ROWS[sys.argv[1]]()
ms = (time.perf_counter() - started) * 1000
chances = {str(int(outcome)): ways / die.denominator() for outcome, ways in die.items()}
print(json.dumps({"ms": ms, "chances": chances, "version": icepool.__version__}))
