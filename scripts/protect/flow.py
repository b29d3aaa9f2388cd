"""Turns a function's statements into a control-flow graph, and finds what each step may read."""

from dataclasses import dataclass, field, replace

from protect.syntax import Function, Node


@dataclass(eq=False)
class Step:
    """"do" goes on to any successor, "test" to the first or second, and "return" to none."""

    kind: str
    line: int
    expression: Node | None = None
    successors: list["Step"] = field(default_factory=list)
    live: set[str] = field(default_factory=set)  # what may be evaluated from here on


@dataclass(frozen=True)
class Jumps:
    on_break: Step
    on_continue: Step
    cases: list[tuple[Node | None, Step]]


class Graph:
    def __init__(self, function: Function, remembered: set[str]) -> None:
        self.steps: list[Step] = []
        self.labels: dict[str, Step] = {}
        end = self.add("return", function.last_line)
        self.entry = self.statement(function.body, end, Jumps(end, end, []))
        self.find_live(remembered)

    def add(self, kind: str, line: int, expression: Node | None = None, *successors: Step) -> Step:
        self.steps.append(Step(kind, line, expression, list(successors)))
        return self.steps[-1]

    def label(self, node: Node) -> Step:
        if node.name not in self.labels:
            self.labels[node.name] = self.add("do", node.line)
        return self.labels[node.name]

    def statement(self, node: Node, after: Step, jumps: Jumps) -> Step:
        """The first step of a statement that is followed by `after`."""
        parts = node.children
        match node.kind:
            case "block":
                for part in reversed(parts):
                    after = self.statement(part, after, jumps)
                return after
            case "if":
                arms = [self.statement(arm, after, jumps) for arm in parts[1:]]
                return self.add("test", node.line, parts[0], *(arms + [after])[:2])
            case "while":
                return self.loop(parts[0], Node("block", 0), parts[1], after, jumps)
            case "do":
                return self.loop(parts[1], Node("block", 0), parts[0], after, jumps).successors[0]
            case "for":
                test = self.loop(parts[1], parts[2], parts[3], after, jumps)
                return self.statement(parts[0], test, jumps)
            case "switch":
                return self.switch(parts[0], parts[1], after, jumps)
            case "case" | "default":
                first = self.statement(parts[-1], after, jumps)
                is_single_value = len(parts) == 2
                jumps.cases.append((parts[0] if is_single_value else None, first))
                return first
            case "label":
                self.label(node).successors.append(self.statement(parts[0], after, jumps))
                return self.label(node)
            case "goto":
                return self.label(node)
            case "break":
                return jumps.on_break
            case "continue":
                return jumps.on_continue
            case "return":
                return self.add("return", node.line, parts[0] if parts else None)
        return self.add("do", node.line, node, after)

    def loop(self, condition: Node, advance: Node, body: Node, after: Step, jumps: Jumps) -> Step:
        test = self.add("test", condition.line, condition)
        again = self.statement(advance, test, jumps)
        inner = replace(jumps, on_break=after, on_continue=again)
        test.successors = [self.statement(body, again, inner), after]
        return test

    def switch(self, subject: Node, body: Node, after: Step, jumps: Jumps) -> Step:
        """A chain of comparisons, so that what is known of the subject picks the case."""
        inner = replace(jumps, on_break=after, cases=[])
        self.statement(body, after, inner)
        defaults = [first for value, first in inner.cases if value is None]
        chain = self.add("do", subject.line, None, *(defaults or [after]))
        compared = subject if subject.kind == "variable" else Node("other", subject.line)
        for value, first in inner.cases:
            if value is not None:
                equal = Node("binary", subject.line, "==", [compared, value])
                chain = self.add("test", subject.line, equal, first, chain)
        return self.add("do", subject.line, subject, chain)

    def find_live(self, remembered: set[str]) -> None:
        """Of the expressions that a path can know: pointers, and those that are remembered."""
        overwritten = {}
        for step in self.steps:
            read = step.expression
            if read and read.kind == "assign" and read.name == "=":
                if read.children[0].kind == "variable":
                    overwritten[step], read = read.children[0].name, read.children[1]
            step.live = {node.key for node in (read.walk() if read else [])
                         if node.key in remembered or (node.kind != "call" and "*" in node.type)}
        changed = True
        while changed:
            changed = False
            for step in self.steps:
                before = len(step.live)
                for successor in step.successors:
                    step.live |= successor.live - {overwritten.get(step, "")}
                changed |= len(step.live) > before
