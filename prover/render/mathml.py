"""Terms as MathML Core, which browsers typeset without scripts."""

from collections.abc import Sequence
from html import escape

from prover.render.notation import Role, lines_of, typeset
from prover.terms.nodes import Term

_ONE_LINE = 40  # characters
_TIGHT = 'stretchy="false" lspace="0" rspace="0"'


def mathml(term: Term, display: bool = False) -> str:
    """Browsers never break a `<math>` element across lines, so a long formula is several of them.

    >>> from prover.terms.nodes import Op, make, numeral, var
    >>> mathml(make(Op.POW, var("n"), numeral(2)))
    '<math><msup><mi>n</mi><mn>2</mn></msup></math>'
    """
    box = typeset(term, MathML())
    runs = lines_of(box) if box.width > _ONE_LINE else [box.pieces]
    opening = '<math displaystyle="true">' if display else "<math>"
    return "<wbr>".join(f"{opening}{''.join(run)}</math>" for run in runs)


class MathML:
    def token(self, text: str, role: Role) -> str:
        text = escape(text)
        match role:
            case "name":
                return f"<mi>{text}</mi>"
            case "number":
                return f"<mn>{text}</mn>"
            case "word":
                return f"<mtext>{text}</mtext>"
            case "function":
                return f'<mi style="padding-left:0.1em">{text}</mi>'
            case "space":
                return '<mspace width="0.3em"></mspace>'
            case "symbol":
                return f"<mo {_TIGHT}>{text}</mo>"
        before, after = {"comma": (0, 0.25), "operator": (0.22, 0.22), "relation": (0.33, 0.33)}[role]
        return f'<mo stretchy="false" lspace="{before}em" rspace="{after}em">{text}</mo>'

    def group(self, pieces: Sequence[str]) -> str:
        return pieces[0] if len(pieces) == 1 else f"<mrow>{''.join(pieces)}</mrow>"

    def stretched(self, left: str, inside: str, right: str) -> str:
        return f"<mrow><mo>{left}</mo>{inside}<mo>{right}</mo></mrow>"

    def scripts(self, base: str, below: str, above: str) -> str:
        if below:
            return f"<msub>{base}{_tight(below)}</msub>"
        return f"<msup>{base}{_tight(above)}</msup>"

    def big(self, text: str, below: str, above: str) -> str:
        sign = f'<mo largeop="true" movablelimits="true" lspace="0" rspace="0.17em">{text}</mo>'
        if above:
            return f"<munderover>{sign}{_tight(below)}{_tight(above)}</munderover>"
        return f"<munder>{sign}{_tight(below)}</munder>"

    def fraction(self, top: str, bottom: str) -> str:
        return f"<mfrac>{top}{bottom}</mfrac>"

    def binomial(self, top: str, bottom: str) -> str:
        return self.stretched("(", f'<mfrac linethickness="0">{top}{bottom}</mfrac>', ")")

    def root(self, inside: str, index: str = "") -> str:
        return f"<mroot>{inside}{index}</mroot>" if index else f"<msqrt>{inside}</msqrt>"


def _tight(script: str) -> str:
    """As in TeX, operators in a script have no space around them."""
    for space in ("0.22em", "0.33em"):
        script = script.replace(f'lspace="{space}" rspace="{space}"', 'lspace="0" rspace="0"')
    return script
