"""The Venn regions as a basis over GF(2), and the laws of sets found from nothing."""

import prover

for region in range(8):
    one = prover.venn(regions=[region])
    print(f"region {region}: {one.expression}  is  {one.polynomial}")

print("\nA false identity fails in the regions", prover.venn(r"A \ (B \ C) = (A \ B) \ C").regions)

found = prover.laws("union, intersect, complement", sets=True)
for law in [*found.laws, *found.inclusions, *found.families]:
    print(f"{law:100} {found.names.get(law, '')}")
