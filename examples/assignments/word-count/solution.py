import sys

lines = sys.stdin.readlines()
print("Lines:", len(lines))
print("Words:", sum(len(line.split()) for line in lines))
