import java.util.Scanner;

/** Mancala with a text board of its own. */
public class Mancala {
    // Counter-clockwise: 0-4 Player 1's holes, 5 Player 2's store, 6-10 Player 2's holes, 11 Player 1's store.
    static int[] pits = {3, 3, 3, 3, 3, 0, 3, 3, 3, 3, 3, 0};

    static void print() {
        System.out.printf("%n     [%2d][%2d][%2d][%2d][%2d]%n", pits[10], pits[9], pits[8], pits[7], pits[6]);
        System.out.printf("(%2d)                      (%2d)%n", pits[11], pits[5]);
        System.out.printf("     [%2d][%2d][%2d][%2d][%2d]%n%n", pits[0], pits[1], pits[2], pits[3], pits[4]);
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.println("Welcome to Mancala! The first player to store 3 chips wins.");
        boolean first = true;
        while (pits[5] < 3 && pits[11] < 3) {
            print();
            System.out.println("It is Player " + (first ? 1 : 2) + "'s turn.");
            System.out.print("Choose a hole (1-5): ");
            String word = in.next();
            while (!word.matches("[1-5]")) {
                System.out.print("Invalid! Try again: ");
                word = in.next();
            }
            int mine = first ? 11 : 5;
            int at = Integer.parseInt(word) + (first ? -1 : 5);
            int hand = pits[at];
            pits[at] = 0;
            while (hand > 0) {
                at = (at + 1) % 12;
                if (at == 16 - mine) continue;
                hand--;
                pits[hand == 0 && pits[at] == 0 ? mine : at]++;
            }
            first = !first;
        }
        System.out.println("Congratulations Player " + (pits[11] >= 3 ? 1 : 2) + ", you have won!");
    }
}
