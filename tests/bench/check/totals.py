"""The program that the benchmark checks: fifteen prompts, and a line after each."""

total = 0
for turn in range(1, 16):
    total += int(input(f"Number {turn}: "))
    print(f"The total is {total}.")
