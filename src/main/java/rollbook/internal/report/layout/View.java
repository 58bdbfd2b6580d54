package rollbook.internal.report.layout;

/** What a row of a table of numbers counts. */
public enum View {
  EXACTLY("exactly"),
  AT_LEAST("at least"),
  AT_MOST("at most");

  private final String words;

  View(String words) {
    this.words = words;
  }

  public String words() {
    return words;
  }

  /** A heading, with this view's words after it unless it is the usual one. */
  String after(String heading) {
    return this == EXACTLY ? heading : (heading + " " + words).strip();
  }

  /** The title of a distribution's chart and table. */
  String title(String label) {
    return this == EXACTLY ? label : label + " (" + words + ")";
  }
}
