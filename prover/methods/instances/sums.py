"""Takes sums and products over sets apart, by the form of the set."""

from prover.methods.instances.scene import Scene
from prover.terms.nodes import Op

_LEMMAS = {
    Op.SUM: "sum_over_nothing sum_over_listed sum_over_range sum_over_union sum_over_difference",
    Op.PRODUCT: "product_over_nothing product_over_listed product_over_range product_one_more",
}


def take_sums_apart(scene: Scene) -> None:
    for term in [term for term in scene.terms if term.op in _LEMMAS and len(term.args) == 3]:
        for name in _LEMMAS[term.op].split():
            scene.use_about(scene.history.depth[term], name, term)
