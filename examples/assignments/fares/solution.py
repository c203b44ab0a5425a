"""Bus fares."""


def price(age: int) -> int:
    if age < 0:
        raise ValueError("an age cannot be negative")
    return 5 if age < 16 else 9


def group_price(ages: list[int]) -> int:
    prices = [price(age) for age in ages]
    return sum(prices) - (min(prices) if len(prices) >= 4 else 0)


class Card:
    def __init__(self, balance: int) -> None:
        self.balance = balance

    def pay(self, amount: int) -> bool:
        if amount > self.balance:
            return False
        self.balance -= amount
        return True


def main() -> None:
    card = Card(int(input("On the card: ")))
    total = group_price([int(word) for word in input("Ages: ").split()])
    print("To pay:", total)
    if card.pay(total):
        print("Left on the card:", card.balance)
    else:
        print("Not enough on the card")


if __name__ == "__main__":
    main()
