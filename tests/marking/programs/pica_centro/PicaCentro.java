import java.util.Scanner;

/** Pica Centro, with the counts in a sentence and no pause. */
public class PicaCentro {
    static Scanner keyboard = new Scanner(System.in);

    static String digits() {
        String number = "";
        for (int i = 1; i <= 3; i++) {
            System.out.println("Digit " + i + ":");
            number += keyboard.nextInt();
        }
        return number;
    }

    public static void main(String[] args) {
        System.out.println("Selector, choose your secret.");
        String secret = digits();
        System.out.print("\033[H\033[2J");
        int left = 10;
        while (left > 0) {
            System.out.println("Guesser, you have " + left + " guesses left.");
            String guess = digits();
            left--;
            if (guess.equals(secret)) {
                System.out.println("THE GUESSER WINS");
                return;
            }
            int picas = 0, centros = 0;
            for (int i = 0; i < 3; i++) {
                int where = secret.indexOf(guess.charAt(i));
                if (secret.charAt(i) == guess.charAt(i)) centros++;
                else if (where >= 0) picas++;
            }
            System.out.println(guess + " has " + picas + " pica(s) and " + centros + " centro(s).");
        }
        System.out.println("THE SELECTOR WINS. It was " + secret + ".");
    }
}
