"""Drops, Shards and Gems, and making change."""

from tales_tui.core.model import Amount, Frozen
from tales_tui.core.text import counted, listed

COINS = {"gems": "Gem", "shards": "Shard", "drops": "Drop"}


class Coins(Frozen):
    gems: Amount = 0
    shards: Amount = 0
    drops: Amount = 0

    @classmethod
    def worth(cls, drops: int) -> "Coins":
        """The fewest coins that make up a value."""
        sign, size = (-1 if drops < 0 else 1), abs(drops)
        return cls.model_construct(
            gems=sign * (size // 100), shards=sign * (size // 10 % 10), drops=sign * (size % 10)
        )

    @property
    def value(self) -> int:
        """In Drops."""
        return self.gems * 100 + self.shards * 10 + self.drops

    def amounts(self) -> dict[str, int]:
        return {coin: getattr(self, coin) for coin in COINS}

    def less(self, other: "Coins") -> "Coins":
        return Coins(**{coin: n - getattr(other, coin) for coin, n in self.amounts().items()})

    def in_words(self, sign: bool = False) -> str:
        words = [
            ("+" if sign and amount > 0 else "") + counted(amount, COINS[coin])
            for coin, amount in self.amounts().items()
            if amount
        ]
        return listed(words) or "no coins"


class Purse(Coins):
    ALWAYS_SAVED = tuple(COINS)

    def plus(self, coins: Coins) -> "Purse | None":
        """With coins gained or, where negative, paid. None if the purse is worth too little."""
        if self.value + coins.value < 0:
            return None
        gems, shards, drops = (n + getattr(coins, coin) for coin, n in self.amounts().items())
        if gems < 0:
            gems, shards = 0, shards + gems * 10
        if drops < 0:
            shards, drops = shards + drops // 10, drops % 10
        if shards < 0:
            broken = min(-(shards // 10), gems)
            gems, shards = gems - broken, shards + broken * 10
        if shards < 0:
            shards, drops = 0, drops + shards * 10
        return Purse(gems=gems, shards=shards, drops=drops)
