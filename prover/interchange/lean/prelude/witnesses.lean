theorem hardest_case {α : Type} (P : α → Prop) (some : α) : ∃ x, P x → ∀ y, P y := by
  by_cases h : ∀ y, P y
  · exact ⟨some, fun _ => h⟩
  · obtain ⟨x, fails⟩ := Classical.not_forall.mp h
    exact ⟨x, fun holds => absurd holds fails⟩

theorem forall_truth_values (P : Prop → Prop) : (∀ p, P p) ↔ P True ∧ P False :=
  ⟨fun h => ⟨h _, h _⟩, fun h p => by cases Classical.propComplete p <;> simp_all⟩

theorem exists_truth_value (P : Prop → Prop) : (∃ p, P p) ↔ P True ∨ P False :=
  ⟨fun ⟨p, h⟩ => by cases Classical.propComplete p <;> simp_all, fun h => h.elim (⟨_, ·⟩) (⟨_, ·⟩)⟩
