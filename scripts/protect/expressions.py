"""Evaluates C expressions over the model of the heap, forking wherever a condition is open.

Integers and conditions are followed only where they decide a PROTECT or an UNPROTECT, which keeps
the number of paths small.
"""

from abc import ABC, abstractmethod
from typing import Iterator

from protect.heap import Heap, Nil, Pointer, Range, Value, constant, exactly, target
from protect.syntax import Function, Node

Outcomes = Iterator[tuple[Value, Heap]]
Branches = Iterator[tuple[bool, Heap]]

STACK_CALLS = {"Rf_protect", "Rf_unprotect", "R_ProtectWithIndex", "Rf_unprotect_ptr"}
COMPARISONS = {"==", "!=", "<", "<=", ">", ">="}
FOLLOWED_ITERATIONS = 8


def deciding_expressions(function: Function) -> Iterator[Node]:
    """The counts given to UNPROTECT, and the conditions around the stack's operations."""
    for node in function.body.walk():
        if node.kind == "call" and node.name == "Rf_unprotect":
            yield node.children[0]
        elif node.kind in ("if", "while", "for", "do", "switch", "choice"):
            if any(inner.name in STACK_CALLS for inner in node.walk()):
                yield node.children[1 if node.kind in ("for", "do") else 0]


class Evaluator(ABC):
    def __init__(self, function: Function) -> None:
        deciding = [node for root in deciding_expressions(function) for node in root.walk()]
        self.followed = {node.name for node in deciding if node.kind == "variable"}
        for node in function.body.walk():  # a count may be put together from other variables
            if node.kind == "assign" and node.children[0].name in self.followed:
                deciding += node.children[1].walk()
        self.followed |= {node.name for node in deciding if node.kind == "variable"}
        self.remembered = {node.key for node in deciding if node.kind != "other"}
        self.followed |= {  # each PROTECT_INDEX
            part.name for node in function.body.walk() if node.name == "R_Reprotect"
            for part in node.children[1].walk() if part.kind == "variable"}
        pushes = sum(node.name in STACK_CALLS for node in function.body.walk())
        self.deepest = pushes + FOLLOWED_ITERATIONS
        self.lodgings: dict[str, int] = {}  # places that outlive the call, and where each is set

    @abstractmethod
    def call(self, node: Node, heap: Heap) -> Outcomes: ...

    @abstractmethod
    def operands(self, nodes: list[Node], heap: Heap) -> Iterator[tuple[list[Value], Heap]]: ...

    @abstractmethod
    def use(self, value: Value, node: Node, heap: Heap) -> None: ...

    @abstractmethod
    def bypass_barrier(self, pointer: Pointer, node: Node) -> None: ...

    def evaluate(self, node: Node, heap: Heap) -> Outcomes:
        parts = node.children
        match node.kind, node.name:
            case "number", _:
                yield constant(int(node.name)), heap
            case "variable", "R_NilValue":
                yield Nil(), heap
            case "variable", _:
                self.use(heap.places.get(node.name), node, heap)
                yield heap.places.get(node.name), heap
            case "call", _:
                yield from self.call(node, heap)
            case "assign", "=":
                yield from self.assignment(parts[0], parts[1], heap)
            case "assign", operator:
                yield from self.assignment(parts[0], Node("binary", 0, operator[:-1], parts), heap)
            case "prefix" | "postfix", "++" | "--":
                before = heap.places.get(parts[0].key)
                change = Node("binary", 0, node.name[0], [parts[0], Node("number", 0, "1")])
                for value, after in self.assignment(parts[0], change, heap):
                    yield (value if node.kind == "prefix" else before), after
            case "choice", _:
                for truth, after in self.decide(parts[0], heap):
                    yield from self.evaluate(parts[1 if truth else 2], after)
            case "binary", ",":
                for _, after in self.evaluate(parts[0], heap):
                    yield from self.evaluate(parts[1], after)
            case ("prefix", "!") | ("binary", "&&" | "||"):
                yield from self.truth_value(node, heap)
            case "binary", operator if operator in COMPARISONS:
                yield from self.truth_value(node, heap)
            case "prefix", "&":
                yield from self.address(parts[0], heap)
            case _:
                for values, after in self.operands(parts, heap):
                    yield self.combine(node, values, after), after

    def combine(self, node: Node, values: list[Value], heap: Heap) -> Value:
        if node.kind == "list":
            for value in values:
                heap.update(target(value), kept=True)
        elif node.kind == "binary" and node.name in "+-":
            pointers = [value for value in values if isinstance(value, Pointer)]
            if len(pointers) == 1:
                return pointers[0]
            left, right = map(exactly, values)
            if left is not None and right is not None:
                result = left + right if node.name == "+" else left - right
                return constant(result) if abs(result) <= self.deepest + 1 else None
        elif node.is_object and node.key in heap.places:
            self.use(heap.places[node.key], node, heap)
            return heap.places[node.key]
        return None

    def truth_value(self, node: Node, heap: Heap) -> Outcomes:
        """As a value, a condition forks only if its outcome or the calls in it can matter."""
        if node.key in self.remembered or any(part.kind == "call" for part in node.walk()):
            return ((constant(truth), after) for truth, after in self.decide(node, heap))
        return ((None, after) for _, after in self.operands(node.children, heap))

    def address(self, place: Node, heap: Heap) -> Outcomes:
        if place.kind == "index":
            yield from ((values[0], after) for values, after in self.operands(place.children, heap))
            return
        for value, after in self.evaluate(place, heap):
            after.update(target(value), kept=True)
            after.forget(place.key)
            yield None, after

    def assignment(self, place: Node, source: Node, heap: Heap) -> Outcomes:
        for values, after in self.operands([*place.children, source], heap):
            value = values[-1]
            if place.is_object and place.children:
                if isinstance(values[0], Pointer) and values[0].cells:
                    self.bypass_barrier(values[0], place)
                    after.store(target(value), target(values[0]))
            after.forget(place.key)
            if place.name in self.followed or isinstance(value, Pointer):
                after.places[place.key] = value
            if target(value) is not None and place.outlives_call:
                self.lodgings[place.key] = place.line
            yield value, after

    def decide(self, node: Node, heap: Heap) -> Branches:
        parts = node.children
        if (node.kind, node.name) == ("prefix", "!"):
            yield from ((not truth, after) for truth, after in self.decide(parts[0], heap))
        elif node.kind == "binary" and node.name in ("&&", "||"):
            for truth, after in self.decide(parts[0], heap):
                if truth == (node.name == "&&"):
                    yield from self.decide(parts[1], after)
                else:
                    yield truth, after
        elif node.kind == "binary" and node.name in COMPARISONS:
            yield from self.compare(node, node.key, heap)
        elif node.kind == "call" and node.name == "Rf_isNull":
            is_nil = Node("binary", 0, "==", [parts[0], Node("variable", 0, "R_NilValue")])
            yield from self.compare(is_nil, node.key, heap)
        else:
            is_true = Node("binary", 0, "!=", [node, Node("number", 0, "0")])
            yield from self.compare(is_true, node.key, heap)

    def compare(self, node: Node, key: str, heap: Heap) -> Branches:
        inverted = node.name == "!="
        for (left, right), after in self.operands(node.children, heap):
            holds = after.facts.get(key, known_outcome(node.name, left, right))
            if holds is not None:
                yield holds != inverted, after
                continue
            for holds, branch in ((True, after.copy()), (False, after)):
                if key in self.remembered:
                    branch.facts[key] = holds
                    self.narrow(node, holds, [left, right], branch)
                yield holds != inverted, branch

    def narrow(self, node: Node, holds: bool, values: list[Value], heap: Heap) -> None:
        """Bounds a variable that was compared with a known number."""
        for side, place in enumerate(node.children):
            bound, own = exactly(values[1 - side]), values[side] or Range()
            if place.name not in self.followed or bound is None or not isinstance(own, Range):
                continue
            if node.name in ("==", "!="):
                if not holds and (place.type, bound) != ("_Bool", 0):
                    continue
                allowed = constant(bound if holds else 1)
            else:
                is_below = (("<" in node.name) == (side == 0)) == holds
                strict = ("=" in node.name) != holds
                allowed = Range(high=bound - strict) if is_below else Range(low=bound + strict)
            heap.places[place.name] = Range(max(own.low, allowed.low), min(own.high, allowed.high))


def known_outcome(operator: str, left: Value, right: Value) -> bool | None:
    """Whether the comparison holds, taking != as ==; None when that is open."""
    if isinstance(left, Range) and isinstance(right, Range):
        if operator in ("==", "!="):
            if left.high < right.low or right.high < left.low:
                return False
            return True if exactly(left) is not None and left == right else None
        if ">" in operator:
            left, right = right, left
        slack = "=" in operator
        if left.high < right.low + slack:
            return True
        return False if left.low >= right.high + slack else None
    if isinstance(left, Nil) and isinstance(right, Nil):
        return True
    if left is not None and right is not None and type(left) is not type(right):
        return False  # a new object is neither NULL nor R_NilValue
    return None
