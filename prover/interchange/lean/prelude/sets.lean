/-! Sets, as predicates. -/

def Set (α : Type) := α → Prop

instance : Membership α (Set α) := ⟨fun A x => A x⟩
instance : HasSubset (Set α) := ⟨fun A B => ∀ x, x ∈ A → x ∈ B⟩
instance : EmptyCollection (Set α) := ⟨fun _ => False⟩
instance : Union (Set α) := ⟨fun A B x => x ∈ A ∨ x ∈ B⟩
instance : Inter (Set α) := ⟨fun A B x => x ∈ A ∧ x ∈ B⟩
instance : SDiff (Set α) := ⟨fun A B x => x ∈ A ∧ ¬x ∈ B⟩

def Set.univ : Set α := fun _ => True
def Set.complement (A : Set α) : Set α := fun x => ¬x ∈ A
def Set.symdiff (A B : Set α) : Set α := fun x => x ∈ A ⊻ x ∈ B
def Set.cross (A : Set α) (B : Set β) : Set (α × β) := fun pair => pair.1 ∈ A ∧ pair.2 ∈ B
def Set.powerset (A : Set α) : Set (Set α) := fun S => S ⊆ A
def Set.properSubset (A B : Set α) : Prop := A ⊆ B ∧ ¬B ⊆ A
def Disjoint (A B : Set α) : Prop := ∀ x, x ∈ A → ¬x ∈ B
def Set.bigUnion (I : Set ι) (A : ι → Set α) : Set α := fun x => ∃ i, i ∈ I ∧ x ∈ A i
def Set.bigIntersection (I : Set ι) (A : ι → Set α) : Set α := fun x => ∀ i, i ∈ I → x ∈ A i
def Set.range (low high : Int) : Set Int := fun i => low ≤ i ∧ i ≤ high

postfix:max "ᶜ" => Set.complement
infixl:65 " ∆ " => Set.symdiff
infixl:70 " ×ˢ " => Set.cross
infix:50 " ⊊ " => Set.properSubset
prefix:max "𝒫 " => Set.powerset
macro:60 "⋃ " i:ident " ∈ " I:term:51 ", " A:term:60 : term => `(Set.bigUnion $I fun $i => $A)
macro:60 "⋂ " i:ident " ∈ " I:term:51 ", " A:term:60 : term => `(Set.bigIntersection $I fun $i => $A)

theorem Set.same_members (A B : Set α) : A = B ↔ ∀ x, x ∈ A ↔ x ∈ B :=
  ⟨fun h _ => h ▸ Iff.rfl, fun h => funext fun x => propext (h x)⟩

section
variable {α β ι : Type} (A B : Set α) (x : α)
theorem Set.in_empty : x ∈ (∅ : Set α) ↔ False := Iff.rfl
theorem Set.in_univ : x ∈ Set.univ ↔ True := Iff.rfl
theorem Set.in_complement : x ∈ Aᶜ ↔ ¬x ∈ A := Iff.rfl
theorem Set.in_union : x ∈ A ∪ B ↔ x ∈ A ∨ x ∈ B := Iff.rfl
theorem Set.in_intersection : x ∈ A ∩ B ↔ x ∈ A ∧ x ∈ B := Iff.rfl
theorem Set.in_difference : x ∈ A \ B ↔ x ∈ A ∧ ¬x ∈ B := Iff.rfl
theorem Set.in_symdiff : x ∈ A ∆ B ↔ (x ∈ A ⊻ x ∈ B) := Iff.rfl
theorem Set.in_cross (C : Set β) (pair : α × β) : pair ∈ A ×ˢ C ↔ pair.1 ∈ A ∧ pair.2 ∈ C := Iff.rfl
theorem Set.in_powerset : B ∈ 𝒫 A ↔ B ⊆ A := Iff.rfl
theorem Set.in_bigUnion (I : Set ι) (F : ι → Set α) : x ∈ Set.bigUnion I F ↔ ∃ i, i ∈ I ∧ x ∈ F i := Iff.rfl
theorem Set.in_bigIntersection (I : Set ι) (F : ι → Set α) :
    x ∈ Set.bigIntersection I F ↔ ∀ i, i ∈ I → x ∈ F i := Iff.rfl
theorem Set.in_range (low high i : Int) : i ∈ Set.range low high ↔ low ≤ i ∧ i ≤ high := Iff.rfl
theorem Set.subset_means : A ⊆ B ↔ ∀ x, x ∈ A → x ∈ B := Iff.rfl
end

macro "unfold_sets" : tactic => `(tactic| try simp only [Set.same_members, Set.properSubset, Disjoint, Set.subset_means,
  Set.in_empty, Set.in_univ, Set.in_complement, Set.in_union, Set.in_intersection, Set.in_difference, Set.in_symdiff,
  Set.in_cross, Set.in_powerset, Set.in_bigUnion, Set.in_bigIntersection, Set.in_range, Xor, IfThenElse, ne_eq] at *)
