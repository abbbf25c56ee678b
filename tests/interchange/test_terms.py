"""The terms for `guess`, as people type them and as spreadsheets save them."""

import csv
import io
import json
from fractions import Fraction
from random import Random

import pytest

import prover
from prover.base.budget import Budget
from prover.interchange.term_lists import read_terms
from tests.oracles import seeds


@pytest.mark.parametrize(
    ("text", "start", "terms"),
    [
        ("1,4,9,16", None, "1 4 9 16"),
        ("-3,9,-27,81,\n-243,729, ...", None, "-3 9 -27 81 -243 729"),
        ("1,\n2,\n3, ...", None, "1 2 3"),
        ("100 200 300\n400 500", None, "100 200 300 400 500"),
        ("100,200,300", None, "100 200 300"),
        ("1, 4,9, 16, 25, 36", None, "1 4 9 16 25 36"),
        ("1,4,9,\n16,25,36,\n49", None, "1 4 9 16 25 36 49"),
        ("1 4 9\n16 25 36\n49 64 81", None, "1 4 9 16 25 36 49 64 81"),
        ("(1, (-1), 1/2, 1 / 3, ...)", None, "1 -1 1/2 1/3"),
        ("1\n4\n9\n...", None, "1 4 9"),
        ("1.000\n1.125\n1.250", None, "1 9/8 5/4"),
        ("000, 001, 010", None, "0 1 10"),
        ("# A000290\n0 0\n1 1\n2 4 # two\n", 0, "0 1 4"),
        ("1 100\n2 200\n3 300", 1, "100 200 300"),
        ("1,1\n2,4\n3,9\n4,16\n5,25\n6,36\n7,49\n8,64\n9,81\n10,100", 1, "1 4 9 16 25 36 49 64 81 100"),
        ('n,a(n)\n"1","2"\n"2","6"\n"3","12"', 1, "2 6 12"),
        ("Squares from 2 to 4,\n,\nn,square\n2,4\n3,9\n4,16\n,\n", 2, "4 9 16"),
        ("n,a,remark\n(no),(cm),(text)\n1,5,odd\n2,6,even\n3,7,odd", 1, "5 6 7"),
        ("square\n1\n4\n9", None, "1 4 9"),
        (",n,a\n0,5,25\n1,6,36\n2,7,49", 5, "25 36 49"),
        (",,1\n,,4\n,,9", None, "1 4 9"),
        ("sep=;\nn;a\n1;0,5\n2;1,25\n3;-2", 1, "1/2 5/4 -2"),
        ("0,5; 1,5; 2,5", None, "1/2 3/2 5/2"),
        ('"0,5"\n1\n"1,5"', None, "1/2 1 3/2"),
        ('n,a\n1,100\n2,"10,000"\n3,"1,000,000"', 1, "100 10000 1000000"),
        ("1;1.000,5\n2;2.000\n3;3\xa0000", 1, "2001/2 2000 3000"),
        ("n\ta\n1\t1 000\n2\t2 000", 1, "1000 2000"),
        ("n,0,1,2,3\na(n),0,1,4,9", 0, "0 1 4 9"),
        ("squares,1,4,9,16", None, "1 4 9 16"),
        ("[(1, 1), (2, 4), (3, 9)]", 1, "1 4 9"),
        ("1. 2\n2. 4\n3. 8", 1, "2 4 8"),
    ],
)
def test_the_terms(text, start, terms):
    assert read_terms(text, Budget())[:2] == (start, [*map(Fraction, terms.split())])


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("1\n(2)\n4\n(8)", 2, "negative number in accounts"),
        ("(1,000)\n(2,000)\n(3,000)", 1, "negative number in accounts"),
        ("1 0,5\n2 1\n3 1,5\n4 2\n5 3", 1, "decimal comma"),
        ("0,5\n1,5\n2,5\n3,5", 1, "decimal comma"),
        ("0,5\n1\n1,5\n2", 1, "decimal comma"),
        ("0,5 1,5 2,5", 1, "decimal comma"),
        ("1,1\n2,4\n3,9\n4,16", 1, "decimal comma"),
        ("1,000\n2,000\n10,000", 1, "thousands"),
        ("256\n512\n1,024\n2,048", 3, "thousands"),
        ("10, 100, 1,000, 10,000", 1, "thousands"),
        ('"1,000"\n"2,000"', 1, "thousands"),
        ("1;1.000\n2;2.000", 1, "thousands"),
        ("256\n512\n1.024\n2.048", 3, "thousands"),
        ("1 000\n2 000\n10 000", 1, "thousands"),
        ("500\n1 500\n2 500", 2, "thousands"),
        ("500 1 000 1 500", 1, "thousands"),
        ("1/2, 1 1/2, 2 1/2", 1, "mixed number"),
        ("#N/A\n4\n9", 1, "#N/A"),
        ("1,1\n2,#DIV/0!\n3,9", 2, "#DIV/0!"),
        ("1\n####\n9", 2, "hidden"),
        ("NaN\n4\n9", 1, "`NaN` is not a number"),
        ("1\n1.2E+15\n9", 2, "rounded"),
        ("# falling\n0 3\n-1 3\n-2 3", 3, "rise by 1"),
        ("n,a\n1,1\n2,4\n4,16", 4, "rise by 1"),
        ("n,a\n1,1\n2,\n3,9", 3, "missing"),
        ("n,a\n1,1\n2,4\nTotal,5", 4, "index 3"),
        ("n,a\nNaN,1\n2,4\n3,9", 2, "whole indices"),
        ("n,a\n1,\n2,\n3,", 1, "only one has any values"),
        ("n,a\n1,500\n2,1,000", 3, "thousands|index 2"),
        ("1,1,1\n2,4,8\n3,9,27", 1, "3 columns"),
        ("1, 2,, 4", 1, "missing"),
        ("1, 2, ..., 9", 1, "left out"),
        ("one two", 1, "`one` is not a number"),
    ],
)
def test_an_error_names_the_line_and_the_cause(text, line, cause):
    with pytest.raises(prover.InputError, match=cause) as raised:
        prover.guess(text)
    assert raised.value.line == line


