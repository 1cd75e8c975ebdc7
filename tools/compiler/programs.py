"""Random GLSL programs whose results are defined, each with a Python twin.

A piece of a program is its text and a closure that runs it. Integers wrap, floats
stay exact, and the rules of docs/shaders.md settle what GLSL leaves open: zeroed
variables, clamped subscripts, and operands from left to right.
"""

import copy
import operator
import random
from dataclasses import dataclass, field
from typing import Any, Callable

Memory = dict[int, Any]
Run = Callable[[Memory], Any]
Piece = tuple[str, Run]  # an l-value's closure gives a container and a key

HEADER = """#version 330
uniform int u_frame;
uniform int FOLDED = 0, THREE = 3;
struct S { int a; int b[2]; float f; };
out vec4 color;
int deep(int k) { %s return k; }
""" % " ".join(f"if (k == {1000 + 3 * n}) return {n};" for n in range(75))

LENGTHS = {"ivec3": 3, "int[4]": 4, "int[160]": 160}
ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul,
              "&": operator.and_, "|": operator.or_, "^": operator.xor}
COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt,
               "==": operator.eq, "!=": operator.ne}


class Discarded(Exception):
    """The pixel keeps its clear colour."""


def wrap(number: int) -> int:
    return (number + 2**31) % 2**32 - 2**31


def zero(kind: str) -> Any:
    return [0, [0, 0], 0.0] if kind == "S" else [0] * LENGTHS[kind] if kind in LENGTHS else 0


def numbers(value: Any) -> list[int]:
    return [n for part in value for n in numbers(part)] if isinstance(value, list) else [int(value * 4) if isinstance(value, float) else value]


def load(place: Piece) -> Piece:
    def run(memory: Memory) -> Any:
        container, key = place[1](memory)
        return copy.deepcopy(container[key]) if isinstance(container[key], list) else container[key]
    return place[0], run


def combine(template: str, function: Callable[..., Any], *parts: Piece) -> Piece:
    runs = [run for _, run in parts]
    return template.format(*(text for text, _ in parts)), lambda m: function(*[run(m) for run in runs])


def constant(value: int) -> Piece:
    return str(value), lambda m: value


def assign(place: Piece, sign: str, value: Piece) -> Piece:
    def run(memory: Memory) -> Any:
        container, key = place[1](memory)
        given = value[1](memory)
        container[key] = wrap(ARITHMETIC[sign](container[key], given)) if sign else given
        return container[key]
    return f"{place[0]} {sign}= {value[0]}", run


def sequence(pieces: list[Piece]) -> Piece:
    """A statement's closure gives None, "break", "continue" or ("return", value)."""
    def run(memory: Memory) -> Any:
        for _, step in pieces:
            if jump := step(memory):
                return jump
        return None
    return " ".join(text for text, _ in pieces), run


def statement(expression: Piece) -> Piece:
    return combine("{};", lambda _: None, expression)


@dataclass
class Variable:
    name: str
    kind: str
    slot: int
    writable: bool = True

    def place(self) -> Piece:
        return self.name, lambda m: (m, self.slot)


@dataclass
class Function:
    name: str
    parameters: list[tuple[str, Variable]]
    body: Run


