"""Reads a C file into small trees, one per function, through libclang.

The file is preprocessed first: libclang does not name a node's operator, and the text between
the operands spells it only when no macro is in the way.
"""

import ctypes
import re
import subprocess
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Iterator

from clang import cindex
from clang.cindex import CursorKind

OBJECT_TYPE = "struct SEXPREC *"
TRANSPARENT = {CursorKind.PAREN_EXPR, CursorKind.UNEXPOSED_EXPR, CursorKind.CSTYLE_CAST_EXPR}
ASSIGNMENTS = {CursorKind.BINARY_OPERATOR, CursorKind.COMPOUND_ASSIGNMENT_OPERATOR}
KINDS = {
    CursorKind.ARRAY_SUBSCRIPT_EXPR: "index", CursorKind.BREAK_STMT: "break",
    CursorKind.CASE_STMT: "case", CursorKind.COMPOUND_STMT: "block",
    CursorKind.CONDITIONAL_OPERATOR: "choice", CursorKind.CONTINUE_STMT: "continue",
    CursorKind.DECL_STMT: "block", CursorKind.DEFAULT_STMT: "default", CursorKind.DO_STMT: "do",
    CursorKind.GOTO_STMT: "goto", CursorKind.IF_STMT: "if", CursorKind.INIT_LIST_EXPR: "list",
    CursorKind.LABEL_STMT: "label", CursorKind.MEMBER_REF_EXPR: "member",
    CursorKind.RETURN_STMT: "return", CursorKind.SWITCH_STMT: "switch",
    CursorKind.WHILE_STMT: "while",
}


class UnreadableError(Exception):
    """The file is not C that compiles with the given flags."""


@dataclass(eq=False)
class Node:
    kind: str
    line: int
    name: str = ""  # an operator, number, callee, member, label or variable ("x@offset" if local)
    children: list["Node"] = field(default_factory=list)
    type: str = ""
    signature: str = ""  # of a callee
    is_static: bool = False  # a variable that keeps its value between calls

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()

    @property
    def is_object(self) -> bool:
        return self.type.removesuffix("const").removesuffix("volatile") == OBJECT_TYPE

    @property
    def outlives_call(self) -> bool:
        """Whether this place is in a static variable, or in a struct or array behind a pointer.
        A plain `*result` is how a function hands an object to its caller to protect."""
        if self.kind not in ("member", "index"):
            return self.is_static
        whole = self.children[0]
        return re.search(r"\*\w*$", whole.type) is not None or whole.outlives_call

    @cached_property
    def key(self) -> str:
        """Equal for expressions that are spelled alike over the same variables, and for a == b
        and a != b, since each tells the other's outcome."""
        if not self.children:
            return self.name
        name = self.name.replace("!=", "==")
        return f"{self.kind}{name}({','.join(child.key for child in self.children)})"


@dataclass(eq=False)
class Function:
    name: str
    path: str
    is_static: bool
    returns_object: bool
    parameters: list[Node]
    body: Node
    last_line: int


def presumed(location: Any) -> tuple[str, int]:
    """The file and line before preprocessing."""
    path, line = cindex._CXString(), ctypes.c_uint()
    library = cindex.conf.lib
    library.clang_getPresumedLocation(location, ctypes.byref(path), ctypes.byref(line), None)
    return cindex._CXString.from_result(path), line.value


