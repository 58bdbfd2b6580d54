package rollbook.internal.working;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import rollbook.internal.answer.Figures;
import rollbook.internal.answer.Working;
import rollbook.internal.core.WorkingQuestion;
import rollbook.internal.source.Refusal;

/** Lists every way in which a few dice can fall. */
final class SampleSpaces {
  static final int MOST_STAGES = 4;
  private static final int MOST_SIDE = 20;
  private static final int MOST_LISTED = 256;

  /** The most chances that the summary adds up one by one. */
  private static final int MOST_ADDED = 6;

  private final WorkingQuestion question;
  private final List<Way> ways = new ArrayList<>();

  /** The option that came up at each stage. */
  private record Way(List<Stage> stages, List<Integer> places, Paths.Ending ending) {
    List<String> faces() {
      return IntStream.range(0, places.size())
          .mapToObj(at -> stages.get(at).options().get(places.get(at)).label())
          .toList();
    }

    Written chance() {
      return Written.product(
          IntStream.range(0, places.size())
              .mapToObj(
                  at ->
                      new Written(
                          stages.get(at).options().get(places.get(at)).weight(),
                          stages.get(at).total()))
              .toList());
    }
  }

  SampleSpaces(Paths paths, WorkingQuestion question) {
    this.question = question;
    add(paths, List.of(), List.of());
  }

  private void add(Paths paths, List<Stage> stages, List<Integer> places) {
    Stage stage = paths.stage();
    if (stage == null) {
      ways.add(new Way(stages, places, paths.ending()));
    } else {
      for (int at = 0; at < paths.next().size(); at++) {
        Paths next = paths.next().get(at);
        if (next != null) {
          add(
              next,
              Stream.concat(stages.stream(), Stream.of(stage)).toList(),
              Stream.concat(places.stream(), Stream.of(at)).toList());
        }
      }
    }
  }

  private Refusal tooLarge(String why) {
    return Replay.tooLarge(question.span(), why);
  }

  /** The chance of the marked outcomes. */
  Written marked() {
    return Written.sum(ways.stream().filter(way -> way.ending().holds()).map(Way::chance).toList());
  }

  Working working() {
    List<List<List<String>>> shapes =
        ways.stream()
            .map(
                way ->
                    way.stages().stream()
                        .map(stage -> stage.options().stream().map(Stage.Option::label).toList())
                        .toList())
            .distinct()
            .limit(2)
            .toList();
    boolean grid =
        shapes.size() == 1
            && shapes.get(0).size() == 2
            && shapes.get(0).stream().allMatch(faces -> faces.size() <= MOST_SIDE);
    if (!grid && ways.size() > MOST_LISTED) {
      throw tooLarge(
          "it has "
              + Figures.count(ways.size(), "outcome")
              + ", and the limit is a grid of "
              + MOST_SIDE
              + " by "
              + MOST_SIDE
              + " or a list of "
              + MOST_LISTED);
    }
    List<String> stages = new ArrayList<>();
    for (Way way : ways) {
      for (int at = 0; at < way.stages().size(); at++) {
        String name = way.stages().get(at).name();
        if (at == stages.size()) {
          stages.add(name);
        } else if (!stages.get(at).equals(name)) {
          stages.set(at, "then");
        }
      }
    }
    Written all = Written.sum(ways.stream().map(Way::chance).toList());
    boolean equal = ways.stream().map(way -> way.chance().value()).distinct().count() == 1;
    List<Working.Sample> samples =
        ways.stream()
            .map(
                way ->
                    new Working.Sample(
                        way.faces(),
                        way.places(),
                        way.ending().value() == null
                            ? String.join(", ", way.faces())
                            : way.ending().value().text(),
                        way.chance().beside(all).toString(),
                        way.ending().holds()))
            .toList();
    return new Working.SampleSpace(
        FaceLabels.numbered(stages),
        grid ? shapes.get(0) : List.of(),
        question.value() == null ? "outcome" : question.value().label(),
        samples,
        equal,
        summary(samples, equal, all));
  }

  private List<String> summary(List<Working.Sample> samples, boolean equal, Written all) {
    String outcomes =
        equal
            ? Figures.count(samples.size(), "equally likely outcome")
            : samples.size() + " outcomes, which are not equally likely";
    if (question.condition() == null) {
      return List.of("There " + (samples.size() == 1 ? "is " : "are ") + outcomes + ".");
    }
    List<String> chances =
        samples.stream().filter(Working.Sample::marked).map(Working.Sample::chance).toList();
    String sum =
        equal
            ? new Written(BigInteger.valueOf(chances.size()), BigInteger.valueOf(samples.size()))
                .after()
            : chances.isEmpty() || chances.size() > MOST_ADDED
                ? marked().beside(all).after()
                : marked().beside(all).after(String.join(" + ", chances));
    return List.of(
        "Marked: " + chances.size() + " of " + outcomes + ".",
        "P(" + question.condition().label() + ") = " + sum);
  }
}
