public class Purse {
    private int left;

    public Purse(int amount) {
        left = amount;
    }

    public boolean spend(int amount) {
        if (amount < 0) {
            throw new IllegalArgumentException("a negative amount");
        }
        if (amount > left) {
            return false;
        }
        left -= amount;
        return true;
    }

    public int left() {
        return left;
    }

    public int[] coins() {
        return new int[] {left / 10, left % 10 / 5, left % 5};
    }
}
