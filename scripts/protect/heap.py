"""The model of R's heap along one path: the protection stack, new objects, and what C holds."""

from dataclasses import dataclass, field, replace
from math import inf
from typing import Hashable

NEAR_TOP = 3


@dataclass(frozen=True)
class Range:
    """An integer within bounds; also a PROTECT_INDEX, as its place on the stack."""

    low: float = -inf
    high: float = inf


@dataclass(frozen=True)
class Pointer:
    """An object, or its data. `target` is None when the collector cannot take it."""

    target: int | None
    cells: str = ""  # the accessor, when it points to data that may hold objects


@dataclass(frozen=True)
class Nil:
    """R_NilValue."""


Value = Range | Pointer | Nil | None


@dataclass(frozen=True)
class Object:
    origin: str = field(compare=False)  # for messages
    parameter: int | None = None  # the caller protects these; they are followed for its sake
    holders: frozenset[int] = frozenset()
    kept: bool = False  # something outside the function holds it
    unprotected_at: int = field(default=0, compare=False)
    lost_to: str = ""  # the call that may have collected it


@dataclass
class Heap:
    stack: list[int | None] = field(default_factory=list)
    depth_known: bool = True
    popped_below: int = 0  # entries taken from the caller's part of the stack
    allocated: bool = False
    objects: dict[int, Object] = field(default_factory=dict)
    places: dict[str, Value] = field(default_factory=dict)
    facts: dict[str, bool] = field(default_factory=dict)  # the outcomes of conditions

    def copy(self) -> "Heap":
        return replace(self, stack=list(self.stack), objects=dict(self.objects),
                       places=dict(self.places), facts=dict(self.facts))

    def create(self, new: Object) -> Pointer:
        number = max(self.objects, default=0) + 1
        self.objects[number] = new
        return Pointer(number)

    def update(self, number: int | None, **changes: object) -> None:
        if number is not None:
            self.objects[number] = replace(self.objects[number], **changes)

    def store(self, item: int | None, container: int | None) -> None:
        if container is None or self.objects[container].parameter is not None:
            self.update(item, kept=True)
        elif item is not None:
            self.update(item, holders=self.objects[item].holders | {container})

    def with_holders(self, number: int) -> set[int]:
        found, pending = {number}, [number]
        while pending:
            more = self.objects[pending.pop()].holders - found
            found |= more
            pending += more
        return found

    def is_reachable(self, number: int, roots: list[int | None]) -> bool:
        return any(holder in roots or self.objects[holder].kept
                   for holder in self.with_holders(number))

    def collect(self, culprit: str, spared: list[int | None]) -> None:
        """An allocation: whatever neither the stack nor the callee reaches may be gone."""
        self.allocated = True
        for number, found in list(self.objects.items()):
            if not found.lost_to and not self.is_reachable(number, self.stack + spared):
                self.update(number, lost_to=culprit if found.parameter is None else "a call")

    def pop(self, count: int, line: int) -> None:
        self.popped_below += max(0, count - len(self.stack))
        for _ in range(min(count, len(self.stack))):
            self.release(self.stack.pop(), line)

    def release(self, number: int | None, line: int) -> None:
        for held, found in list(self.objects.items()):
            if found.parameter is None and number in self.with_holders(held):
                self.update(held, unprotected_at=line)

    def forget_depth(self) -> None:
        for number in self.stack:
            self.update(number, kept=True)
        self.stack, self.depth_known = [], False

    def forget(self, place: str) -> None:
        """Drops what was known of a place and of everything spelled with it."""
        self.places = {key: value for key, value in self.places.items() if place not in key}
        self.facts = {key: truth for key, truth in self.facts.items() if place not in key}

    def settle(self, live: set[str]) -> Hashable:
        """Drops what can no longer matter and renumbers the rest, so that like paths merge."""
        self.places = {key: value for key, value in sorted(self.places.items()) if key in live}
        self.facts = {key: truth for key, truth in self.facts.items() if key in live}
        held = [target(value) for value in self.places.values()]
        held += [number for number, found in self.objects.items() if found.parameter is not None]
        ancestry = {number: self.with_holders(number) for number in held if number is not None}
        held += [number for number in self.stack if any(number in up for up in ancestry.values())]
        order = dict.fromkeys(number for number in held if number is not None)
        new = {number: position for position, number in enumerate(order)}
        self.objects = {
            position: replace(
                self.objects[number], kept=self.is_reachable(number, []),
                holders=frozenset(new[up] for up in self.with_holders(number) if up in new))
            for number, position in new.items()}
        self.stack = [None if number is None else new.get(number) for number in self.stack]
        for key, value in self.places.items():
            if isinstance(value, Pointer) and value.target is not None:
                self.places[key] = replace(value, target=new[value.target])
        return (tuple(self.stack), self.depth_known, self.popped_below, self.allocated,
                tuple(self.objects.values()), tuple(self.places.items()),
                frozenset(self.facts.items()))

    def traits(self) -> set[Hashable]:
        """The state taken apart: how each object stands, and each number and fact at this depth."""
        def standing(number: int) -> Hashable:
            found, holders = self.objects[number], self.with_holders(number)
            near_top = tuple(entry in holders for entry in self.stack[-NEAR_TOP:])
            is_protected = not holders.isdisjoint(self.stack)
            return is_protected, near_top, found.parameter, found.kept, bool(found.lost_to)

        depth = len(self.stack), self.depth_known, self.popped_below
        traits: set[Hashable] = {depth, self.allocated, *map(standing, self.objects)}
        traits |= {(depth, fact) for fact in self.facts.items()}
        for key, value in self.places.items():
            number = target(value)
            traits.add((key, value, depth) if number is None else (key, standing(number)))
        return traits


def target(value: Value) -> int | None:
    return value.target if isinstance(value, Pointer) else None


def exactly(value: Value) -> int | None:
    return int(value.low) if isinstance(value, Range) and value.low == value.high else None


def constant(value: int) -> Range:
    return Range(value, value)
