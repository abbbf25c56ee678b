def Xor (p q : Prop) : Prop := ¬(p ↔ q)
infixr:30 " ⊻ " => Xor
instance [Decidable p] [Decidable q] : Decidable (p ⊻ q) := inferInstanceAs (Decidable ¬(p ↔ q))

def IfThenElse (c p q : Prop) : Prop := (c ∧ p) ∨ (¬c ∧ q)
instance [Decidable c] [Decidable p] [Decidable q] : Decidable (IfThenElse c p q) :=
  inferInstanceAs (Decidable ((c ∧ p) ∨ (¬c ∧ q)))
