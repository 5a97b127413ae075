"""The table of levels, written out by brute force. It shares no code with Kletka.

A state is a set of (row, column, digit) triples, packed into one integer. A filled cell keeps its one triple.
"""

from functools import cache
from itertools import combinations, product

BOXES = {4: (2, 2), 6: (2, 3), 8: (2, 4), 9: (3, 3), 12: (3, 4), 16: (4, 4)}
MEDIUM = {"pointing", "box-line", "naked-pair", "hidden-pair"}
HARD = MEDIUM | {"x-wing"}


class Grader:
    def __init__(self, size):
        self.size, span = size, range(size)
        high, wide = BOXES[size]
        self.squares = list(product(span, span))
        self.rows = [frozenset((r, c) for c in span) for r in span]
        self.columns = [frozenset((r, c) for r in span) for c in span]
        self.boxes = [
            frozenset(product(range(r, r + high), range(c, c + wide)))
            for r, c in product(range(0, size, high), range(0, size, wide))
        ]
        self.houses = self.rows + self.columns + self.boxes
        self.cell = {square: self.triples([square], span) for square in self.squares}
        self.digit = [self.triples(self.squares, [d]) for d in span]
        self.area = {house: self.triples(house, span) for house in self.houses}
        self.cell_rules = list(self.cell.values())
        self.house_rules = [area & digit for area in self.area.values() for digit in self.digit]
        self.rules = self.cell_rules + self.house_rules
        self.rivals = dict.fromkeys(range(size**3), 0)
        for rule in self.rules:
            for triple in self.each(rule):
                self.rivals[triple] |= rule ^ 1 << triple
        self.crossings = [
            (self.area[box] & digit, self.area[line] & digit)
            for box, line, digit in product(self.boxes, self.rows + self.columns, self.digit)
            if box & line
        ]

    def triples(self, squares, digits):
        return sum(1 << (r * self.size + c) * self.size + d for r, c in squares for d in digits)

    def each(self, state):
        while state:
            yield state.bit_length() - 1
            state ^= 1 << state.bit_length() - 1

    def start(self, digits):
        state = (1 << self.size**3) - 1
        for cell, digit in enumerate(digits):
            if digit:
                state &= ~self.rivals[cell * self.size + digit - 1]
        return state

    def singles(self, state, rules=None):
        while True:
            before = state
            for rule in rules or self.rules:
                if (state & rule).bit_count() == 1:
                    state &= ~self.rivals[(state & rule).bit_length() - 1]
            if state == before:
                return state

    def solved(self, state):
        return state.bit_count() == self.size**2 and all(state & rule for rule in self.rules)

    def steps(self, state, kinds, whole_pairs=True):
        """The different states that one step of `kinds` leads to."""
        found = {state & ~gone for kind, gone in self.patterns(state, whole_pairs) if kind in kinds}
        return found - {state}

    def patterns(self, state, whole_pairs):
        for box, line in self.crossings:
            if not state & box & ~line:
                yield "pointing", line & ~box
            if not state & line & ~box:
                yield "box-line", box & ~line
        for house, area in self.area.items():
            twos = [square for square in house if (state & self.cell[square]).bit_count() == 2]
            for a, b in combinations(twos, 2):
                both = self.cell[a] | self.cell[b]
                digits = [digit for digit in self.digit if state & both & digit]
                if len(digits) == 2:
                    shared = [h for h in self.houses if {a, b} <= h] if whole_pairs else [house]
                    yield "naked-pair", (self.area[shared[0]] | self.area[shared[-1]]) & sum(digits) & ~both
            for a, b in combinations([d for d in self.digit if (state & area & d).bit_count() == 2], 2):
                squares = {triple // self.size for triple in self.each(state & area & (a | b))}
                if len(squares) == 2:
                    yield "hidden-pair", sum(self.cell_rules[square] for square in squares) & ~(a | b)
        for digit, (bases, covers) in product(
            self.digit, [(self.rows, self.columns), (self.columns, self.rows)]
        ):
            twos = [self.area[line] for line in bases if (state & digit & self.area[line]).bit_count() == 2]
            for a, b in combinations(twos, 2):
                crossed = [self.area[line] for line in covers if state & digit & (a | b) & self.area[line]]
                if len(crossed) == 2:
                    yield "x-wing", sum(crossed) & digit & ~(a | b)

    def finishes(self, digits, kinds):
        state = self.singles(self.start(digits))
        while steps := self.steps(state, kinds):
            for step in steps:
                state &= step
            state = self.singles(state)
        return self.solved(state)

    def fewest(self, digits, kinds, whole_pairs=True):
        """0, 1 or 2 steps, or None."""
        states = {self.singles(self.start(digits))}
        for count in range(3):
            if count:
                states = {self.singles(s) for state in states for s in self.steps(state, kinds, whole_pairs)}
            if any(map(self.solved, states)):
                return count
        return None

    def level(self, digits):
        if not self.finishes(digits, HARD):
            return "expert"
        return {0: "easy", 1: "medium", 2: "medium", None: "hard"}[self.fewest(digits, MEDIUM)]

    def solutions(self, state):
        """0, 1 or, for several, 2."""
        state = self.singles(state)
        if not all(state & rule for rule in self.rules):
            return 0
        choices = [state & rule for rule in self.cell_rules if (state & rule).bit_count() > 1]
        if not choices:
            return 1
        guess = min(choices, key=int.bit_count).bit_length() - 1
        found = self.solutions(state & ~self.rivals[guess])
        return 2 if found == 2 else min(2, found + self.solutions(state ^ 1 << guess))


grader = cache(Grader)
