import math

radius = float(input("Radius: "))
print("Circumference:", 2 * math.pi * radius)
print("Area:", math.pi * radius**2)
