/-- How many things have the property. -/
def count (P : Fin n → Prop) [DecidablePred P] : Nat := (List.finRange n).countP (P ·)

instance (priority := high) (P : Fin n → Prop) [DecidablePred P] : Decidable (∀ x, P x) :=
  decidable_of_iff ((List.finRange n).all (P ·)) (by simp [List.mem_finRange])

instance (priority := high) (P : Fin n → Prop) [DecidablePred P] : Decidable (∃ x, P x) :=
  decidable_of_iff ((List.finRange n).any (P ·)) (by simp [List.mem_finRange])
