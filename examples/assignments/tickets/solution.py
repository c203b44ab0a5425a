print("Cinema tickets")
price = 5 if int(input("Age: ")) < 16 else 9
count = int(input("How many? "))
if count >= 4:
    count -= 1
print("To pay:", price * count)
