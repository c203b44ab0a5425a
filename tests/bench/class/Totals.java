import java.util.Scanner;

/** The Java class's solution: fifteen prompts, and a line after each. */
public class Totals {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        int total = 0;
        for (int turn = 1; turn <= 15; turn++) {
            System.out.print("Number " + turn + ": ");
            total += input.nextInt();
            System.out.println("The total is " + total + ".");
        }
    }
}
