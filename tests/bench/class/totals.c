/* The C class's solution: fifteen prompts, and a line after each. */
#include <stdio.h>

int main(void) {
    int total = 0, number;
    for (int turn = 1; turn <= 15; turn++) {
        printf("Number %d: ", turn);
        scanf("%d", &number);
        total += number;
        printf("The total is %d.\n", total);
    }
    return 0;
}
