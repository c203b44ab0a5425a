/** Replace each `throw` with your own code. */
public class Purse {
    public Purse(int amount) {
        throw new UnsupportedOperationException("step 1");
    }

    public boolean spend(int amount) {
        throw new UnsupportedOperationException("step 1");
    }

    public int left() {
        throw new UnsupportedOperationException("step 1");
    }

    public int[] coins() {
        throw new UnsupportedOperationException("step 2");
    }
}
