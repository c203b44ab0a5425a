postage = -1
while postage < 0:
    postage = int(input("Postage: "))
print("You need", postage // 20 + postage % 20 // 5 + postage % 5, "stamps.")
