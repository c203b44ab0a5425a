"""Bus fares. Replace each `raise NotImplementedError` with your own code."""


def price(age: int) -> int:
    """Step 1: what one ticket costs."""
    raise NotImplementedError


def group_price(ages: list[int]) -> int:
    """Step 2: what tickets for all these people cost."""
    raise NotImplementedError


class Card:
    """Step 3: a travel card with some money on it."""

    def __init__(self, balance: int) -> None:
        raise NotImplementedError

    def pay(self, amount: int) -> bool:
        raise NotImplementedError


def main() -> None:
    """Step 4: the ticket machine."""
    raise NotImplementedError


if __name__ == "__main__":
    main()
