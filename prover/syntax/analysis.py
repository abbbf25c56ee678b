"""Drafts `pi`, logarithms, limits, and sums and products without an end."""

from collections.abc import Sequence

from prover.syntax.inference import Draft, expect
from prover.syntax.members import MemberDrafter, infinity_at
from prover.syntax.scope import Scope
from prover.syntax.tree import Node
from prover.syntax.wider.sets import plain_limits
from prover.terms.nodes import Op
from prover.terms.sorts import NUMBER, PROPOSITION
from prover.terms.walk import Recursion

_A_LIMIT = "write it as in `limit(n/(n + 1), n -> oo)`"


class AnalysisDrafter(MemberDrafter):
    def visit(self, node: Node, scope: Scope) -> Recursion[Draft]:
        if node.kind == "big" and node.value.value == "limit":
            return self._limit(node, node.args[1], node.args[:1], scope)
        if node.kind == "call" and node.value == "limit" and not self.is_defined(node, scope):
            return self._limit(node, node.args[0], node.args[1:], scope)
        if node.kind == "call" and node.value == "converges" and self.mode == "library":
            return self._tending(node, scope)
        return super().visit(node, scope)

    def _tending(self, node: Node, scope: Scope) -> Recursion[Draft]:
        """The library's `converges(a[n], x)` binds n in its first argument."""
        variable = self.variable("n", node, NUMBER)
        term, value = (
            (yield self.visit(node.args[0], {**scope, "n": variable})),
            (yield self.visit(node.args[1], scope)),
        )
        self._expect_all([term, value], NUMBER, node)
        self.close_binder(variable, term)
        return self.new(Op.TENDS, [variable, value, term], PROPOSITION, node)

    def _operator(self, node: Node, args: list[Draft]) -> Draft:
        match node.kind, node.value, args:
            case "constant", "pi", []:
                return self.new(Op.PI, (), NUMBER, node)
            case "call", "log", [_]:
                x = node.args[0].text
                raise node.error("this logarithm needs its base", node.write(f"ln({x})", f"log({x}, 10)"))
            case "call", "converges", [sequence] if sequence.kind is not Op.LIMIT:
                hint = "write it as in `converges(sum(1/i^2, i=1..oo))` or `converges(limit(1/n, n -> oo))`"
                raise node.error("only a limit, or a sum or a product up to `oo`, can converge", hint)
        return super()._operator(node, args)

    def _limit(self, node: Node, body: Node, approach: Sequence[Node], scope: Scope) -> Recursion[Draft]:
        """The name and its end come as `n -> oo`, or as two arguments."""
        parts = approach[0].args if len(approach) == 1 and approach[0].kind == "approach" else approach
        if len(parts) != 2 or parts[0].kind != "name":
            raise node.error("a limit needs a name that goes to `oo`", _A_LIMIT)
        name, end = parts
        if infinity_at(end) != "oo":
            raise end.error("there are only limits of sequences, whose index goes to `oo`", _A_LIMIT)
        variable = self.variable(name.value, name, NUMBER)
        term = yield self.visit(body, {**scope, name.value: variable})
        expect(term, NUMBER, body)
        self.close_binder(variable, term)
        return self.new(Op.LIMIT, [variable, term], NUMBER, node)

    def _big(self, op: Op, body: Node, limits: Node, node: Node, scope: Scope) -> Recursion[Draft]:
        limits = plain_limits(limits)
        if op not in (Op.SUM, Op.PRODUCT) or limits.kind != "range" or infinity_at(limits.args[1]) != "oo":
            bounded: Draft = yield super()._big(op, body, limits, node, scope)
            return bounded
        end = self.unnamed("n", limits.args[1], NUMBER)
        name = Node("name", (), limits.args[1], limits.args[1], "#end")
        up_to_there = Node("range", [limits.args[0], name], limits, limits)
        partial = yield super()._big(op, body, up_to_there, node, {**scope, name.value: end})
        self.close_binder(end, partial)
        return self.new(Op.LIMIT, [end, partial], NUMBER, node)
