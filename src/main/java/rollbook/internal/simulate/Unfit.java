package rollbook.internal.simulate;

/** Says that a program is not worth compiling, or cannot be, and is left to the interpreter. */
final class Unfit extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Unfit(String why) {
    super(why, null, false, false);
  }
}
