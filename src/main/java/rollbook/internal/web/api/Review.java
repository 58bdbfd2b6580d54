package rollbook.internal.web.api;

import static rollbook.internal.web.api.JsonTree.object;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import rollbook.internal.engine.Rules;
import rollbook.internal.parse.Highlights;
import rollbook.internal.source.Refusal;

/** All that the page can know of some rules without running them. */
final class Review {
  private Review() {}

  static Reply of(Request request, Job job) {
    List<?> highlights =
        Highlights.of(request.source()).stream()
            .map(one -> object("start", one.start(), "end", one.end(), "style", one.style().name()))
            .toList();
    try {
      Rules rules = request.rules(1);
      return Reply.json(
          "sound", true,
          "highlights", highlights,
          "problems", Problems.of(rules.book().warnings(), Request.TYPED),
          "title", Objects.requireNonNullElse(rules.book().title(), ""),
          "inputs", rules.book().inputs().stream().map(Slider::of).toList(),
          "readBack",
              rules.readBack(Map.of()).stream()
                  .map(sentence -> object("depth", sentence.depth(), "text", sentence.text()))
                  .toList());
    } catch (Refusal refusal) {
      return Reply.json(
          "sound",
          false,
          "highlights",
          highlights,
          "problems",
          Problems.of(refusal.diagnostics(), Request.TYPED));
    }
  }
}
