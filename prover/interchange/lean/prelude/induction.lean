/-! Induction, and how sums and products unfold. -/

theorem induction_from {P : Int → Prop} (a : Int) (base : P a) (step : ∀ n, a ≤ n → P n → P (n + 1)) :
    ∀ n, a ≤ n → P n := by
  have counted (count : Nat) : P (a + count) := by
    induction count with
    | zero => simpa using base
    | succ count ih => simpa [Int.add_assoc] using step _ (by omega) ih
  exact fun n h => (show a + (n - a).toNat = n by omega) ▸ counted _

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
end
