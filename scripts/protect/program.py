"""Checks the functions of several files together, callees first, so that effects are known."""

from collections import defaultdict
from functools import partial
from os.path import commonprefix

from protect.api import Effect, external_effect
from protect.paths import Finding, Walker
from protect.syntax import Function, Node

MOST_ROUNDS = 4


class Program:
    def __init__(self, units: list[list[Function]]) -> None:
        self.exported: dict[str, list[Function]] = defaultdict(list)
        for function in (f for unit in units for f in unit if not f.is_static):
            self.exported[function.name].append(function)
        self.scopes: dict[Function, dict[str, Function]] = {}
        for unit in units:
            self.scopes |= dict.fromkeys(unit, {function.name: function for function in unit})
        self.effects: dict[Function, Effect] = {}
        self.findings: dict[Function, list[Finding]] = {}
        self.started: set[Function] = set()
        self.assumed: dict[Function, Effect] = {}

    def effect_of(self, caller: Function, call: Node) -> Effect:
        # Separately linked programs may export the same name: the nearest one that fits is meant.
        fitting = [f for f in self.exported[call.name] if len(f.parameters) <= len(call.children)]
        fitting.sort(key=lambda f: len(commonprefix([f.path, caller.path])))
        callee = self.scopes[caller].get(call.name, fitting[-1] if fitting else None)
        if callee is None:
            return external_effect(call)
        self.check(callee)
        if callee not in self.findings:  # recursion: take what the last round found
            self.assumed[callee] = self.effects.setdefault(callee, Effect())
        return self.effects[callee]

    def check(self, function: Function) -> None:
        if function not in self.started:
            self.started.add(function)
            walker = Walker(function, partial(self.effect_of, function))
            walker.walk()
            self.effects[function] = walker.effect
            self.findings[function] = list(walker.findings.values())

    def check_all(self) -> list[Finding]:
        for _ in range(MOST_ROUNDS):
            self.started, self.findings, self.assumed = set(), {}, {}
            for function in self.scopes:
                self.check(function)
            if all(self.effects[callee] == effect for callee, effect in self.assumed.items()):
                break
        found = {finding for findings in self.findings.values() for finding in findings}
        return sorted(finding for finding in found if not finding.is_allowed)
