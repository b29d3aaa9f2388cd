"""Walks every path of a function, reports breaches of the discipline, and sums up its effect."""

import linecache
from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Callable, Hashable, Iterator

from protect.api import ANY_CELLS, OBJECT_CELLS, Effect
from protect.expressions import STACK_CALLS, Evaluator, Outcomes
from protect.flow import Graph, Step
from protect.heap import Heap, Object, Pointer, Range, Value, constant, exactly, target
from protect.syntax import OBJECT_TYPE, Function, Node

# Past so many states at one step, only a state with a trait not yet seen there is followed.
EXHAUSTIVE_STATES = 32


@dataclass(frozen=True, order=True)
class Finding:
    path: str
    line: int
    rule: str
    message: str

    @property
    def is_allowed(self) -> bool:
        lines = (linecache.getline(self.path, line) for line in (self.line - 1, self.line))
        return any(f"check-protect: allow {self.rule}" in line for line in lines)


def shown(node: Node) -> str:
    return node.name.split("@")[0].removeprefix("Rf_")


class Walker(Evaluator):
    def __init__(self, function: Function, effect_of: Callable[[Node], Effect]) -> None:
        super().__init__(function)
        self.function = function
        self.effect_of = effect_of
        self.findings: dict[tuple[int, str], Finding] = {}
        self.effect = Effect(returns=False)
        self.last_allocation = ""
        self.allocations = 0

    def report(self, line: int, rule: str, message: str) -> Finding:
        finding = Finding(self.function.path, line, rule, f"{self.function.name}(): {message}")
        return self.findings.setdefault((line, rule), finding)

    def walk(self) -> None:
        heap = Heap()
        for position, parameter in enumerate(self.function.parameters):
            if parameter.is_object:
                heap.places[parameter.name] = heap.create(Object("", parameter=position))
        pending = [(Graph(self.function, self.remembered | self.followed).entry, heap)]
        states: dict[Step, set[Hashable]] = defaultdict(set)
        traits: dict[Step, set[Hashable]] = defaultdict(set)
        while pending:
            step, heap = pending.pop()
            state = heap.settle(step.live | self.lodgings.keys())
            # A loop that pushes or pops has shown all it can after a few iterations.
            if state in states[step] or max(len(heap.stack), heap.popped_below) > self.deepest:
                continue
            states[step].add(state)
            new_traits = heap.traits() - traits[step]
            if len(states[step]) > EXHAUSTIVE_STATES and not new_traits:
                continue
            traits[step] |= new_traits
            pending += self.advance(step, heap)

    def advance(self, step: Step, heap: Heap) -> Iterator[tuple[Step, Heap]]:
        if step.kind == "test" and step.expression:
            for truth, after in self.decide(step.expression, heap):
                yield step.successors[0 if truth else 1], after
            return
        outcomes = self.evaluate(step.expression, heap) if step.expression else [(None, heap)]
        for value, after in outcomes:
            if step.kind == "return":
                self.leave(value, step.line, after)
            yield from ((successor, after.copy()) for successor in step.successors)

    def leave(self, result: Value, line: int, heap: Heap) -> None:
        self.check_escapes(result, line, heap)
        effect = self.effect
        surplus = len(heap.stack) - heap.popped_below
        if heap.depth_known and surplus != 0:
            excess = "PROTECT" if surplus > 0 else "UNPROTECT"
            message = f"returns after {abs(surplus)} {excess} too many"
            if not self.report(line, "imbalance", message).is_allowed:
                surplus = 0  # so that the callers are not blamed as well
        effect = replace(effect, pushes=effect.pushes | {surplus if heap.depth_known else 0})
        returned = target(result) if self.function.returns_object else None
        if returned is not None and heap.objects[returned].parameter is None:
            if not heap.is_reachable(returned, heap.stack):
                effect = replace(effect, fresh=True)
        for number, found in heap.objects.items():
            if found.parameter is None:
                continue
            if found.lost_to:
                effect = replace(effect, exposes=effect.exposes | {found.parameter})
            if heap.is_reachable(number, heap.stack + [returned] * (returned != number)):
                effect = replace(effect, keeps=effect.keeps | {found.parameter})
            elif returned == number:
                effect = replace(effect, same_as=found.parameter)
        self.effect = replace(effect, returns=True, allocates=effect.allocates or heap.allocated)

    def check_escapes(self, result: Value, line: int, heap: Heap) -> None:
        """The collector does not see C memory, nor a pointer to an object's data."""
        escapes = [(heap.places.get(key), at, "is left in C memory")
                   for key, at in self.lodgings.items()]
        if not self.function.returns_object:
            escapes.append((result, line, "has its data returned"))
        for value, at, how in escapes:
            number = target(value)
            if number is None or heap.is_reachable(number, heap.stack):
                continue
            found = heap.objects[number]
            if found.parameter is not None:
                if value is not result:
                    lodges = self.effect.lodges | {found.parameter}
                    self.effect = replace(self.effect, lodges=lodges)
            elif value is result or not found.unprotected_at:  # else it served while protected
                self.report(at, "escape",
                            f"the result of {found.origin} {how}, and nothing keeps it alive")

    def use(self, value: Value, node: Node, heap: Heap) -> None:
        number = target(value)
        if number is None or not heap.objects[number].lost_to:
            return
        found = heap.objects[number]
        if found.parameter is not None:
            self.effect = replace(self.effect, needs=self.effect.needs | {found.parameter})
            return
        subject = f"`{shown(node)}`, from {found.origin}," if node.kind == "variable" else (
            f"the result of {found.origin}")
        if found.unprotected_at:
            self.report(node.line, "use-after-unprotect", f"{subject} is unprotected on line "
                        f"{found.unprotected_at} and used after {found.lost_to} may allocate")
        else:
            self.report(node.line, "unprotected",
                        f"{subject} is not protected while {found.lost_to} may allocate")
        heap.update(number, lost_to="", kept=True)  # one finding for one fault

    def bypass_barrier(self, pointer: Pointer, node: Node) -> None:
        self.report(node.line, "write-barrier", f"writes an object through {pointer.cells}(); "
                    "use SET_STRING_ELT() or SET_VECTOR_ELT()")

    def operands(self, nodes: list[Node], heap: Heap) -> Iterator[tuple[list[Value], Heap]]:
        """C evaluates operands in any order, so each must survive what the others allocate."""
        paths: list[tuple[list[Value], Heap, str]] = [([], heap, "")]
        for node in nodes:
            longer = []
            for values, before, earlier_allocation in paths:
                known, count = set(before.objects), self.allocations
                for value, after in self.evaluate(node, before):
                    number = target(value)
                    if earlier_allocation and number is not None and number not in known:
                        if not after.is_reachable(number, after.stack):
                            after.update(number, lost_to=earlier_allocation)
                    latest = self.last_allocation if self.allocations > count else ""
                    longer.append(([*values, value], after, earlier_allocation or latest))
            paths = longer
        for values, after, _ in paths:
            for value, node in zip(values, nodes):
                self.use(value, node, after)
            yield values, after

    def call(self, node: Node, heap: Heap) -> Outcomes:
        is_indexed = node.name == "R_ProtectWithIndex"
        for arguments, after in self.operands(node.children[:1 if is_indexed else None], heap):
            if node.name in STACK_CALLS or node.name == "R_Reprotect":
                yield self.change_stack(node, arguments, after), after
                continue
            effect = self.effect_of(node)
            self.check_copy(node, arguments)
            self.hand_over_aggregates(node, after)
            if effect.allocates or effect.needs:
                self.allocate(node, effect, arguments, after)
            if effect.returns and not node.signature.endswith(("noreturn", "noreturn))")):
                yield self.result(node, effect, arguments, after), after

    def change_stack(self, node: Node, arguments: list[Value], heap: Heap) -> Value:
        first = target(arguments[0])
        if node.name == "Rf_unprotect":
            count = arguments[0]
            known = 0 if isinstance(count, Range) and count.high <= 0 else exactly(count)
            if known is None:
                heap.forget_depth()
            else:
                heap.pop(known, node.line)
        elif node.name == "Rf_unprotect_ptr":
            if first in heap.stack:
                heap.stack.remove(first)
                heap.release(first, node.line)
            else:
                heap.forget_depth()
        elif node.name == "R_Reprotect":
            slot = exactly(arguments[1])
            if slot is not None and slot < len(heap.stack):
                heap.release(heap.stack[slot], node.line)
                heap.stack[slot] = first
            else:
                heap.update(first, kept=True)
        else:
            for index in node.children[1:]:
                if (index.kind, index.name) == ("prefix", "&"):
                    heap.places[index.children[0].key] = constant(len(heap.stack))
            heap.stack.append(first)
            return arguments[0]
        return None

    def check_copy(self, node: Node, arguments: list[Value]) -> None:
        if shown(node).removeprefix("__builtin_") not in ("memcpy", "memmove"):
            return
        of_objects = any(OBJECT_TYPE in part.type for part in node.children[:2])
        if isinstance(arguments[0], Pointer) and arguments[0].cells and of_objects:
            self.bypass_barrier(arguments[0], node)

    def hand_over_aggregates(self, node: Node, heap: Heap) -> None:
        """A callee that is given a struct or an array may protect the objects in it."""
        for argument in node.children:
            base = argument.children[0] if argument.kind == "prefix" else argument
            for key, value in heap.places.items():
                if base.kind == "variable" and f"({base.name}" in key:
                    self.use(value, node, heap)
                    heap.update(target(value), kept=True)

    def allocate(self, node: Node, effect: Effect, arguments: list[Value], heap: Heap) -> None:
        self.allocations += effect.allocates
        self.last_allocation = f"{shown(node)}() on line {node.line}"
        # A callee that allocates only on its way to an error leaves the caller's objects alone.
        during = heap if effect.allocates else heap.copy()
        during.collect(self.last_allocation, [
            target(value) for position, value in enumerate(arguments)
            if position not in effect.exposes | effect.needs])
        for position, value in enumerate(arguments):
            if position in effect.needs:
                self.use(value, node.children[position], during)

    def result(self, node: Node, effect: Effect, arguments: list[Value], heap: Heap) -> Value:
        numbers = [target(value) for value in arguments]
        origin = f"{shown(node)}() on line {node.line}"
        if len(effect.pushes) > 1:
            heap.forget_depth()
        elif effect.pushes:
            (surplus,) = effect.pushes
            heap.pop(max(0, -surplus), node.line)
            heap.stack += [None] * surplus
        for position in effect.keeps:
            heap.update(numbers[position], kept=True)
        for position in effect.lodges:
            place = f"argument {position} on line {node.line}"
            heap.places[place], self.lodgings[place] = arguments[position], node.line
        if effect.stores:
            heap.store(numbers[effect.stores[0]], numbers[effect.stores[1]])
        if effect.fresh:
            new = heap.create(Object(origin))
            for number in numbers if effect.wraps else []:
                heap.store(number, new.target)
            return new
        if effect.same_as is not None:
            return arguments[effect.same_as]
        if effect.part_of is None:
            return None
        whole = numbers[effect.part_of]
        if not node.is_object:
            cells = node.name if node.name in OBJECT_CELLS | ANY_CELLS else ""
            return Pointer(whole, cells) if cells or whole is not None else None
        if whole is None or heap.objects[whole].parameter is not None:
            return None
        return heap.create(replace(heap.objects[whole], holders=frozenset({whole})))
