"""Each takes from a weighed post the words that are its own, and makes claims of them."""
