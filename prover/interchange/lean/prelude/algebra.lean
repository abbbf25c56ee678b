/-! Powers with whole exponents, and the clearing of denominators, which leaves an identity of polynomials. -/

section
variable {K : Type} [Field K] {x y z p q r s : K} {e : Int}

theorem power_literal (n : Nat) (h : e = n) : x ^ e = x ^ n := h ▸ Field.zpow_natCast x n

theorem power_of_sum (a b : Int) (h : x ≠ 0 ∨ 0 ≤ a ∧ 0 ≤ b) (same : e = a + b) : x ^ e = x ^ a * x ^ b := by
  rcases h with h | h
  · exact same ▸ Field.zpow_add h a b
  · rw [power_literal (a.toNat + b.toNat) (by omega), power_literal (e := a) a.toNat (by omega),
      power_literal (e := b) b.toNat (by omega), Lean.Grind.Semiring.pow_add]

theorem power_of_one : (1 : K) ^ e = 1 := by
  obtain ⟨n, rfl | rfl⟩ := Int.eq_nat_or_neg e <;>
    simp only [Field.zpow_neg, Field.zpow_natCast, Lean.Grind.Semiring.one_pow, Field.inv_one]

theorem power_of_zero (h : 1 ≤ e) : (0 : K) ^ e = 0 := by
  rw [power_literal ((e - 1).toNat + 1) (by omega), Lean.Grind.Semiring.pow_succ, Lean.Grind.Semiring.mul_zero]

theorem Nonzero.mul (a : x ≠ 0) (b : y ≠ 0) : x * y ≠ 0 := fun h => (Field.of_mul_eq_zero h).elim a b
theorem Nonzero.div (a : x ≠ 0) (b : y ≠ 0) : x / y ≠ 0 := by grind
theorem Nonzero.neg (a : x ≠ 0) : -x ≠ 0 := by grind
theorem Nonzero.pow {n : Nat} (a : x ≠ 0) : x ^ n ≠ 0 := fun h => a (Field.of_pow_eq_zero x n h)
theorem Nonzero.zpow (a : x ≠ 0) : x ^ e ≠ 0 := by
  obtain ⟨n, rfl | rfl⟩ := Int.eq_nat_or_neg e <;>
    simpa only [ne_eq, Field.zpow_neg, Field.zpow_natCast, Field.inv_eq_zero_iff] using Nonzero.pow a
theorem Nonzero.divides (c : K) (apart : p ≠ q) (h : p - q = c * x) : x ≠ 0 := by grind
theorem Nonzero.whole [IsCharP K 0] (h : 1 ≤ e ∨ e ≤ -1) : (e : K) ≠ 0 := fun zero => by
  have := (IsCharP.intCast_eq_zero_iff (α := K) 0 e).mp zero
  omega

/-- `x` is the fraction `p / q`. -/
structure Ratio (x p q : K) : Prop where
  nonzero : q ≠ 0
  cleared : x * q = p

theorem Ratio.plain : Ratio x x 1 := ⟨Field.zero_ne_one.symm, Lean.Grind.Semiring.mul_one x⟩
theorem Ratio.neg (a : Ratio x p q) : Ratio (-x) (-p) q := ⟨a.1, by have := a.2; grind⟩
theorem Ratio.pow {n : Nat} (a : Ratio x p q) : Ratio (x ^ n) (p ^ n) (q ^ n) :=
  ⟨Nonzero.pow a.1, by rw [← Lean.Grind.CommSemiring.mul_pow, a.2]⟩
theorem Ratio.add (a : Ratio x p q) (b : Ratio y r s) : Ratio (x + y) (p * s + r * q) (q * s) :=
  ⟨Nonzero.mul a.1 b.1, by rw [← a.2, ← b.2]; grind⟩
theorem Ratio.sub (a : Ratio x p q) (b : Ratio y r s) : Ratio (x - y) (p * s - r * q) (q * s) :=
  ⟨Nonzero.mul a.1 b.1, by rw [← a.2, ← b.2]; grind⟩
theorem Ratio.mul (a : Ratio x p q) (b : Ratio y r s) : Ratio (x * y) (p * r) (q * s) :=
  ⟨Nonzero.mul a.1 b.1, by rw [← a.2, ← b.2]; grind⟩
theorem Ratio.div (a : Ratio x p q) (b : Ratio y r s) (h : y ≠ 0) : Ratio (x / y) (p * s) (q * r) :=
  ⟨Nonzero.mul a.1 (b.2 ▸ Nonzero.mul h b.1), by rw [← a.2, ← b.2]; grind⟩
theorem Ratio.equal (a : Ratio x p q) (b : Ratio y r s) (h : p * s = r * q) : x = y := by
  have zero : (x - y) * (q * s) = 0 := by rw [(a.sub b).2]; grind
  have := (Field.of_mul_eq_zero zero).resolve_right (Nonzero.mul a.1 b.1)
  grind
end

macro "push_casts" : tactic => `(tactic| try simp only [Lean.Grind.Ring.intCast_add, Lean.Grind.Ring.intCast_sub,
  Lean.Grind.Ring.intCast_mul, Lean.Grind.Ring.intCast_neg, Lean.Grind.Ring.intCast_pow, Lean.Grind.Ring.intCast_ofNat])
