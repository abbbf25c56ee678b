"""Exercises of a chapter on sets, model-labelled. The tests compare the labels with brute force too."""

TRUE = r"""
x in A intersect (B union C) <-> x in A & x in B | x in A & x in C
A subset B <-> (forall x: x in A -> x in B)
A = B <-> (forall x: x in A <-> x in B)
A psubset B -> (exists x in B: x notin A)
x = y & y = z & x in A -> z in A
(exists x: forall y: y in A <-> y = x) <-> (exists exactly 1 x: x in A)
(exists at least 2 x: x in A) -> (forall y: exists x in A: x != y)
(exists x: x in A | x in B) <-> (exists x: x in A) | (exists x: x in B)
(exists x: forall y: (x, y) in R) -> (forall y: exists x: (x, y) in R)
(forall x, y: (x, y) in R -> (y, x) notin R) -> (forall x: (x, x) notin R)
(forall x, y: (x, y) in R -> (y, x) in R) & (forall x, y, z: (x, y) in R & (y, z) in R -> (x, z) in R) & (a, b) in R -> (a, a) in R
~(exists x: forall y: (y, x) in R <-> (y, y) notin R)
(a, b) = (c, d) <-> a = c & b = d
forall A: exists B: A union B = U & A intersect B = {}
forall A, B: exists C: A symdiff C = B
exists exactly 1 B: forall A: A union B = A
(forall C: A subset C -> B subset C) <-> B subset A
(forall C: disjoint(C, B) -> disjoint(C, A)) -> A subset B
A subset B <-> (exists C: A union C = B)
A cross (B union C) = (A cross B) union (A cross C)
A cross (B \ C) = (A cross B) \ (A cross C)
A cross (B symdiff C) = (A cross B) symdiff (A cross C)
(A cross B) intersect (C cross D) = (A intersect C) cross (B intersect D)
(A cross B) union (C cross D) subset (A union C) cross (B union D)
(A cross B) \ (C cross D) = (A cross (B \ D)) union ((A \ C) cross B)
(U cross U) \ (A cross B) = (A' cross U) union (U cross B')
A cross B = {} <-> A = {} | B = {}
A cross B = B cross A <-> A = B | A = {} | B = {}
C != {} & A cross C = B cross C -> A = B
A cross A = B cross B -> A = B
disjoint(A cross B, C cross D) <-> disjoint(A, C) | disjoint(B, D)
A psubset B & C != {} -> A cross C psubset B cross C
(A cross B) cross (C intersect D) = ((A cross B) cross C) intersect ((A cross B) cross D)
R subset A cross B & (x, y) in R -> y in B
A subset B <-> powerset(A) subset powerset(B)
powerset(A) = powerset(B) -> A = B
powerset(A) union powerset(B) subset powerset(A union B)
powerset(A \ B) != powerset(A) \ powerset(B)
A psubset B <-> powerset(A) psubset powerset(B)
{} in powerset(A) & A in powerset(A)
powerset(A) != {}
powerset(powerset(A)) subset powerset(powerset(B)) -> A subset B
disjoint(A, B) <-> powerset(A) intersect powerset(B) = powerset({})
powerset(A cross B) subset powerset(U cross B)
Union(S, S in powerset(A)) = A
Intersection(S, S in powerset(A)) = {}
F subset G -> Union(S, S in F) subset Union(S, S in G)
F subset powerset(Union(S, S in F))
Union(S, S in F union G) = Union(S, S in F) union Union(S, S in G)
A in F -> Intersection(S, S in F) subset A
Union(S, S in F) \ Union(S, S in G) subset Union(S, S in F \ G)
A in F & A = B -> B in F
A union B in F -> B union A in F
Intersection(A[i], i=1..n)' = Union(A[i]', i=1..n)
B intersect Union(A[i], i=1..n) = Union(B intersect A[i], i=1..n)
B \ Union(A[i], i=1..n) = Intersection(B \ A[i], i=1..n) for n >= 1
Union(A[i] union B[i], i=1..n) = Union(A[i], i=1..n) union Union(B[j], j=1..n)
Union(A[i], i=1..n+1) = Union(A[i], i=1..n) union A[n+1]
Union(A[i], i=0..n) = A[0] union Union(A[i], i=1..n)
Union(A[i], i=1..3) = A[1] union A[2] union A[3]
Union(A[i+1], i=0..n-1) = Union(A[i], i=1..n)
Union(A[n+1-i], i=1..n) = Union(A[i], i=1..n)
Union(A[i], i=1..2n) = Union(A[2i-1] union A[2i], i=1..n)
Union(A[i], i=1..m+n) = Union(A[i], i=1..m) union Union(A[i], i=m+1..m+n)
Union(A[i], i=1..m) subset Union(A[i], i=1..n) for m <= n
A[k] subset Union(A[i], i=1..n) for 1 <= k, k <= n
Intersection(A[i], i=1..n) subset Union(A[i], i=1..n) for n >= 1
Union(A[i], i=1..n) intersect Union(B[j], j=1..m) = Union(Union(A[i] intersect B[j], j=1..m), i=1..n)
Union(Union(A[i, j], j=1..i), i=1..n) = Union(Union(A[i, j], i=j..n), j=1..n)
Union(A[i], i=1..n) symdiff Union(B[i], i=1..n) subset Union(A[i] symdiff B[i], i=1..n)
And(A[i] subset A[i+1], i=1..n-1) -> Union(A[i], i=1..n) = A[n] for n >= 1
And(A[i] subset A[i+1], i=1..n-1) -> Intersection(A[i], i=1..n) = A[1] for n >= 1
And(A[i] subset A[i+1], i=1..n) & A[n+1] subset A[1] -> And(A[i] = A[1], i=1..n)
A[1] \ A[n+1] subset Union(A[i] \ A[i+1], i=1..n)
A[0] symdiff A[n] subset Union(A[i-1] symdiff A[i], i=1..n)
And(And(disjoint(A[i] \ Union(A[k], k=1..i-1), A[j] \ Union(A[k], k=1..j-1)), j=1..i-1), i=1..n)
Union(A[i], i=1..n) \ Intersection(A[i], i=1..n) = Union(A[i] symdiff A[i+1], i=1..n-1)
Union(A[i], i=1..n) cross B = Union(A[i] cross B, i=1..n)
Union(A[i], i in I) subset B <-> And(A[i] subset B, i in I)
B subset Intersection(A[i], i in I) <-> (forall i in I: B subset A[i])
x in Union(A[i], i in I) <-> (exists i in I: x in A[i])
j in I -> Intersection(A[i], i in I) subset A[j]
Union(A[i], i in I) = {} <-> And(A[i] = {}, i in I)
Union(A[i], i in I union J) = Union(A[i], i in I) union Union(A[i], i in J)
Intersection(A[i], i in I union J) = Intersection(A[i], i in I) intersect Intersection(A[i], i in J)
Union(A[i], i in I) \ Union(B[i], i in I) subset Union(A[i] \ B[i], i in I)
Intersection(A[i], i in I) union Intersection(B[j], j in J) = Intersection(Intersection(A[i] union B[j], j in J), i in I)
Union(A[i], i in I) cross Union(B[j], j in J) = Union(Union(A[i] cross B[j], j in J), i in I)
Union(powerset(A[i]), i in I) subset powerset(Union(A[i], i in I))
S in powerset(Intersection(A[i], i in I)) <-> And(S in powerset(A[i]), i in I)
Union(A[i], i in Union(J[k], k in K)) = Union(Union(A[i], i in J[k]), k in K)
I != {} -> Union(B, i in I) = B
~Or(p[i], i=1..n) === And(~p[i], i=1..n)
~And(p[i], i in I) === Or(~p[i], i in I)
(Or(p[i], i=1..n) -> q) === And(p[i] -> q, i=1..n)
q & Xor(p[i], i=1..n) === Xor(q & p[i], i=1..n)
Xor(p[i] xor p[i+1], i=1..n) === p[1] xor p[n+1]
Xor(~p[i], i=1..2n) === Xor(p[i], i=1..2n)
Xor(true, i=1..n) <-> n mod 2 = 1
Xor(p[i], i=1..n+2) === Xor(p[i], i=1..n) xor p[n+1] xor p[n+2]
Xor(p[i] & And(~p[j], j=1..i-1), i=1..n) === Or(p[i], i=1..n)
p[0] & ~p[n] -> Or(p[i] & ~p[i+1], i=0..n-1)
And(And(p[j], j=1..i-1) -> p[i], i=1..n) -> And(p[i], i=1..n)
p[0] & p[1] & And(p[i] & p[i+1] -> p[i+2], i=0..n) -> p[n+2]
And(p[i] <-> ~p[i+1], i=1..2n) -> (p[1] <-> p[2n+1])
card(A') = card(U) - card(A)
card({}) = 0
card(A) = 0 <-> A = {}
card(A symdiff B) = card(A) + card(B) - 2*card(A intersect B)
B subset A -> card(A \ B) = card(A) - card(B)
A psubset B -> card(A) < card(B)
A subset B & card(A) = card(B) -> A = B
A subset C & C subset B -> card(A) <= card(B)
card(A union B) = card(A) + card(B) <-> disjoint(A, B)
card(A symdiff C) <= card(A symdiff B) + card(B symdiff C)
card(A symdiff B) mod 2 = (card(A) + card(B)) mod 2
card(A) + card(B) + card(C) > 2*card(U) -> A intersect B intersect C != {}
card(A) > card(B) -> (exists x in A: x notin B)
card(U) = 100 & card(A) = 70 & card(B) = 75 & card(C) = 80 & card(D) = 85 -> card(A intersect B intersect C intersect D) >= 10
card(A) = 20 & card(B) = 15 & card(A intersect B) = 5 -> card(A union B) = 30
card(A union B) >= 11 -> card(A) >= 6 | card(B) >= 6
card(A union B) > 2n -> card(A) > n | card(B) > n
card(A union B) * card(A intersect B) <= card(A) * card(B)
card(A union B union C union D union E union G union H union K union L union M union N1 union P) >= card(A)
|A ∪ B ∪ C ∪ D| = |A| + |B| + |C| + |D| - |A ∩ B| - |A ∩ C| - |A ∩ D| - |B ∩ C| - |B ∩ D| - |C ∩ D| + |A ∩ B ∩ C| + |A ∩ B ∩ D| + |A ∩ C ∩ D| + |B ∩ C ∩ D| - |A ∩ B ∩ C ∩ D|
x in A -> card(A) >= 1
x in A & y in A & x != y -> card(A) >= 2
card(A) = 1 & B subset A -> B = {} | B = A
card(A) = 2 <-> (exists exactly 2 x: x in A)
card(A) <= 2 & x in A & y in A & z in A -> x = y | y = z | x = z
card(A) >= 2 -> (exists B: B psubset A & B != {})
I subset J -> card(I) <= card(J)
card(A cross B) = card(B cross A)
card((A cross B) cross C) = card(A) * card(B) * card(C)
card(A cross (B union C)) = card(A cross B) + card(A cross C) - card(A cross (B intersect C))
card((A cross B) union (B cross A)) = 2*card(A)*card(B) - card(A intersect B)^2
R subset A cross B -> card(R) <= card(A) * card(B)
A subset B -> card(A cross C) <= card(B cross C)
card(powerset(A)) = 2^card(A)
card(powerset(A)) > card(A)
card(A) = 5 -> card(powerset(A)) = 32
card(powerset(A)) = 16 -> card(A) = 4
card(powerset({})) = 1
card(A) = n + 1 -> card(powerset(A)) = 2 * 2^n
card(powerset(A cross B)) = 2^(card(A) * card(B))
card(powerset(powerset(A))) = 2^(2^card(A))
card(powerset(A) cross powerset(B)) = 2^(card(A) + card(B))
disjoint(A, B) -> card(powerset(A union B)) = card(powerset(A)) * card(powerset(B))
card(A) <= card(B) <-> card(powerset(A)) <= card(powerset(B))
card(powerset(A) union powerset(B)) = 2^card(A) + 2^card(B) - 2^card(A intersect B)
card(Intersection(A[i], i=1..n)) >= sum(card(A[i]), i=1..n) - (n - 1)*card(U)
card(Intersection(A[i], i=1..n)') <= sum(card(A[i]'), i=1..n)
sum(card(A[i]), i=1..n) <= n * card(Union(A[i], i=1..n))
n * card(Intersection(A[i], i=1..n)) <= sum(card(A[i]), i=1..n)
And(card(A[i]) <= k, i=1..n) -> card(Union(A[i], i=1..n)) <= n*k
card(Union(A[i], i=1..n)) > n -> Or(card(A[i]) >= 2, i=1..n)
And(And(disjoint(A[i], A[j]), j=1..i-1), i=1..n) -> card(Union(A[i], i=1..n)) = sum(card(A[i]), i=1..n)
sum(card(A[i]), i=1..n) > card(U) -> Or(Or(i != j & A[i] intersect A[j] != {}, j=1..n), i=1..n)
card(Union(A[i], i=1..n)) = sum(card(A[i] \ Union(A[j], j=1..i-1)), i=1..n)
card(A[k]) <= card(Union(A[i], i=1..n)) for 1 <= k, k <= n
And(A[i] psubset A[i+1], i=1..n) -> card(A[n+1]) >= n
card(Union(A[i], i=1..n)) >= sum(card(A[i]), i=1..n) - sum(sum(card(A[i] intersect A[j]), j=1..i-1), i=1..n)
j in I -> card(Intersection(A[i], i in I)) <= card(A[j])
card(Union(A[i], i in I)) <= card(U)
And(card(A[i]) <= 1, i in I) -> card(Union(A[i], i in I)) <= card(I)
U != {} -> card(A')/card(U) = 1 - card(A)/card(U)
""".strip().splitlines()

