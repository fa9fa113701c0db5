"""Every change to a Tales & Tails sheet: a pure function that returns `Done` or `Refusal`."""