@dataclass
class Generator:
    chance: random.Random
    prefix: str
    deep_calls: int  # how many more calls may reach past llvmpipe's nesting limit
    scopes: list[dict[str, Variable]] = field(default_factory=lambda: [{}])
    functions: list[Function] = field(default_factory=list)
    jumps: tuple[str, ...] = ()
    slots: int = 0
    statements: int = 0
    calls: int = 3

    def declare(self, kind: str, writable: bool = True) -> Variable:
        names = [name for name in "abcdefghijk" if name not in self.scopes[-1]]
        name = self.chance.choice(names[:4])
        self.slots += 1
        variable = Variable(self.prefix + name if len(self.scopes) == 1 else name, kind, self.slots, writable)
        self.scopes[-1][name] = variable
        return variable

    def visible(self, writable: bool) -> list[Variable]:
        named = {v.name: v for scope in self.scopes for v in scope.values()}
        return [v for v in named.values() if v.writable or not writable]

    def element(self, base: Piece, length: int, depth: int) -> Piece:
        index = self.integer(depth - 1) if depth and self.chance.random() < 0.6 else constant(self.chance.randrange(length))
        if not index[0].isdigit() or int(index[0]) >= length:
            mask = 255 if length > 4 else 7
            index = combine(f"({{}} + u_frame & {mask}) - 1", lambda i: (i & mask) - 1, index)

        def run(memory: Memory) -> Any:
            container, key = base[1](memory)
            at = min(max(index[1](memory), 0), length - 1)
            return Element(container, key), at
        return f"{base[0]}[{index[0]}]", run

    def part(self, variable: Variable, depth: int) -> Piece:
        """An l-value of type int."""
        base = variable.place()
        if variable.kind == "S":
            return member(base, ".a", 0) if self.chance.random() < 0.5 else self.element(member(base, ".b", 1), 2, depth)
        if variable.kind == "ivec3" and self.chance.random() < 0.6:
            at = self.chance.randrange(3)
            return member(base, "." + "xyz"[at], at)
        return base if variable.kind == "int" else self.element(base, LENGTHS[variable.kind], depth)

    def place(self, depth: int, writable: bool = True) -> Piece:
        return self.part(self.chance.choice([v for v in self.visible(writable) if v.kind != "float"]), depth)

    def real_places(self) -> list[Piece]:
        return [member(v.place(), ".f", 2) if v.kind == "S" else v.place() for v in self.visible(True) if v.kind in ("S", "float")]

    def real(self, depth: int) -> Piece:
        """A multiple of 1/4, from -64 to 64."""
        pick = self.chance.random()
        if pick < 0.4 and self.real_places():
            return combine("{}", float, load(self.chance.choice(self.real_places())))
        if pick < 0.7 or depth <= 0:
            return combine("(float({} & 63) / 4.0)", lambda a: (a & 63) / 4, self.integer(depth - 1))
        return combine("clamp({} * 2.0 - max({}, 1.5), -64.0, 64.0)", lambda a, b: min(max(a * 2 - max(b, 1.5), -64.0), 64.0),
                       self.real(depth - 1), self.real(depth - 1))

    def condition(self, depth: int) -> Piece:
        pick = self.chance.random()
        if depth > 0 and pick < 0.25:
            (left, a), (right, b) = self.condition(depth - 1), self.condition(depth - 1)
            if pick < 0.13:
                return f"({left} && {right})", lambda m: a(m) and b(m)
            return f"(!({left}) || {right})", lambda m: not a(m) or b(m)
        sign = self.chance.choice(list(COMPARISONS))
        if pick > 0.9:
            return combine(f"{{}} {sign} {{}}", COMPARISONS[sign], self.real(depth - 1), self.real(0))
        bound = self.chance.randrange(4)
        return combine(f"({{}} + x & 3) {sign} {bound}", lambda a, x: COMPARISONS[sign](a + x & 3, bound), self.integer(depth - 1), ("", lambda m: m[0]))

    def call(self, depth: int) -> Piece:
        function = self.chance.choice(self.functions)
        free = [v for v in self.visible(True) if v.kind != "float"]
        self.chance.shuffle(free)
        if len(free) < len(function.parameters):
            return constant(2)
        self.calls -= 1
        arguments = [self.integer(depth - 1) if mode == "in" else self.part(free.pop(), depth - 1) for mode, _ in function.parameters]

        def run(memory: Memory) -> Any:
            values, places = [], []
            for (mode, parameter), (_, argument) in zip(function.parameters, arguments):
                given = argument(memory)
                values.append(given if mode == "in" else given[0][given[1]] if mode == "inout" else 0)
                places += [] if mode == "in" else [(given, parameter.slot)]
            memory.update(zip((parameter.slot for _, parameter in function.parameters), values))
            result = function.body(memory)[1]
            for (container, key), slot in places:
                container[key] = memory[slot]
            return result
        return f"{function.name}({', '.join(text for text, _ in arguments)})", run

    def side_effect(self, depth: int) -> Piece:
        pick = self.chance.random()
        if pick < 0.3 and self.functions and self.calls > 0:
            return self.call(depth)
        place = self.place(depth - 1)
        if pick < 0.5:
            return combine("{}", lambda a: wrap(a - 1), (f"{place[0]}++", assign(place, "+", constant(1))[1]))
        if pick < 0.55:
            return f"--{place[0]}", assign(place, "-", constant(1))[1]
        return assign(place, self.chance.choice(["", "", "+", "*", "^"]), self.integer(depth - 1))

    def integer(self, depth: int) -> Piece:
        pick = self.chance.random() * (1 if depth > 0 else 0.3)
        if pick < 0.17:
            return load(self.place(depth, False))
        if pick < 0.3:
            return self.chance.choice([("x", lambda m: m[0]), ("FOLDED", lambda m: 0), ("THREE", lambda m: 3), constant(self.chance.choice([0, 1, 2, 5, 31]))])
        if pick < 0.65:
            sign = self.chance.choice("++-**&|^")
            return combine(f"({{}} {sign} {{}})", lambda a, b: wrap(ARITHMETIC[sign](a, b)), self.integer(depth - 1), self.integer(depth - 1))
        if pick < 0.8:
            return combine("({})", lambda a: a, self.side_effect(depth))
        if pick < 0.86:
            (test, a), (yes, b), (no, c) = self.condition(depth - 1), self.integer(depth - 1), self.integer(depth - 1)
            return f"({test} ? {yes} : {no})", lambda m: b(m) if a(m) else c(m)
        if pick < 0.89:
            return combine("int({} * 4.0)", lambda a: int(a * 4), self.real(depth - 1))
        if pick < 0.94 and self.deep_calls > 0:
            self.deep_calls -= 1
            return combine("deep(1000 + ({} + 31 * x & 255))", lambda a, x: deep(a + 31 * x & 255), self.integer(depth - 1), ("", lambda m: m[0]))
        forms: list[tuple[str, Callable[[int, int], int]]] = [
            ("(({} & 1023) / (({} & 7) + 1))", lambda a, b: (a & 1023) // ((b & 7) + 1)),
            ("(({} & 1023) % (({} & 7) + 1))", lambda a, b: (a & 1023) % ((b & 7) + 1)),
            ("({} >> ({} & 7))", lambda a, b: a >> (b & 7)), ("min({}, {})", min),
            ("({}, {})", lambda a, b: b), ("ivec2({}, {}).x", lambda a, b: a)]
        template, function = self.chance.choice(forms)
        return combine(template, function, self.integer(depth - 1), self.integer(depth - 1))

    def value(self, kind: str) -> Piece:
        twins = [v for v in self.visible(False) if v.kind == kind]
        if kind in ("int", "float"):
            return self.integer(2) if kind == "int" else self.real(2)
        if twins and self.chance.random() < 0.5:
            return load(self.chance.choice(twins).place())
        if kind == "S":
            return combine("S({}, int[]({}, 7), {})", lambda a, b, f: [a, [b, 7], f], self.integer(1), self.integer(1), self.real(0))
        count = LENGTHS[kind]
        return combine(f"{kind}({', '.join(['{}'] * count)})", lambda *all: list(all), *(self.integer(self.chance.randrange(2)) for _ in range(count)))

    def declaration(self) -> Piece:
        kind = self.chance.choices(["int", "float", "ivec3", "int[4]", "S", "int[160]"], [8, 2, 3, 3, 3, 0.3])[0]
        unset = kind == "int[160]" or self.chance.random() < 0.3
        value = ("", lambda m: zero(kind)) if unset else self.value(kind)
        variable = self.declare(kind)
        return f"{kind} {variable.name}{'' if unset else ' = '}{value[0]};", statement(assign(variable.place(), "", value))[1]

    def block(self, depth: int, jumps: tuple[str, ...], exits: bool = False) -> Piece:
        outer, self.jumps = self.jumps, jumps
        self.scopes.append({})
        pieces = [self.statement(depth - 1) for _ in range(self.chance.choice([1, 1, 2, 3]))]
        if exits:
            pieces.append(self.jump())
        self.scopes.pop()
        self.jumps = outer
        text, run = sequence(pieces)
        return "{ " + text + " }", run

    def jump(self) -> Piece:
        word = self.chance.choice(self.jumps * 3 + ("return",))
        if word != "return":
            return f"{word};", lambda m: word
        if self.chance.random() < 0.1:
            return "discard;", discard
        return combine("return {};", lambda a: ("return", a), self.integer(1))

    def loop(self, depth: int) -> Piece:
        form = self.chance.choice(["for", "for", "while", "do", "declared"])
        limit = self.chance.choice([constant(2), constant(3), ("THREE", lambda m: 3), ("(x & 3)", lambda m: m[0] & 3), ("x / 2", lambda m: m[0] // 2)])
        self.scopes.append({})
        counter = self.declare("int", False)
        also = self.condition(1) if self.chance.random() < 0.2 else ("", lambda m: True)
        extra = self.side_effect(1) if form == "for" and self.chance.random() < 0.2 else ("", lambda m: None)
        body = self.block(depth, ("break", "continue"))
        self.scopes.pop()
        i, rest = counter.name, f"< {limit[0]}{' && ' if also[0] else ''}{also[0]}"
        text = {"for": f"for (int {i} = 0; {i} {rest}; {extra[0]}{', ' if extra[0] else ''}{i}++) {body[0]}",
                "while": f"{{ int {i} = -1; while (++{i} {rest}) {body[0]} }}",
                "declared": f"{{ int {i} = -1; while (bool more = ++{i} {rest}) {body[0]} }}",
                "do": f"{{ int {i} = 0; do {body[0]} while (++{i} {rest}); }}"}[form]

        def run(memory: Memory) -> Any:
            memory[counter.slot] = 0
            while (form == "do" and memory[counter.slot] == 0) or (memory[counter.slot] < limit[1](memory) and also[1](memory)):
                jump = body[1](memory)
                if jump and jump != "continue":
                    return None if jump == "break" else jump
                extra[1](memory)
                memory[counter.slot] += 1
            return None
        return text, run

    def switch(self, depth: int) -> Piece:
        selector = combine("{} + x & 3", lambda a, x: a + x & 3, self.integer(1), ("", lambda m: m[0]))
        labels = self.chance.sample([0, 1, 2, 3, None], self.chance.randrange(1, 4))
        cases = [self.block(depth, ("break",) * 3 + self.jumps, self.chance.random() < 0.6) for _ in labels]
        text = " ".join(f"{'default' if label is None else f'case {label}'}: {case[0]}" for label, case in zip(labels, cases))

        def run(memory: Memory) -> Any:
            value = selector[1](memory)
            label = value if value in labels else None
            jump = sequence(cases[labels.index(label):])[1](memory) if label in labels else None
            return None if jump == "break" else jump
        return f"switch ({selector[0]}) {{ {text} }}", run

    def statement(self, depth: int) -> Piece:
        self.statements -= 1
        pick = self.chance.random() * (1 if depth > 0 and self.statements > 0 else 0.5)
        if pick < 0.14 and len(self.scopes[-1]) < 7:
            return self.declaration()
        if pick < 0.19:
            variable = self.chance.choice([v for v in self.visible(True) if v.kind != "int[160]"])
            return statement(assign(variable.place(), "", self.value(variable.kind)))
        if pick < 0.5:
            return statement(self.side_effect(3))
        if pick < 0.72:
            return self.loop(depth)
        if pick < 0.8:
            return self.switch(depth)
        test, yes = self.condition(1), self.block(depth, self.jumps, self.chance.random() < 0.5)
        no = self.block(depth, self.jumps) if self.chance.random() < 0.3 else ("", lambda m: None)
        return f"if ({test[0]}) {yes[0]}{' else ' if no[0] else ''}{no[0]}", lambda m: (yes if test[1](m) else no)[1](m)

    def checksum(self) -> Piece:
        """Every variable in sight counts."""
        total = constant(1)
        for variable in self.visible(True):
            name = variable.name
            parts = {"int": [name], "float": [f"int({name} * 4.0)"], "S": [f"{name}.a", f"{name}.b[0]", f"{name}.b[1]", f"int({name}.f * 4.0)"]}.get(
                variable.kind, [f"{name}[{i}]" for i in range(min(LENGTHS.get(variable.kind, 0), 4))])
            for i, text in enumerate(parts):
                total = combine("({} * 31 + {})", lambda a, b: wrap(a * 31 + b), total, (text, component(variable, i)))
        return total

    def function(self, name: str, modes: list[str], statements: int) -> str:
        self.scopes.append({})
        parameters = [(mode, self.declare("int")) for mode in modes]
        self.statements = statements
        pieces = []
        while self.statements > 0:
            pieces.append(self.statement(3))
        text, run = sequence(pieces + [combine("return {};", lambda a: ("return", a), self.checksum())])
        self.scopes.pop()
        self.functions.append(Function(name, parameters, run))
        return f"int {name}({', '.join(f'{mode} int {v.name}' for mode, v in parameters)}) {{ {text} }}\n"


@dataclass
class Element:
    """The elements of whatever an l-value holds at the time, which may have been replaced."""
    container: Any
    key: Any

    def __getitem__(self, index: int) -> Any:
        return self.container[self.key][index]

    def __setitem__(self, index: int, value: Any) -> None:
        self.container[self.key][index] = value


def member(base: Piece, suffix: str, index: int) -> Piece:
    return base[0] + suffix, lambda m: (Element(*base[1](m)), index)


def component(variable: Variable, index: int) -> Run:
    return lambda m: numbers(m[variable.slot])[index]


def deep(offset: int) -> int:
    return offset // 3 if offset % 3 == 0 and offset < 225 else 1000 + offset


def discard(_: Memory) -> None:
    raise Discarded


def generate(seed: int, name: str, is_deep: bool) -> tuple[str, Callable[[int], int]]:
    """Returns the text of `int NAME(int)`, which reads the global x, and its twin."""
    generator = Generator(random.Random(seed), f"{name}_", 0)
    total = generator.declare("int")
    text = f"int {total.name} = 1;\n"
    if generator.chance.random() < 0.6:
        modes = generator.chance.choices(["in", "in", "out", "inout"], k=generator.chance.randrange(3))
        text += generator.function(f"{name}_helper", modes, 2)
    generator.deep_calls = int(is_deep)
    text += generator.function(name, ["in"], generator.chance.randrange(3, 9))
    main = generator.functions[-1]
    return text, lambda x: int(main.body({0: x, total.slot: 1, main.parameters[0][1].slot: x})[1])
