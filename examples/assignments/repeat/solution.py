import sys

if len(sys.argv) != 3 or not sys.argv[2].isdigit():
    sys.exit(f"Usage: {sys.argv[0]} WORD COUNT")
print(*[sys.argv[1]] * int(sys.argv[2]))