class Reader:
    def __init__(self, text: bytes) -> None:
        self.text = text

    def between(self, start: Any, end: Any) -> str:
        """The text between two locations, without the preprocessor's line markers."""
        text = self.text[start.offset:end.offset].decode(errors="replace")
        return re.sub(r"\n#.*", "", text).strip()

    def function(self, cursor: Any) -> Function:
        return Function(
            cursor.spelling, presumed(cursor.location)[0],
            cursor.linkage == cindex.LinkageKind.INTERNAL,
            cursor.result_type.get_canonical().spelling == OBJECT_TYPE,
            [self.variable(parameter, 0) for parameter in cursor.get_arguments()],
            self.node(list(cursor.get_children())[-1]), presumed(cursor.extent.end)[1])

    def variable(self, declaration: Any, line: int) -> Node:
        name = declaration.spelling
        is_local = declaration.linkage == cindex.LinkageKind.NO_LINKAGE
        if is_local:
            name += f"@{declaration.location.offset}"
        is_static = not is_local or declaration.storage_class == cindex.StorageClass.STATIC
        return Node("variable", line, name, type=declaration.type.get_canonical().spelling,
                    is_static=is_static)

    def node(self, cursor: Any) -> Node:
        kind = cursor.kind
        children = [child for child in cursor.get_children() if not child.kind.is_reference()]
        if kind in TRANSPARENT and children:
            return self.node(children[-1])
        line = presumed(cursor.location)[1]
        if kind == CursorKind.DECL_REF_EXPR:
            if cursor.referenced.kind == CursorKind.ENUM_CONSTANT_DECL:
                return Node("number", line, str(cursor.referenced.enum_value))
            return self.variable(cursor.referenced, line)
        if kind == CursorKind.VAR_DECL:
            return self.declaration(cursor, children, line)
        if kind == CursorKind.FOR_STMT:
            return Node("for", line, children=self.for_clauses(cursor, children))
        if kind == CursorKind.CXX_UNARY_EXPR or kind.is_declaration():  # sizeof evaluates nothing
            children = []
        node = Node(KINDS.get(kind, "other"), line, children=[self.node(c) for c in children])
        if kind.is_expression():
            node.type = cursor.type.get_canonical().spelling
        self.name_node(node, cursor, children)
        return node

    def name_node(self, node: Node, cursor: Any, children: list[Any]) -> None:
        kind, extent = cursor.kind, cursor.extent
        if kind in ASSIGNMENTS:
            node.name = self.between(children[0].extent.end, children[1].extent.start)
            is_assignment = node.name == "=" or kind != CursorKind.BINARY_OPERATOR
            node.kind = "assign" if is_assignment else "binary"
        elif kind == CursorKind.UNARY_OPERATOR:
            prefix = self.between(extent.start, children[0].extent.start)
            node.name = prefix or self.between(children[0].extent.end, extent.end)
            node.kind = "prefix" if prefix else "postfix"
        elif kind == CursorKind.CALL_EXPR:
            callee = node.children.pop(0)
            node.kind, node.name = "call", callee.key
            node.signature = children[0].type.get_canonical().spelling
            declaration = cursor.referenced
            if declaration is not None and any(
                    self.between(part.extent.start, part.extent.end) == "_Noreturn"
                    for part in declaration.get_children() if part.kind.is_attribute()):
                node.signature += " noreturn"
        elif kind == CursorKind.INTEGER_LITERAL:
            digits = self.between(extent.start, extent.end).rstrip("uUlL")
            node.kind, node.name = "number", str(int(re.sub(r"^0(?=\d)", "0o", digits), 0))
        elif kind == CursorKind.GOTO_STMT:
            node.name = next(cursor.get_children()).spelling
        elif kind in (CursorKind.LABEL_STMT, CursorKind.MEMBER_REF_EXPR):
            node.name = cursor.spelling
        elif not children:
            node.name = self.between(extent.start, extent.end)

    def declaration(self, cursor: Any, children: list[Any], line: int) -> Node:
        """A local's declaration, as an assignment. A static's value outlives the call."""
        is_initialised = children and self.between(
            cursor.location, children[-1].extent.start).endswith("=")
        if not is_initialised or cursor.storage_class == cindex.StorageClass.STATIC:
            return Node("block", line)
        return Node("assign", line, "=", [self.variable(cursor, line), self.node(children[-1])])

    def for_clauses(self, cursor: Any, children: list[Any]) -> list[Node]:
        """Start, condition, step and body; libclang leaves out the empty ones."""
        clauses = [Node("block", 0), Node("number", 0, "1"), Node("block", 0)]
        position, previous = 0, cursor.extent.start
        for child in children[:-1]:
            position += self.between(previous, child.extent.start).count(";")
            clauses[position] = self.node(child)
            position += child.kind == CursorKind.DECL_STMT  # which includes its semicolon
            previous = child.extent.end
        return clauses + [self.node(children[-1])]


def read_functions(path: str, flags: list[str]) -> list[Function]:
    """The functions that the file defines, and those of its own headers."""
    expanded = subprocess.run(["clang", "-E", "-w", "-xc", *flags, path], capture_output=True)
    if expanded.returncode != 0:
        raise UnreadableError(expanded.stderr.decode(errors="replace").strip())
    unit = cindex.Index.create().parse("unit.c", ["-w"], [("unit.c", expanded.stdout)])
    for problem in unit.diagnostics:
        where, line = presumed(problem.location)
        raise UnreadableError(f"{where}:{line}: {problem.spelling}")
    reader = Reader(expanded.stdout)
    return [
        reader.function(cursor) for cursor in unit.cursor.get_children()
        if cursor.kind == CursorKind.FUNCTION_DECL and cursor.is_definition()
        and not cindex.conf.lib.clang_Location_isInSystemHeader(cursor.location)
    ]
