import java.util.*;

/** The pebble game. A refused move starts the turn again, and each prompt has a new Scanner. */
public class Pebbles {
    static int[][] at;

    static String ask(String prompt) {
        System.out.print(prompt);
        return new Scanner(System.in).nextLine();
    }

    static int number(String prompt, int most) {
        while (true) {
            try {
                int n = Integer.parseInt(ask(prompt));
                if (n >= 1 && n <= most) return n;
                System.out.println("Out of range.");
            } catch (NumberFormatException e) {
                System.out.println("That's not a number.");
            }
        }
    }

    static int home(int row, int who) {
        return who == 0 ? 0 : row + 5;
    }

    static int target(int row, int who, int step) {
        int to = at[row][who] + step;
        if (to == at[row][1 - who]) to += step;
        return to > row + 5 ? -1 : to;
    }

    static void move(int row, int who, int step) {
        int to = target(row, who, step);
        if (to != at[row][who] + step && to != home(row, 1 - who)) {
            at[row][1 - who] = home(row, 1 - who);
            System.out.println((who == 0 ? "O" : "X") + " is sent home!");
        }
        at[row][who] = to;
    }

    static void draw() {
        for (int row = 0; row < at.length; row++) {
            System.out.print((row + 1) + ": ");
            for (int dish = 0; dish < row + 6; dish++)
                System.out.print(dish == at[row][0] ? "[X]" : dish == at[row][1] ? "[O]" : "[ ]");
            System.out.println();
        }
    }

    static void person(int who) {
        while (true) {
            System.out.println("Player " + "XO".charAt(who) + "'s turn");
            int row = number("Which row? ", at.length) - 1;
            String way = ask("Left or right? ");
            int step = way.equals("L") ? -1 : way.equals("R") ? 1 : 0;
            if (step != 0 && target(row, who, step) >= 0) {
                move(row, who, step);
                return;
            }
            System.out.println("You can't move that way.");
        }
    }

    static void computer() {
        List<Integer> rows = new ArrayList<>();
        for (int row = 0; row < at.length; row++) rows.add(row);
        Collections.shuffle(rows);
        for (int step : new int[] {-1, 1})
            for (int row : rows)
                if (target(row, 1, step) >= 0) {
                    System.out.println("The computer moves row " + (row + 1) + (step < 0 ? " left" : " right"));
                    move(row, 1, step);
                    return;
                }
    }

    public static void main(String[] args) {
        at = new int[number("How many rows (1-10)? ", 10)][];
        for (int row = 0; row < at.length; row++) at[row] = new int[] {0, row + 5};
        String ai;
        do ai = ask("Play against the computer (true/false)? ");
        while (!ai.equals("true") && !ai.equals("false"));
        for (int who = 0, moves = 1; ; who = 1 - who, moves++) {
            draw();
            if (who == 1 && ai.equals("true")) computer();
            else person(who);
            boolean won = true;
            for (int row = 0; row < at.length; row++) won &= at[row][who] == home(row, 1 - who);
            if (won) {
                System.out.println("Player " + "XO".charAt(who) + " has won after " + moves + " moves.");
                return;
            }
        }
    }
}
