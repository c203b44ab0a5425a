from pathlib import Path

path = Path(input("File: "))
if path.exists():
    rows = [line.split(",") for line in path.read_text().splitlines()]
    print("Total:", sum(int(rain) for _, rain in rows), "mm")
    dry = [day + "\n" for day, rain in rows if int(rain) == 0]
    Path("dry.txt").write_text("".join(dry))
else:
    print("Cannot open", path)
