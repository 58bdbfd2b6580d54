package rollbook.internal.web.api;

import java.util.List;

/** Advice that was worded for the command line, in terms of the page's own controls. */
final class PageWording {
  /** Each pattern in turn, and what takes its place. */
  private static final List<List<String>> REWORDINGS =
      List.of(
          List.of("Leave out --exact", "Choose \"Simulated and exact\""),
          List.of("`--columns? ([^`]*)`", "`$1` under Columns"),
          List.of("`--question ([^`]*)`", "`$1` under Question"),
          List.of("key\\.html says", "The key says"),
          List.of("`rollbook list` shows", "Open shows"),
          // A command or a flag that the page has no control for goes, with its clause.
          List.of("(^|[;,] |(?<=\\. ))[^.;,`]*+`(rollbook |--[a-z])[^`]*+`[^.;]*+", ""),
          List.of("(^|(?<=\\.) )\\.$", ""));

  private PageWording() {}

  /** Empty if nothing of it applies. */
  static String of(String advice) {
    String worded = advice;
    for (List<String> rewording : REWORDINGS) {
      worded = worded.replaceAll(rewording.get(0), rewording.get(1));
    }
    return worded;
  }
}