def saved(random, start, terms):
    """As some spreadsheet, in some country, would save them."""
    point, group = random.choice([(".", ""), (".", ","), (",", ""), (",", "."), (",", "\xa0"), (".", "'")])
    decimals = random.choice([1, 2]) if any(term.denominator > 1 for term in terms) else 0
    brackets, indexed = random.random() < 0.1, random.random() < 0.6
    rows = [["Terms"], ["n", "a(n)"][not indexed :]][random.randrange(3) :]
    for index, term in enumerate(terms, start):
        text = f"{float(abs(term)):,.{decimals}f}".translate({ord(","): group, ord("."): point})
        rows.append([index] * indexed + [text if term >= 0 else f"({text})" if brackets else f"-{text}"])
    quoting = random.choice([csv.QUOTE_MINIMAL, csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    csv.writer(file := io.StringIO(), delimiter=random.choice(",;\t"), quoting=quoting).writerows(rows)
    return file.getvalue(), indexed


def test_a_spreadsheet_gives_the_right_terms_or_an_error():
    read = 0
    for seed in seeds(1500):
        random = Random(seed)
        start, scale = random.randrange(3), random.choice([1, 1, Fraction(1, 2), 70, -3, 4001])
        terms = [Fraction(scale * (n ** random.choice([2, 2, 5]) + (n > 0))) for n in range(8)]
        text, indexed = saved(random, start, terms)
        try:
            found = read_terms(text, Budget())
        except prover.InputError:
            continue
        assert found[:2] == (start if indexed else None, terms), text
        read += 1
    assert read > 0.7 * len(seeds(1500))


def test_the_command_says_what_it_passed_over(cli, tmp_path):
    (file := tmp_path / "a.csv").write_text("n;a(n)\n" + "".join(f"{n};{n * n}\n" for n in range(8)), "utf-8-sig")
    found = json.loads(cli("guess", "-f", file, "--json")[1])
    assert (found["rule"], found["start"], "n;a(n)" in found["notes"][0]) == ("a(n) = n^2", 0, True)
