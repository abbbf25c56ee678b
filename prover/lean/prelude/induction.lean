/-! Induction, and how sums and products unfold. -/

theorem induction_from {P : Int → Prop} (a : Int) (base : P a) (step : ∀ n, a ≤ n → P n → P (n + 1)) :
    ∀ n, a ≤ n → P n := by
  have counted (count : Nat) : P (a + count) := by
    induction count with
    | zero => simpa using base
    | succ count ih => simpa [Int.add_assoc] using step _ (by omega) ih
  exact fun n h => (show a + (n - a).toNat = n by omega) ▸ counted _

theorem first_and_rest {P : Int → Prop} (a : Int) (first : P a) (rest : ∀ n, a + 1 ≤ n → P n) : ∀ n, a ≤ n → P n :=
  induction_from a first fun _ _ _ => rest _ (by omega)

theorem le_by_gap {a b gap : Int} (h : 0 ≤ gap) (same : b - a = gap) : a ≤ b := by omega

section
variable {K : Type} [Field K] {a b : Int} {f : Int → K}

theorem sum_empty (h : b + 1 ≤ a) : sum a b f = 0 := by
  rw [sum, show (b + 1 - a).toNat = 0 by omega, fold]

theorem prod_empty (h : b + 1 ≤ a) : prod a b f = 1 := by
  rw [prod, show (b + 1 - a).toNat = 0 by omega, fold]

theorem sum_last (c : Int) (h : a ≤ b) (_ : b = c + 1) : sum a b f = sum a c f + f b := by
  rw [sum, sum, show (b + 1 - a).toNat = (c + 1 - a).toNat + 1 by omega, fold, show a + (c + 1 - a).toNat = b by omega]

theorem prod_last (c : Int) (h : a ≤ b) (_ : b = c + 1) : prod a b f = prod a c f * f b := by
  rw [prod, prod, show (b + 1 - a).toNat = (c + 1 - a).toNat + 1 by omega, fold, show a + (c + 1 - a).toNat = b by omega]

theorem sum_telescopes (F : Int → K) (h : a - 1 ≤ b) (step : ∀ i, a ≤ i → i ≤ b → f i = F i - F (i - 1)) :
    sum a b f = F b - F (a - 1) := by
  revert b
  apply induction_from
  · rw [sum_empty (by omega)]; grind
  · intro n _ ih step
    rw [sum_last n (by omega) rfl, ih fun i _ _ => step i (by omega) (by omega), step (n + 1) (by omega) (by omega)]
    grind

theorem sum_splits (c : Int) (_ : a - 1 ≤ c) (h : c ≤ b) : sum a b f = sum a c f + sum (c + 1) b f := by
  revert b
  apply induction_from
  · rw [sum_empty (a := c + 1) (by omega)]; grind
  · intro n _ ih
    rw [sum_last n (by omega) rfl, sum_last (a := c + 1) n (by omega) rfl, ih]; grind

theorem prod_nonzero (h : ∀ i, a ≤ i → i ≤ b → f i ≠ 0) : prod a b f ≠ 0 := by
  have each (count : Nat) (_ : count ≤ (b + 1 - a).toNat) : fold (· * ·) 1 a f count ≠ 0 := by
    induction count with
    | zero => exact Field.zero_ne_one.symm
    | succ count ih => exact fun zero => (Field.of_mul_eq_zero zero).elim (ih (by omega)) (h _ (by omega) (by omega))
  exact each _ (Nat.le_refl _)

theorem binomial_unfolds {x : K} (h : 0 ≤ b) : binomial x b = ∏ j ∈ [1, b], ((x - j + 1) / j : K) := if_neg (by omega)
theorem abs_of_nonnegative (h : 0 ≤ a) : (abs a : K) = a := by rw [abs, if_neg (by omega)]
theorem abs_of_nonpositive (h : a ≤ 0) : (abs a : K) = (-a : Int) := congrArg _ (by unfold abs; omega)

theorem quotient_is (q r : Int) (h : 0 ≤ r ∧ r < b) (same : a = r + b * q) : ((a / b : Int) : K) = q := by
  rw [same, Int.add_mul_ediv_left _ _ (by omega), Int.ediv_eq_zero_of_lt h.1 h.2, Int.zero_add]
end
