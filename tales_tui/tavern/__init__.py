"""Tavern Tales: the model, its prices and rules, and the edits that keep to them."""
