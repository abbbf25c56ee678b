"""Text and terms in TeX's markup. The output is ASCII, so pdflatex takes it whatever the user typed."""

import re
import unicodedata
from collections.abc import Sequence

from prover.render.notation import Role, typeset
from prover.terms.nodes import Term


def _commands(table: str) -> dict[str, str]:
    return {entry[0]: f"\\{entry[1:]}" for entry in table.split()}


_MATH = {
    **_commands(
        "¬neg ∧wedge ∨vee ⊕oplus →rightarrow ←leftarrow ↔leftrightarrow ⇒Rightarrow ⇐Leftarrow ⇔Leftrightarrow ≡equiv"
        " ⟶longrightarrow ⟹Longrightarrow ⟷longleftrightarrow ⟺Longleftrightarrow ↦mapsto ↑uparrow ↓downarrow"
        " ⊢vdash ⊨models ∴therefore ⊤top ⊥bot ∀forall ∃exists ∄nexists ∅emptyset ∪cup ∩cap ∖setminus △triangle ∆Delta"
        " ×times ⊆subseteq ⊇supseteq ⊊subsetneq ⊋supsetneq ⊈nsubseteq ⊉nsupseteq ⊂subset ⊃supset ∈in ∉notin ∋ni"
        " ≠neq ≤leq ≥geq ⩽leqslant ⩾geqslant ≈approx ∼sim ∣mid ∤nmid ∥parallel ∦nparallel ⋅cdot ·cdot ∙cdot ±pm ÷div"
        " ⋯cdots …ldots ∑sum ∏prod ⋃bigcup ⋂bigcap ⋀bigwedge ⋁bigvee ⨁bigoplus √surd ∞infty ⌊lfloor ⌋rfloor ⌈lceil"
        " ⌉rceil ⟨langle ⟩rangle ∘circ ○circ ●bullet •bullet ✓checkmark ∎blacksquare ■blacksquare □square ⊻veebar"
        " 𝒫mathcal{P} ℘wp ℕmathbb{N} ℤmathbb{Z} ℚmathbb{Q} ℝmathbb{R} ℂmathbb{C} ℓell {lbrace }rbrace"
        " αalpha βbeta γgamma δdelta εvarepsilon ϵepsilon ζzeta ηeta θtheta ιiota κkappa λlambda μmu νnu ξxi πpi ρrho"
        " σsigma ςvarsigma τtau υupsilon φvarphi ϕphi χchi ψpsi ωomega ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma"
        " ΥUpsilon ΦPhi ΨPsi ΩOmega"
    ),
    **dict(zip("−′ᶜοΑΒΕΖΗΙΚΜΝΟΡΤΧ", ["-", "{}'", "{}^c", *"oABEZHIKMNOPTX"], strict=True)),
}
_WORDS = _commands(
    '\\textbackslash ~textasciitilde ^textasciicircum "textquotedbl `textasciigrave ‘textquoteleft ’textquoteright'
    " “textquotedblleft ”textquotedblright „quotedblbase «guillemotleft »guillemotright –textendash —textemdash"
    " ßss æae ÆAE œoe ŒOE øo ØO łl ŁL ıi ðdh ÐDH þth ÞTH đdj ĐDJ §S ¶P °textdegree £pounds €texteuro ©copyright"
    " ¿textquestiondown ¡textexclamdown"
)
_TEXT = {
    **{character: f"\\ensuremath{{{command}}}" for character, command in _MATH.items()},
    **{character: f"{command}{{}}" for character, command in _WORDS.items()},
    **{character: f"\\{character}" for character in "#$%&_{}"},
    **{character: f"{{{character}}}" for character in "[]*"},  # a command before them must not take them as options
    **{character: f"{character}{{}}" for character in "-<>"},  # no ligatures
    **dict.fromkeys("─━═", "-{}"),
    **dict.fromkeys("│┃║", "|"),
    **dict.fromkeys("┌┐└┘├┤┬┴┼", "+"),
}
_ACCENTS = dict(
    zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328", "`'^~=u.\"rHvck", strict=True)
)
_LONG_WORD = 30


def text(plain: str, fixed: bool = False) -> str:
    r"""Text that stays text. A character that the standard fonts lack shows as its code point.

    >>> print(text(r"50% of A\B ∪ Gödel's 数"))
    50\% of A\textbackslash{}B \ensuremath{\cup} G\"{o}del's {[}U+6570{]}
    """
    out, unbroken, on_line = [], 0, 0
    for character in unicodedata.normalize("NFC", plain).replace(",,", ",\u200c,").expandtabs(4):
        unbroken, on_line = 0 if character.isspace() else unbroken + 1, on_line + 1
        if character == "\n":
            out.append("\\mbox{}\\newline\n\\mbox{}")
        elif character.isspace():
            out.append("\\ " if fixed else " ")
        else:
            out.append("\\textquotesingle{}" if fixed and character == "'" else _character(character))
        if unbroken > _LONG_WORD and unbroken % 5 == 0:
            out.append("\\allowbreak{}")
        if on_line > 200 and not character.isspace():  # TeX's input lines have a limit
            out.append("%\n{}")
            on_line = 0
    return "".join(out)


def _character(character: str) -> str:
    if character in _TEXT or " " < character < "\x7f":
        return _TEXT.get(character, character)
    if character == "\u200c":
        return "{}"
    plain = unicodedata.normalize("NFKD", character)
    base, marks = plain[0], list(plain[1:])
    if base.isascii() and base.isalpha() and len(marks) == 1 and marks[0] in _ACCENTS:
        return f"\\{_ACCENTS[marks[0]]}{{{base}}}"
    if plain != character and all(part in _TEXT or part.isalnum() for part in plain):
        script = re.match(r"<(super|sub)>", unicodedata.decomposition(character))
        inside = "".join(map(_character, plain))
        return f"\\text{script[1]}script{{{inside}}}" if script else inside
    return f"{{[}}U+{ord(character):04X}{{]}}"


def formula(term: Term) -> str:
    r"""The term, for math mode.

    >>> from prover.terms.nodes import Op, make, numeral, var
    >>> print(formula(make(Op.DIV, var("x1"), numeral(2))))
    \frac{{x}_{1}}{2}
    """
    return TeX().group(typeset(term, TeX()).pieces)


class TeX:
    def token(self, plain: str, role: Role) -> str:
        if role == "space":
            return "\\;"
        if role == "comma":
            return ",\\allowbreak" if plain == "," else "\\colon\\allowbreak"
        if role == "word":
            return f"\\text{{{text(plain)}}}"
        if role == "function":
            return f"\\operatorname{{{text(plain)}}}"
        if plain in _MATH or (plain.isascii() and (len(plain) == 1 or plain.isdigit()) and role != "name"):
            command = _MATH.get(plain, plain)
            if plain == "−" and role == "symbol":
                return "{-}"
            return f"\\mathbin{{{command}}}" if plain in "△/" else command
        if role != "name":
            return f"\\mathrel{{\\text{{{text(plain)}}}}}"
        return plain if plain.isascii() and plain.isalpha() and len(plain) == 1 else f"\\textit{{{text(plain)}}}"

    def group(self, pieces: Sequence[str]) -> str:
        shown = [piece for piece in pieces if piece]
        return "".join(piece + ("\n" if count % 40 == 0 else " ") for count, piece in enumerate(shown, 1))[:-1]

    def stretched(self, left: str, inside: str, right: str) -> str:
        return f"\\left{_MATH.get(left, left)} {inside} \\right{_MATH.get(right, right)}"

    def scripts(self, base: str, below: str, above: str) -> str:
        return f"{{{base}}}_{{{below}}}" if below else f"{{{base}}}^{{{above}}}"

    def big(self, text: str, below: str, above: str) -> str:
        return f"{_MATH[text]}_{{{below}}}" + (above and f"^{{{above}}}")

    def fraction(self, top: str, bottom: str) -> str:
        return f"\\frac{{{top}}}{{{bottom}}}"

    def binomial(self, top: str, bottom: str) -> str:
        return f"\\binom{{{top}}}{{{bottom}}}"

    def root(self, inside: str, index: str = "") -> str:
        return f"\\sqrt[{{{index}}}]{{{inside}}}" if index else f"\\sqrt{{{inside}}}"
