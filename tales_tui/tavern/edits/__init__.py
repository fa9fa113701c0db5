"""Every change to a Tavern Tales sheet: pure functions that return `Done` or `Refusal`."""
