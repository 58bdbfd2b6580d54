package rollbook.internal.explain;

import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Operator.Level;
import rollbook.internal.syntax.Query;
import rollbook.internal.syntax.Wording;

/** Says questions in English. */
record QuestionEnglish(English english) implements Declaration.Asking.Visitor<String> {
  @Override
  public String visitShow(Declaration.Show node) {
    return "show " + query(node.query()) + ".";
  }

  @Override
  public String visitCompare(Declaration.Compare node) {
    return "say which is likelier: that "
        + english.truth(node.first())
        + ", or that "
        + english.truth(node.second())
        + ". A simulation calls them equal when they differ by less than "
        + (node.within() == null ? "0.1%" : english.of(node.within()))
        + ".";
  }

  @Override
  public String visitExpect(Declaration.Expect node) {
    String within =
        node.within() == null ? "exactly " : "within " + english.of(node.within()) + " of ";
    return "test that " + query(node.query()) + " is " + within + english.of(node.value()) + ".";
  }

  @Override
  public String visitSay(Declaration.Say node) {
    return "print " + Wording.of(node).substring("say ".length()) + ".";
  }

  @Override
  public String visitAim(Declaration.Aim node) {
    return "the player makes "
        + query(node.query())
        + " as "
        + (node.highest() ? "high" : "low")
        + " as it can be. Whoever chooses knows all that has happened so far, every die rolled and"
        + " card drawn included, and no die or card to come. Of equally good options, the first"
        + " that lets play end is taken.";
  }

  @Override
  public String visitSampleSpace(Declaration.SampleSpace node) {
    return "show every way that the dice can fall"
        + (node.value() == null ? "" : ", with " + english.of(node.value()) + " for each")
        + marking(node.condition());
  }

  @Override
  public String visitTree(Declaration.Tree node) {
    return "show a tree diagram" + marking(node.condition());
  }

  @Override
  public String visitWorkingFor(Declaration.WorkingFor node) {
    return "show how to work out " + query(node.query()) + ".";
  }

  @Override
  public String visitBestChoices(Declaration.BestChoices node) {
    return "show the best option for each position.";
  }

  private String searched(Query query) {
    return "value of " + Wording.of(Objects.requireNonNull(query.number())) + " in its range";
  }

  String query(Query query) {
    Expression value = query.values().get(0);
    String asked =
        switch (query.kind()) {
          case CHANCE -> "the chance that " + english.truth(value);
          case TIMES -> "in how many simulated trials " + english.truth(value);
          case WAYS -> "the combinations of dice for which " + english.truth(value);
          case NUMBER -> english.of(value);
          case LEAST, GREATEST ->
              "the "
                  + query.kind().words()
                  + " "
                  + searched(query)
                  + " for which "
                  + english.truth(value);
          case HIGHEST, LOWEST ->
              "the "
                  + searched(query)
                  + " "
                  + query.kind().words()
                  + " value of "
                  + english.of(value);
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
          case MEAN, VARIANCE, DEVIATION, MEDIAN, MODE, DISTRIBUTION ->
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

  private String marking(@Nullable Expression condition) {
    return condition == null ? "." : ", and mark where " + english.truth(condition) + ".";
  }
}
