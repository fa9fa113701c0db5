"""The refund that a retraining form asks for."""

from tales_tui.core.params import Param
from tales_tui.tavern.model import Hero
from tales_tui.tavern.prices import refunds_in_full


def refund_field(hero: Hero, refund: Param) -> Param:
    if refunds_in_full(hero):
        return refund.but(hint="All that it cost")
    return refund.but(default=0)
