package rollbook.internal.check;

import rollbook.internal.source.Source;
import rollbook.internal.syntax.Script;

/** Finds the files that {@code use} names. */
public interface Imports {
  /**
   * The parsed file, or a {@link Refusal}. One file has one source name, however it is reached.
   *
   * @param from the file in which the {@code use} stands
   */
  Script load(String name, Source from);
}