FALSE = r"""
x in A union B -> x in A
(exists x: x in A) & (exists x: x in B) -> (exists x: x in A & x in B)
(forall y: exists x: (x, y) in R) -> (exists x: forall y: (x, y) in R)
(forall x: x in A) -> (exists x: x in A)
exists at most 5 x: x in A
distinct(a, b, c, d, e) & a in A -> b in A
forall A: exists B: A psubset B
(A cross B) union (C cross D) = (A union C) cross (B union D)
A cross C = B cross C -> A = B
A cross B subset C cross D -> A subset C
powerset(A \ B) subset powerset(A) \ powerset(B)
powerset(Union(S, S in F)) = F
Union(S, S in F intersect G) = Union(S, S in F) intersect Union(S, S in G)
Union(powerset(A[i]), i in I) = powerset(Union(A[i], i in I))
Union(A[i], i=1..n) = Union(A[i], i=1..10) for n >= 10
Intersection(A[i], i=1..n) subset A[1]
B symdiff Union(A[i], i=1..n) = Union(B symdiff A[i], i=1..n) for n >= 1
Union(A[i], i in I intersect J) = Union(A[i], i in I) intersect Union(A[i], i in J)
And(And(A[i] intersect A[j] != {}, j=1..n), i=1..n) -> Intersection(A[i], i=1..n) != {} for n >= 1
And(And(And(A[i] intersect A[j] intersect A[k] != {}, k=1..n), j=1..n), i=1..n) -> Intersection(A[i], i=1..n) != {} for n >= 1
Xor(~p[i], i=1..n) === ~Xor(p[i], i=1..n) for n >= 1
And(p[i], i=1..n) -> Xor(p[i], i=1..n) for n >= 25
card(A) <= 1000
card(A) = card(B) -> A = B
card(A) + card(B) >= card(U) -> A intersect B != {}
card(U) = 100 & card(A) = 70 & card(B) = 75 & card(C) = 80 & card(D) = 85 -> card(A intersect B intersect C intersect D) >= 11
card(A) = 20 & card(B) = 15 -> card(A union B) = 35
card(A cross B) != 91
card(A cross B) >= card(A)
card(powerset(A)) >= card(A)^2
card(powerset(A)) <= 1000
card(powerset(A)) = 2*card(A) for A != {}
card(Union(A[i], i=1..n)) = sum(card(A[i]), i=1..n)
sum(card(A[i]), i=1..n) <= 7 * card(Union(A[i], i=1..n))
card(I) <= 20
card(A)/card(U) <= 1
card(U) >= 1
""".strip().splitlines()
