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
