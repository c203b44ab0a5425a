def price(age):
    if age < 0:
        raise ValueError(age)
    return 5 if age < 16 else 9


def show(age):
    print("Fare:", price(age))
    print()


def ask():
    print(price(int(input("Age: "))))


if __name__ == "__main__":
    ask()
