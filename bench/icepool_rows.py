"""Times one row in Icepool, and prints the time and the answer as JSON. Each row has a process of its own."""
import json
import sys
import time

import icepool
from icepool import d6, d8, d10, d12, d20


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


class Gamble(icepool.MultisetEvaluator):
    def initial_state(self, order, outcomes, *sizes):
        if order > 0:
            raise icepool.UnsupportedOrder()
        return 0

    def next_state(self, score, order, face, good, bad):
        if score or good <= bad:
            return score
        return 5 + good - bad if face == 6 else face


class BestGroup(icepool.MultisetEvaluator):
    def initial_state(self, order, outcomes, *sizes):
        if order < 0:
            raise icepool.UnsupportedOrder()
        return 0, 0

    def next_state(self, state, order, face, count):
        best, run = state
        run = run + 1 if count else 0
        in_run = run * (2 * face - run + 1) // 2 if run >= 3 else 0
        return max(best, face * count, in_run), run

    def final_outcome(self, state, *_):
        return state[0]


class Recipe(icepool.MultisetEvaluator):
    NEEDS = {"Amber": 1, "Bone": 2, "Coral": 1, "Dust": 2, "Ember": 3}

    def initial_state(self, order, outcomes, *sizes):
        return True, 1

    def next_state(self, state, order, card, count):
        possible, spare = state
        short = max(0, self.NEEDS.get(card, 0) - count)
        if card in ("Amber", "Bone"):
            return possible and not short, spare
        return possible, spare - short + (count if card == "Wild" else 0)

    def final_outcome(self, state, *_):
        return state[0] and state[1] >= 0


def rivals():
    score = d6.highest(4, 3)
    return score.pool(6).sort_pair(">=", score.pool(6)).size() == 6


def recipe():
    deck = icepool.Deck({"Amber": 3, "Bone": 8, "Coral": 2, "Dust": 3, "Ember": 3, "Wild": 7, "Other": 113})
    return Recipe().evaluate(deck.deal(35))


def five_alike():
    """Icepool has no solver, so each reroll takes the best face by backward induction over its dice."""
    def reroll(then):
        known = {}

        def best(roll):
            if roll not in known:
                options = (icepool.Pool([face] * roll.count(face) + [d6] * (5 - roll.count(face))) for face in range(1, 7))
                known[roll] = max((pool.expand().map(then, star=False) for pool in options), key=lambda won: won.mean())
            return known[roll]

        return best

    return d6.pool(5).expand().map(reroll(reroll(lambda roll: roll[0] == roll[4])), star=False)


ROWS = {
    "100d6": lambda: 100 @ d6,
    "50d10kh25": lambda: d10.highest(50, 25),
    "100d20kh50": lambda: d20.highest(100, 50),
    "10d10!!kh5": lambda: d10.explode(depth=9).highest(10, 5),
    "matches(30d10)": lambda: d10.pool(30).largest_count(),
    "pairs(10d6 > 10d6)": lambda: d6.pool(10).sort_pair(">", d6.pool(10), extra="drop").size(),
    "A duel at 15 Hit Points each": duel,
    "Good dice less bad, 6 against 6": lambda: Gamble().evaluate(d6.pool(6), d6.pool(6)),
    "Good dice less bad, 11 against 11": lambda: Gamble().evaluate(d6.pool(11), d6.pool(11)),
    "The best set or run of 10d10": lambda: BestGroup().evaluate(d10.pool(10)),
    "The best two of eight mixed dice": lambda: icepool.Pool([d6, d6, d8, d8, d10, d10, d12, d12]).highest(2).sum(),
    "Six scores nowhere lower than six": rivals,
    "A recipe from 35 of 139 cards": recipe,
    "A pair in five cards": lambda: icepool.Deck(range(13), times=4).deal(5).largest_count() >= 2,
    "Five cards of one suit": lambda: icepool.Deck(range(4), times=13).deal(5).largest_count() == 5,
    "Five alike at best play": five_alike,
    "A d10 that rerolls and explodes": lambda: d10.reroll([1], depth="inf").explode(depth=12),
    "Hits of 3d20 at +5 each": lambda: 3 @ (d20 + 5 >= 21),
}

started = time.perf_counter()
die = ROWS[sys.argv[1]]()
ms = (time.perf_counter() - started) * 1000
chances = {str(int(outcome)): ways / die.denominator() for outcome, ways in die.items()}
print(json.dumps({"ms": ms, "chances": chances, "version": icepool.__version__}))
