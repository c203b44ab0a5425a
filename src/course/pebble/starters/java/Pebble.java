// The pebble game. Follow LESSON.md, and replace each `throw` line with your own code.

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Scanner;

public class Pebble {
    static final int MAX_ROWS = 10;

    /** Stands for the dish beyond either end of a row. */
    static final int NO_DISH = -1;

    static final Scanner KEYBOARD = new Scanner(System.in);
    static final Random DICE = new Random();

    /** X starts at the left end, and moves first. */
    enum Player { X, O }

    enum Direction { LEFT, RIGHT }

    /** One row: its length, and the dishes that X and O are in, counted from 0 at the left. */
    static class Row {
        final int dishes;
        final int x;
        final int o;

        Row(int dishes, int x, int o) {
            this.dishes = dishes;
            this.x = x;
            this.o = o;
        }
    }

    /** A whole turn. Its row is counted from 1, as players do. */
    static class Move {
        final int row;
        final Direction direction;

        Move(int row, Direction direction) {
            this.row = row;
            this.direction = direction;
        }
    }

    /** Prints a prompt, waits for a line, and returns it in lower case with no spaces round it. */
    static String ask(String prompt) {
        System.out.print(prompt);
        return KEYBOARD.nextLine().trim().toLowerCase();
    }

    // ---- Step 1: the board ----

    /** The other player. */
    static Player opponent(Player player) {
        throw new UnsupportedOperationException("step 1: say who the other player is");
    }

    /** The dish that a player's pebble is in. */
    static int pebble(Row row, Player player) {
        throw new UnsupportedOperationException("step 1: find a player's pebble");
    }

    /** The dish that a player's pebble starts in: the first for X, and the last for O. */
    static int home(Row row, Player player) {
        throw new UnsupportedOperationException("step 1: find a player's home");
    }

    /** The board at the start. Row 1 has 6 dishes, and each row has one more than the last. */
    static Row[] newBoard(int rows) {
        throw new UnsupportedOperationException("step 1: make the starting board");
    }

    // ---- Step 2: setting up (and the start of `main`, at the bottom) ----

    /** Asks until the answer is a whole number from 1 to most, saying what is wrong with others. */
    static int askNumber(String prompt, int most) {
        throw new UnsupportedOperationException("step 2: ask for a number");
    }

    /** Asks whether the AI plays O until the answer is true or false, and confirms it. */
    static boolean askAboutAi() {
        throw new UnsupportedOperationException("step 2: ask whether the AI plays");
    }

    // ---- Step 3: drawing ----

    /** One row as text, such as "|   | X |   |   |   | O |". */
    static String rowText(Row row) {
        throw new UnsupportedOperationException("step 3: draw a row");
    }

    /** The rows one under another, with no newline after the last. */
    static String boardText(Row[] board) {
        throw new UnsupportedOperationException("step 3: draw the board");
    }

    // ---- Step 4: taking turns ----

    /**
     * Asks for a direction until the answer will do.
     *
     * Step 4: it must be L or R.
     * Step 5: the player's pebble must be able to go that way in this row.
     */
    static Direction askDirection(Row row, Player player) {
        throw new UnsupportedOperationException("step 4: ask for a direction");
    }

    /** Says whose turn it is, and asks for a row (unless there is only one) and a direction. */
    static Move askMove(Row[] board, Player player) {
        throw new UnsupportedOperationException("step 4: ask for a move");
    }

    // ---- Step 5: stepping ----

    /** The dish next to this one, or NO_DISH if the row ends there. Pebbles make no difference. */
    static int step(Row row, int dish, Direction direction) {
        throw new UnsupportedOperationException("step 5: find the next dish");
    }

    /** A new row like this one, with a player's pebble moved to a dish. */
    static Row put(Row row, Player player, int dish) {
        throw new UnsupportedOperationException("step 5: put a pebble in a dish");
    }

    /**
     * The row after a player's move, or null if the pebble cannot go that way.
     *
     * Step 5: step to the next dish.
     * Step 6: if the opponent is in that dish, hop instead.
     */
    static Row movePebble(Row row, Player player, Direction direction) {
        throw new UnsupportedOperationException("step 5: move a pebble");
    }

    /** The word "left" or "right". */
    static String directionText(Direction direction) {
        throw new UnsupportedOperationException("step 5: give a direction's word");
    }

    // ---- Step 6: hopping ----

    /** The row with a player's pebble back where it started. */
    static Row sendHome(Row row, Player player) {
        throw new UnsupportedOperationException("step 6: send a pebble home");
    }

    /**
     * The row after a player hops over the opponent, or null if there is no dish behind them.
     *
     * The opponent is sent home, unless the hop lands on that very dish.
     */
    static Row hop(Row row, Player player, Direction direction) {
        throw new UnsupportedOperationException("step 6: hop over the opponent");
    }

    // ---- Step 7: winning ----

    /** Whether every one of a player's pebbles is on the opponent's home. */
    static boolean hasWon(Row[] board, Player player) {
        throw new UnsupportedOperationException("step 7: say whether a player has won");
    }

    /** The player who has won, or null if the game goes on. */
    static Player winner(Row[] board) {
        throw new UnsupportedOperationException("step 7: say who, if anybody, has won");
    }

    // ---- Step 8: the AI ----

    /** The moves that O's AI picks from: every move left, or if there is none, every move right. */
    static List<Move> simpleAiMoves(Row[] board) {
        throw new UnsupportedOperationException("step 8: list the AI's moves");
    }

    /** Says that it is the AI's turn, picks one of its moves at random, and says which. */
    static Move aiMove(Row[] board) {
        throw new UnsupportedOperationException("step 8: pick the AI's move");
    }

    // ---- The game itself, which grows from step 2 to step 8 ----

    /**
     * Plays one game.
     *
     * Step 2: ask the two opening questions, and make a board.
     * Step 3: print it.
     * Step 4: in a loop, do that printing and then ask for a move, from each player in turn.
     * Step 5: make the move.
     * Step 7: when the board has a winner, announce them instead of asking, and leave the loop.
     * Step 8: if the AI is on, let it choose O's moves.
     */
    public static void main(String[] args) {
        throw new UnsupportedOperationException("step 2: start the game, once step 1 is written");
    }
}
