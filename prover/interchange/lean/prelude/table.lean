/-! Truth tables. A column is one natural number, whose bit r is the value in row r. -/

inductive Formula where
  | atom (i : Nat) | true | false | not (a : Formula)
  | and (a b : Formula) | or (a b : Formula) | xor (a b : Formula)
  | implies (a b : Formula) | iff (a b : Formula) | ite (c a b : Formula)

def Formula.holds (atoms : List Prop) : Formula → Prop
  | atom i => atoms.getD i False
  | true => True
  | false => False
  | not a => ¬a.holds atoms
  | and a b => a.holds atoms ∧ b.holds atoms
  | or a b => a.holds atoms ∨ b.holds atoms
  | xor a b => a.holds atoms ⊻ b.holds atoms
  | implies a b => a.holds atoms → b.holds atoms
  | iff a b => a.holds atoms ↔ b.holds atoms
  | ite c a b => IfThenElse (c.holds atoms) (a.holds atoms) (b.holds atoms)

def allRows (n : Nat) : Nat := 2 ^ 2 ^ n - 1

def atomColumn : Nat → Nat → Nat
  | 0, _ => 0
  | n + 1, 0 => allRows n <<< 2 ^ n
  | n + 1, i + 1 => atomColumn n i ||| atomColumn n i <<< 2 ^ n

def Formula.column (n : Nat) : Formula → Nat
  | atom i => atomColumn n i
  | true => allRows n
  | false => 0
  | not a => allRows n ^^^ a.column n
  | and a b => a.column n &&& b.column n
  | or a b => a.column n ||| b.column n
  | xor a b => a.column n ^^^ b.column n
  | implies a b => (allRows n ^^^ a.column n) ||| b.column n
  | iff a b => allRows n ^^^ a.column n ^^^ b.column n
  | ite c a b => (c.column n &&& a.column n) ||| ((allRows n ^^^ c.column n) &&& b.column n)

theorem atomColumn_beyond (n i r : Nat) (h : 2 ^ n ≤ r) : (atomColumn n i).testBit r = false := by
  induction n generalizing i r with
  | zero => simp [atomColumn]
  | succ n ih => cases i <;> simp [atomColumn, allRows] <;> grind

theorem some_row (atoms : List Prop) :
    ∃ r < 2 ^ atoms.length, ∀ i, (atomColumn atoms.length i).testBit r ↔ atoms.getD i False := by
  induction atoms with
  | nil => exact ⟨0, by simp [atomColumn]⟩
  | cons p rest ih =>
    obtain ⟨r, bound, agrees⟩ := ih
    by_cases p
    · refine ⟨2 ^ rest.length + r, by grind, fun i => ?_⟩
      cases i <;> simp_all [atomColumn, allRows, atomColumn_beyond]
    · refine ⟨r, by grind, fun i => ?_⟩
      cases i <;> simp_all [atomColumn, Nat.not_le.mpr bound]

theorem by_table (atoms : List Prop) (n : Nat) (f : Formula) (length : atoms.length = n)
    (full : f.column n = allRows n) : f.holds atoms := by
  obtain ⟨r, bound, agrees⟩ := some_row atoms
  rw [length] at bound agrees
  have top : (allRows n).testBit r := by simp [allRows, bound]
  have each (g : Formula) : (g.column n).testBit r ↔ g.holds atoms := by
    induction g with
    | atom i => exact agrees i
    | _ => simp only [Formula.column, Formula.holds, Xor, IfThenElse, Nat.testBit_and, Nat.testBit_or,
        Nat.testBit_xor, Nat.zero_testBit, top] <;> grind
  exact (each f).mp (full ▸ top)
