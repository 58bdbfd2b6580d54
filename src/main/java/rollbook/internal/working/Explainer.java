package rollbook.internal.working;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Exact;
import rollbook.internal.answer.Figures;
import rollbook.internal.answer.Fraction;
import rollbook.internal.answer.Outcome;
import rollbook.internal.answer.Working;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Monitor;
import rollbook.internal.core.Program;
import rollbook.internal.core.Question;
import rollbook.internal.core.WorkingQuestion;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;

/**
 * Answers the questions that ask for working. Its method throws a {@link Refusal} past their
 * limits.
 */
public final class Explainer {
  private static final int MOST_LEAVES = 64;

  /**
   * A bare tree keeps this many named faces apart, such as a bag's colours, whatever is asked of
   * them.
   */
  private static final int FEW_WORDS = 4;

  private final WorkingQuestion question;
  private final Paths paths;

  /** Whether a tree's leaves have something to tell its faces apart by. */
  private final boolean watching;

  private Explainer(Program program, WorkingQuestion question, Limits limits, Monitor monitor) {
    List<Expr> watched = new ArrayList<>();
    if (question.form() == WorkingQuestion.Form.TREE
        && (question.value() != null || question.condition() == null)) {
      for (Question other : program.questions()) {
        watched.addAll(other.ask().accept(new AskedValues()));
      }
    }
    this.question = question;
    this.paths = Paths.of(program, question, watched, limits, monitor);
    this.watching = question.condition() != null || paths.endings().stream().distinct().count() > 1;
  }

  public static Answer.Worked explain(
      Program program, WorkingQuestion question, Limits limits, Monitor monitor) {
    Explainer explainer = new Explainer(program, question, limits, monitor);
    Equations equations = new Equations(explainer.paths, question);
    return switch (question.form()) {
      case SAMPLE_SPACE -> explainer.sampleSpace();
      case TREE -> explainer.tree();
      case CHANCE -> explainer.answer(equations.lines(), Answer.Kind.CHANCE, equations.chance());
      case MEAN -> explainer.answer(equations.lines(), Answer.Kind.MEAN, equations.mean());
      case DISTRIBUTION -> {
        equations.distribution();
        yield new Answer.Worked(question.label(), equations.lines(), null);
      }
    };
  }

  private Answer.Worked answer(Working working, Answer.Kind kind, Fraction result) {
    boolean none = kind == Answer.Kind.CHANCE && question.condition() == null;
    return new Answer.Worked(
        question.label(),
        working,
        none ? null : new Answer.Figure(kind, question.label(), Exact.of(result), null, null));
  }

  private Answer.Worked sampleSpace() {
    SampleSpaces space = new SampleSpaces(paths, question);
    return answer(space.working(), Answer.Kind.CHANCE, space.marked().value());
  }

  private Answer.Worked tree() {
    boolean bare = question.value() != null || question.condition() == null;
    Fork root =
        Fork.of(paths, ending -> ending, stage -> !watching || (bare && isOfFewWords(stage)));
    if (root.branches().isEmpty()) {
      // Where no face matters, the tree still shows what is thrown.
      root = Fork.of(paths, ending -> ending, stage -> true);
    }
    List<Fork.Route> routes = root.routes();
    if (routes.size() > MOST_LEAVES) {
      throw Refusal.at(
          "limit",
          question.span(),
          "This tree has "
              + Figures.count(routes.size())
              + " leaves, and the limit is "
              + MOST_LEAVES
              + ".",
          bare
              ? "Say what matters, so that other faces share a branch: `show tree of any 6s`."
              : "Try it with fewer dice, or ask for `working for chance of` this.");
    }
    if (root.branches().isEmpty()) {
      throw Refusal.at(
          "tree",
          question.span(),
          "These rules throw and draw nothing, so there is no tree to show.");
    }
    List<Written> marked =
        routes.stream()
            .filter(route -> route.ending().holds())
            .map(route -> Written.product(route.chances()))
            .toList();
    Written sum = Written.sum(marked);
    String added =
        marked.isEmpty() || marked.size() > 8
            ? sum.after()
            : sum.after(marked.stream().map(Written::toString).collect(Collectors.joining(" + ")));
    List<String> summary =
        question.condition() == null
            ? List.of()
            : List.of(
                "Marked: " + marked.size() + " of " + routes.size() + " leaves.",
                "P(" + question.condition().label() + ") = " + added);
    return answer(
        new Working.Tree(stages(root), branches(root, List.of(), stages(root).isEmpty()), summary),
        Answer.Kind.CHANCE,
        sum.value());
  }

  private static boolean isOfFewWords(Stage stage) {
    return stage.options().size() <= FEW_WORDS
        && stage.options().stream().noneMatch(option -> option.label().matches("-?\\d+"));
  }

  private static List<String> stages(Fork root) {
    List<String> stages = new ArrayList<>();
    List<Fork> level = List.of(root);
    while (!level.isEmpty()) {
      if (level.stream().map(Fork::stage).distinct().count() > 1) {
        return List.of();
      }
      stages.add(level.get(0).stage());
      level =
          level.stream()
              .flatMap(fork -> fork.branches().stream())
              .map(Fork.Limb::next)
              .filter(fork -> !fork.branches().isEmpty())
              .toList();
    }
    return FaceLabels.numbered(stages);
  }

  /** With {@code named}, each label says what was thrown, as no heading does. */
  private static List<Working.Branch> branches(Fork fork, List<Written> before, boolean named) {
    List<Working.Branch> branches = new ArrayList<>();
    for (Fork.Limb limb : fork.branches()) {
      List<Written> chances = Stream.concat(before.stream(), Stream.of(limb.chance())).toList();
      boolean leaf = limb.next().branches().isEmpty();
      Outcome value = limb.next().ending().value();
      String product =
          (chances.size() > 1
                  ? chances.stream()
                      .map(Written::toString)
                      .collect(Collectors.joining(" × ", "", " = "))
                  : "")
              + Written.product(chances);
      branches.add(
          new Working.Branch(
              (named && !limb.label().endsWith(fork.stage()) ? fork.stage() + ": " : "")
                  + limb.label(),
              limb.chance().toString(),
              branches(limb.next(), chances, named),
              leaf ? product : "",
              leaf && value != null ? value.text() : "",
              leaf && limb.next().ending().holds()));
    }
    return branches;
  }
}
