package rollbook.internal.check;

import java.util.Objects;
import java.util.stream.Collectors;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Operator.Level;
import rollbook.internal.syntax.Query;
import rollbook.internal.syntax.Wording;

/** Says questions in English. */
final class QuestionEnglish {
  private final English english;

  QuestionEnglish(English english) {
    this.english = english;
  }

  String of(Declaration line) {
    if (line instanceof Declaration.Show show) {
      return "show " + query(show.query()) + ".";
    } else if (line instanceof Declaration.Compare compare) {
      String within = compare.within() == null ? "0.1%" : english.of(compare.within());
      return "say which is likelier: that "
          + english.truth(compare.first())
          + ", or that "
          + english.truth(compare.second())
          + ". A simulation calls them equal when they differ by less than "
          + within
          + ".";
    } else if (line instanceof Declaration.Expect expect) {
      String within =
          expect.within() == null ? "exactly " : "within " + english.of(expect.within()) + " of ";
      return "test that "
          + query(expect.query())
          + " is "
          + within
          + english.of(expect.value())
          + ".";
    } else {
      return "print " + Wording.of(line).substring("say ".length()) + ".";
    }
  }

  private String query(Query query) {
    Expression value = query.values().get(0);
    String asked =
        switch (query.kind()) {
          case CHANCE -> "the chance that " + english.truth(value);
          case TIMES -> "in how many simulated trials " + english.truth(value);
          case WAYS -> "the combinations of dice for which " + english.truth(value);
          case FIRST ->
              english.list(query.values(), " and ")
                  + " in the first "
                  + english.count(query.number())
                  + " simulated trials";
          case PERCENTILE ->
              "percentile "
                  + english.of(Objects.requireNonNull(query.number()))
                  + " of "
                  + english.of(value);
          default ->
              "the "
                  + query.kind().words()
                  + " "
                  + query.values().stream()
                      .map(each -> english.number(each, Level.SUM))
                      .collect(Collectors.joining(" together with "));
        };
    return asked
        + (query.given() == null
            ? ""
            : ", among the trials in which " + english.truth(query.given()));
  }
}
