/-! Sums and products from `a` to `b`, which are empty when `b < a`. They live in a field of characteristic 0. -/

open Lean.Grind (Field IsCharP)
attribute [local instance] Lean.Grind.Ring.intCast

def fold (join : K → K → K) (unit : K) (a : Int) (f : Int → K) : Nat → K
  | 0 => unit
  | count + 1 => join (fold join unit a f count) (f (a + count))

def sum [Field K] (a b : Int) (f : Int → K) : K := fold (· + ·) 0 a f (b + 1 - a).toNat
def prod [Field K] (a b : Int) (f : Int → K) : K := fold (· * ·) 1 a f (b + 1 - a).toNat
macro:67 "∑ " i:ident " ∈ " "[" a:term ", " b:term "]" ", " f:term:67 : term => `(sum $a $b fun $i => $f)
macro:67 "∏ " i:ident " ∈ " "[" a:term ", " b:term "]" ", " f:term:67 : term => `(prod $a $b fun $i => $f)

def binomial [Field K] (x : K) (k : Int) : K := if k < 0 then 0 else ∏ j ∈ [1, k], ((x - j + 1) / j : K)
